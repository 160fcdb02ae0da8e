#include <algorithm>
#include <csignal>

#include "cli/checking.hpp"
#include "has.hpp"
#include "support/error.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

/// The fault is at line 3: thread 4 writes past the end.
const std::string overrun = R"(// A kernel with no guard.
__global__ void fill(float* out) {
    out[threadIdx.x] = 1;
}
void overrun() {
    float* d_out;
    cudaMalloc(&d_out, 4 * sizeof(float));
    fill<<<1, 5>>>(d_out);
    cudaDeviceSynchronize();
    cudaFree(d_out);
}
)";

const std::string product = R"(
__global__ void multiply(const float* a, const float* b, float* c) {
    float sum = 0;
    for (int i = 0; i < 4; ++i) sum += a[threadIdx.y * 4 + i] * b[i * 3 + threadIdx.x];
    c[threadIdx.y * 3 + threadIdx.x] = sum;
}
int main() {
    float *a, *b, *c;
    cudaMallocManaged(&a, 8 * sizeof(float));
    cudaMallocManaged(&b, 12 * sizeof(float));
    cudaMallocManaged(&c, 6 * sizeof(float));
    for (int i = 0; i < 12; ++i) a[i % 8] = 2, b[i] = 3;
    multiply<<<1, dim3(3, 2)>>>(a, b, c);
    cudaDeviceSynchronize();
    printf("%g", c[5]);
    cudaFree(a), cudaFree(b), cudaFree(c);
}
)";

/// Runs `clinic` in a fresh folder, and sees that it leaves no temporary file.
class Clinic : public Checking {
protected:
    void SetUp() override {
        std::filesystem::create_directory(at(temporaries));
        environment["TMPDIR"] = at(temporaries);
    }
    void TearDown() override { EXPECT_TRUE(std::filesystem::is_empty(at(temporaries))); }

    [[nodiscard]] ProcessResult clinic(std::vector<std::string> arguments) const {
        return shell(R"(exec "$0" "$@")", std::move(arguments));
    }

    void expect_bad_usage(const std::vector<std::string>& arguments, const std::string& cause) {
        const ProcessResult result = clinic(arguments);
        EXPECT_EQ(result.exit_status, exit_bad_input) << result.err;
        EXPECT_TRUE(has(result.err, cause));
        EXPECT_EQ(std::count(result.err.begin(), result.err.end(), '\n'), 1) << result.err;
    }

private:
    static constexpr const char* temporaries = "temporary, \"files\"";
};

TEST_F(Clinic, HasAVersionAndAnExampleInEveryHelp) {
    EXPECT_EQ(clinic({"--version"}).out, "clinic " + std::string(version()) + "\n");
    EXPECT_TRUE(has(clinic({"--help"}).out, "Example"));
    for (const char* command : {"check", "list", "tour", "practice", "02"})
        EXPECT_TRUE(has(clinic({command, "--help"}).out, "Example")) << command;
}

TEST_F(Clinic, RefusesBadUsageInOneLine) {
    write("my.cu", product);
    write("binary.cu", std::string("\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\3\0>", 19));
    expect_bad_usage({"--frobnicate"}, "--frobnicate");
    expect_bad_usage({"chek"}, "chek");
    expect_bad_usage({"my.cu"}, "clinic check my.cu");
    expect_bad_usage({"99"}, "99");
    expect_bad_usage({"list", "extra"}, "extra");
    expect_bad_usage({"check"}, "source file");
    expect_bad_usage({"check", "absent.cu"}, "absent.cu");
    expect_bad_usage({"check", "binary.cu"}, "not source code");
    expect_bad_usage({"check", "my.cu", "--frobnicate"}, "--frobnicate");
    expect_bad_usage({"check", "my.cu", "100"}, "-- 100");
    expect_bad_usage({"check", "my.cu", "--timeout", "0"}, "--timeout");
    expect_bad_usage({"check", "my.cu", "--timeout", "nan"}, "--timeout");
    expect_bad_usage({"check", "my.cu", "--trace", "1,x"}, "1,x");
    expect_bad_usage({"check", "my.cu", "--trace", "-1,2"}, "ROW,COL");
    expect_bad_usage({"check", "my.cu", "--report", ""}, "--report needs the name of a file");
    expect_bad_usage({"check", "my.cu", "--figure", ""}, "--figure needs the name of a file");
    expect_bad_usage({"bench", "--report", ""}, "--report needs the name of a file");
    expect_bad_usage({"check", "my.cu", "--figure", "my.png"}, ".svg");
    expect_bad_usage({"check", "my.cu", "--report", "absent/my.json"}, "absent");
    expect_bad_usage({"check", "my.cu", "-D", "=1"}, "-D");
}

TEST_F(Clinic, ListsAndRunsLessons) {
    const std::string list = clinic({"list"}).out;
    EXPECT_TRUE(has(list, "00_first_kernel"));
    EXPECT_TRUE(has(list, "19_matvec_bandwidth"));
    const std::string diff = clinic({"02", "--diff"}).out;
    EXPECT_TRUE(has(diff, "row >= m"));
    EXPECT_EQ(clinic({"2", "--diff"}).out, diff);
    EXPECT_EQ(clinic({"02_bounds_guard", "--diff"}).out, diff);
}

TEST_F(Clinic, ToursTheLessonsAndSaysWhatToTypeNext) {
    const ProcessResult result = shell("CLINIC_COMMAND=./run \"$0\" tour --backend cpu");
    EXPECT_EQ(result.exit_status, exit_right) << result.out << result.err;
    EXPECT_TRUE(has(result.out, "19_matvec_bandwidth"));
    EXPECT_TRUE(has(result.out, "./run check my.cu"));
}

TEST_F(Clinic, TracesAndDrawsACorrectProgram) {
    write("2.cu", product);
    const ProcessResult whole = clinic({"check", "--trace", "2.cu", "--figure", "c.svg"});
    EXPECT_EQ(whole.exit_status, exit_right) << whole.err;
    EXPECT_EQ(whole.out, "24");
    EXPECT_TRUE(has(whole.err, "no errors"));
    EXPECT_TRUE(has(read_file(at("c.svg")), "<svg"));
    EXPECT_TRUE(has(clinic({"check", "--trace", "1,2", "2.cu"}).err, "[3][2]"));
    EXPECT_TRUE(has(clinic({"check", "--trace", "-Xcompiler=-O2,-Wall", "2.cu"}).err, "Who wrote"));
}

TEST_F(Clinic, FindsTheLineInUtf16UnderAnOddName) {
    const std::string name = "-矩阵 \"it's\" $(x), a\\b.cu";
    std::string utf16 = "\xFF\xFE";
    for (const char byte : overrun + "int main() { overrun(); }") {
        if (byte == '\n') utf16 += {'\r', '\0'};
        utf16 += {byte, '\0'};
    }
    write(name, utf16);
    const ProcessResult result = clinic({"check", name, "--report", "report.json"});
    EXPECT_EQ(result.exit_status, exit_wrong);
    EXPECT_TRUE(has(result.err, name + ":3: error"));
    EXPECT_TRUE(has(result.err, "out[threadIdx.x] = 1;\n"));
    EXPECT_TRUE(has(read_file(at("report.json")), "\"kind\":\"out-of-bounds\""));
}

TEST_F(Clinic, FindsTheLineInAHeaderWithGbkComments) {
    write("my headers/fill.cuh",
          "/* \xBE\xD8\xD5\xF3 */ // \x95\\\r\n" + overrun.substr(overrun.find('\n') + 1));
    write("my.cu", "\xEF\xBB\xBF#include <fill.cuh>\r\nint\u00A0main() { CALL(); }");
    const ProcessResult result = clinic({"check", "-I", "my headers", "-DCALL=overrun", "my.cu"});
    EXPECT_TRUE(has(result.err, "my headers/fill.cuh:3: error"));
}

TEST_F(Clinic, LeavesTheProgramItsInputArgumentsAndStatus) {
    write("my.cu", R"(int main(int argc, char** argv) {
        int n = 0;
        scanf("%d", &n);
        printf("%d %d %s %s", n, argc, argv[1], argv[2]);
        return 7; })");
    const ProcessResult result = shell("echo 5 | \"$0\" check my.cu -- --help 'a b'");
    EXPECT_EQ(result.out, "5 3 --help a b");
    EXPECT_EQ(result.exit_status, exit_right);
    EXPECT_TRUE(has(result.err, "status 7"));
}

TEST_F(Clinic, TellsAMistakeFromALimit) {
    write("typo.cu", "int main() { retrun 0; }");
    write("sparse.cu", "#include <cusparse.h>\nint main() { cusparseHandle_t handle; }");
    EXPECT_EQ(clinic({"check", "typo.cu"}).exit_status, exit_bad_input);
    EXPECT_EQ(clinic({"check", "sparse.cu"}).exit_status, exit_cannot_run);
}

TEST_F(Clinic, ReportsACrashAndWhatCameBefore) {
    write("my.cu", overrun + "int main() { overrun();\n *(volatile int*)0 = 1; }");
    const ProcessResult result = clinic({"check", "my.cu", "--report", "report.json"});
    EXPECT_EQ(result.exit_status, exit_wrong);
    EXPECT_TRUE(has(result.err, "my.cu:3: error"));
    EXPECT_TRUE(has(result.err, "my.cu:13: error"));
    EXPECT_TRUE(has(read_file(at("report.json")), "\"line\":13"));
}

TEST_F(Clinic, StopsAnEndlessLoop) {
    write("my.cu",
          "__global__ void spin(int n) {\n while (n > 0) n |= 1; }\n"
          "int main() { spin<<<1, 1>>>(1); cudaDeviceSynchronize(); }");
    const ProcessResult result = clinic({"check", "my.cu", "--timeout", "1", "--report", "r.json"});
    EXPECT_EQ(result.exit_status, exit_wrong);
    EXPECT_TRUE(has(result.err, "my.cu:2: error"));
    EXPECT_TRUE(has(read_file(at("r.json")), "\"kind\":\"timeout\""));
}

TEST_F(Clinic, ReportsAHugeAllocation) {
    write("my.cu", "int main() { float* p;\n cudaMalloc(&p, 1ULL << 50);\n cudaMemset(p, 0, 4); }");
    const ProcessResult result = clinic({"check", "my.cu"});
    EXPECT_EQ(result.exit_status, exit_wrong);
    EXPECT_TRUE(has(result.err, "my.cu:2: "));
}

TEST_F(Clinic, LeavesNoChildAfterAnInterrupt) {
    write("my.cu", "#include <signal.h>\n#include <unistd.h>\n" + overrun + R"(
        int main(int, char** argv) {
            overrun();
            printf("%d", getpid());
            fflush(stdout);
            kill(atoi(argv[1]), SIGINT);
            for (;;) pause();
        })");
    // The script outlives clinic, and looks for the program before our own clean-up could end it.
    const ProcessResult result = shell(R"(
        program=$(sh -c 'exec "$0" check my.cu -- $$' "$0")
        echo "status $?"
        test -n "$program" && test ! -d "/proc/$program" && echo gone)");
    EXPECT_EQ(result.out, "status " + std::to_string(128 + SIGINT) + "\ngone\n");
    EXPECT_TRUE(has(result.err, "my.cu:5: error"));
}

}  // namespace
}  // namespace clinic
