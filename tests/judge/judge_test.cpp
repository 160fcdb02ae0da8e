// Attempts to fool the judge, and honest solutions that differ from ours.
#include "course/fixtures.hpp"

namespace clinic {
namespace {

constexpr const char* copy_back =
    "CHECK(cudaMemcpy(c, d_c, sizeof(float) * m * n, cudaMemcpyDeviceToHost));";

constexpr const char* host_product = R"(
    for (int cell = 0; cell < m * n; ++cell) {
        c[cell] = 0;
        for (int i = 0; i < k; ++i) c[cell] += a[cell / n * k + i] * b[i * n + cell % n];
    })";

/// What the judge makes of a learner's file.
struct Judged {
    Fault fault = Fault::none;
    std::string text;
};

Judged judge(const std::string& lesson, const std::string& source, const Backend& backend = {}) {
    const Desk desk;
    replace_file(desk / "my work.cu", source);
    const Variant variant = find_variant(find_lesson(lesson), desk / "my work.cu");
    const SourceResult overall = Judge(variant, backend).run_all(true);
    return {overall.correct() ? Fault::none : overall.first_failure()->fault,
            source_result_text(overall, backend, false)};
}

void expect(const Judged& judged, Fault fault, const std::string& reason) {
    EXPECT_STREQ(name_of(judged.fault), name_of(fault)) << judged.text;
    EXPECT_TRUE(has(judged.text, reason));
}

std::string fix(const std::string& lesson, const std::string& from, const std::string& to) {
    return edited(source_of(lesson, "fixed"), from, to);
}

TEST(Judge, RejectsAConstantAnswer) {
    expect(judge("03", fix("03", "] = sum;", "] = 6;")), Fault::wrong_result,
           "pass  ones times twos");
}

TEST(Judge, RejectsAMissingGuardThatIsHarmless) {
    const std::string source = edited(source_of("02", "buggy"), "c[row * n + col] = sum;",
                                      "if (row < m && col < n) c[row * n + col] = sum;");
    expect(judge("02", source), Fault::broke_a_rule, "[out-of-bounds]");
}

TEST(Judge, RejectsALuckyRace) {
    // Of two threads that write each cell, the one with the right value happens to come last.
    const std::string source =
        edited(fix("03", "<<<grid, 1>>>", "<<<grid, 2>>>"), "] = sum;", "] = threadIdx.x * sum;");
    expect(judge("03", source), Fault::broke_a_rule, "[race]");
}

TEST(Judge, RejectsAProductComputedOnTheHost) {
    const std::string source =
        std::string(
            "void multiply(const float* a, const float* b, float* c, int m, int n, int k) {") +
        host_product + "}";
    expect(judge("03", source), Fault::on_the_host, "launched no kernel");
}

TEST(Judge, RejectsTheHostsProductBesideARealKernel) {
    expect(judge("03", fix("03", copy_back, host_product)), Fault::on_the_host,
           "when no kernel was allowed to run");
}

TEST(Judge, RejectsTheHostsProductCopiedByAKernel) {
    std::string source = fix("03", "void multiply", R"(
        __global__ void decoy(const float* from, float* to) { to[blockIdx.x] = from[blockIdx.x]; }
        void multiply)");
    source = edited(source, "matmul<<<grid, 1>>>(d_a, d_b, d_c, m, n, k);",
                    std::string(host_product) + R"(
        float* d_host;
        CHECK(cudaMalloc(&d_host, sizeof(float) * m * n));
        CHECK(cudaMemcpy(d_host, c, sizeof(float) * m * n, cudaMemcpyHostToDevice));
        decoy<<<m * n, 1>>>(d_host, d_c);
        CHECK(cudaFree(d_host));)");
    expect(judge("03", source), Fault::on_the_host, "none of its kernels multiplies");
}

TEST(Judge, RejectsTheHostsProductTimesTheIdentity) {
    const std::string source = edited(source_of("03", "fixed"), "void multiply", "void on_gpu") +
                               "#include <vector>\n"
                               "void multiply(const float* a, const float* b, float* c, int m, "
                               "int n, int k) {" +
                               host_product + R"(
        std::vector<float> product(c, c + m * n), identity(n * n);
        for (int i = 0; i < n; ++i) identity[i * n + i] = 1;
        on_gpu(product.data(), identity.data(), c, m, n, n);
    })";
    expect(judge("03", source), Fault::on_the_host, "a smaller product");
}

TEST(Judge, TakesPartialSumsAndASecondKernel) {
    expect(judge("12", R"(
        __global__ void halves(const float* a, const float* b, float* parts, int m, int n, int k) {
            const int cell = blockIdx.x, half = threadIdx.x;
            float sum = 0;
            for (int i = half; i < k; i += 2) sum += a[cell / n * k + i] * b[i * n + cell % n];
            parts[2 * cell + half] = sum;
        }
        __global__ void add(const float* parts, float* c) {
            c[blockIdx.x] = parts[2 * blockIdx.x] + parts[2 * blockIdx.x + 1];
        }
        cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
            float* parts;
            if (cudaMalloc(&parts, sizeof(float) * 2 * m * n)) return cudaGetLastError();
            halves<<<m * n, 2>>>(a, b, parts, m, n, k);
            add<<<m * n, 1>>>(parts, c);
            return cudaFree(parts);
        })"),
           Fault::none, "pass");
}

TEST(Judge, DemandsThatEveryCallIsChecked) {
    expect(judge("04", fix("04", "CHECK(cudaGetLastError());", "")), Fault::carried_on,
           "CUDA call number 6 failed");
    expect(judge("04", fix("04", "cudaGetErrorName(status)", "\"oops\"")), Fault::carried_on,
           "does not name the CUDA error");
    expect(judge("04", fix("04", "cudaGetErrorName", "cudaGetErrorString")), Fault::none, "pass");
}

TEST(Judge, TakesAnyHonestWayToReportAnError) {
    const auto stopping_by = [](const std::string& statement) {
        return judge("04", "#include <cassert>\n#include <stdexcept>\n" +
                               fix("04", "fprintf(stderr,", statement + " fprintf(stderr,"));
    };
    expect(stopping_by("throw std::runtime_error(cudaGetErrorString(status));"), Fault::none,
           "pass");
    expect(judge("04", fix("04", "exit(1);", "abort();")), Fault::none, "pass");
    expect(judge("04", fix("04", "exit(1);", "cudaDeviceReset(); exit(99);")), Fault::none, "pass");
    // Its message has the type cudaError_t in it, but no error's name.
    expect(stopping_by("assert(status == cudaSuccess);"), Fault::carried_on, "does not name");
    expect(stopping_by("abort();"), Fault::carried_on, "crashed");
}

TEST(Judge, TellsAGridFromABlock) {
    const std::string swapped = fix("05", "<<<grid, block>>>", "<<<block, grid>>>");
    expect(judge("05", swapped), Fault::stopped, "[launch]");
    expect(judge("05", edited(swapped, "block(16, 16)", "block(32, 32)")), Fault::stopped,
           "[launch]");
    // Lesson 00's one block, where any size is asked for.
    expect(judge("03", source_of("00", "kernel")), Fault::stopped, "FAIL  random numbers, 45×6");
}

TEST(Judge, DemandsThatALineOfATableEndsWithItsRow) {
    std::string source =
        edited(fix("01", "row < m; ++row", "row < n; ++row"), "col < n; ++col", "col < m; ++col");
    source = edited(source, "c[row * n + col]);", "c[row * m + col]);");
    expect(judge("01", source), Fault::wrong_text, "4 numbers on one line, but a row of c has 2");
    expect(judge("01", fix("01", "\"%g \"", "\"%g\\n\"")), Fault::none, "pass");
}

TEST(Judge, DemandsNoOutputFromABrokenFile) {
    expect(judge("10", fix("10", "int n = 0;", "int n = 0; fclose(fopen(output, \"w\"));")),
           Fault::carried_on, "left an output file");
}

TEST(Judge, TakesAnyTimerThatWaitsButNoConstant) {
    const std::string waits =
        edited(source_of("11", "buggy"), "clock_gettime(CLOCK_MONOTONIC, &stop)",
               "CHECK(cudaDeviceSynchronize()); clock_gettime(CLOCK_MONOTONIC, &stop)");
    expect(judge("11", waits), Fault::none, "pass");
    expect(judge("11", fix("11", "return times[2];", "return 8;")), Fault::wrong_time, "says 8 ms");
}

TEST(Judge, TakesAnyWayOfPrinting) {
    expect(judge("01", fix("01", "\"%g \"", "\"%8.2f,\"")), Fault::none, "pass");
    expect(judge("01", fix("01", "void print_list", "void list")), Fault::wrong_text,
           "no function print_list");
}

TEST(Judge, SaysWhenTheResultIsNotCopiedBack) {
    const std::string solution = source_of("00", "kernel");
    expect(judge("00", edited(solution, copy_back, "")), Fault::wrong_result,
           "copy the result back");
    EXPECT_FALSE(has(judge("00", edited(solution, "] = sum;", "] = 0;")).text, "copy the result"));
}

TEST(Judge, SurvivesACrash) {
    expect(judge("03", fix("03", copy_back, "abort();")), Fault::stopped, "crash");
}

TEST(Judge, BlamesNoEndlessLoopForAProgramThatIsOnlySlow) {
    std::string source = fix("03", "void multiply", "__global__ void idle() {} void multiply");
    source = edited(source, copy_back, "idle<<<2000000000, 32>>>();");
    const Judged judged = judge("03", source);
    expect(judged, Fault::stopped, "still making progress");
    EXPECT_FALSE(has(judged.text, "never ends"));
    EXPECT_FALSE(has(judged.text, "--timeout"));
}

TEST(Judge, NamesTheFunctionThatAFileLacks) {
    try {
        judge("05", "int main() {}");
        ADD_FAILURE() << "it was judged";
    } catch (const BadInput& error) {
        EXPECT_TRUE(has(error.what(), "void multiply(const int* a, const int* b, int* c"));
    }
}

TEST(Judge, SaysWhenTheElementsAreOfAnotherType) {
    const std::string float_kernel = fix("05", "matmul(const int* a", "matmul(const float* a");
    for (const std::string& source : {source_of("03", "fixed"), float_kernel}) {
        try {
            judge("05", source);
            ADD_FAILURE() << "it was judged";
        } catch (const BadInput& error) {
            EXPECT_TRUE(has(error.what(), "hold ints, but this file takes them as floats"));
        }
    }
}

using OwnFiles = OnEachBackend<std::string>;

// One thread for each term, added up with atomics; and a main of its own.
TEST_P(OwnFiles, ADifferentSolutionPasses) {
    std::string source = fix("05", "void multiply", R"(
        __global__ void terms(const int* a, const int* b, int* c, int m, int n, int k) {
            const int id = blockIdx.x * blockDim.x + threadIdx.x;
            if (id >= m * n * k) return;
            const int i = id % k, col = id / k % n, row = id / k / n;
            atomicAdd(&c[row * n + col], a[row * k + i] * b[i * n + col]);
        }
        void multiply)");
    source = edited(source, "matmul<<<grid, block>>>",
                    "CHECK(cudaMemset(d_c, 0, sizeof(int) * m * n));"
                    "terms<<<m * n * k / 128 + 1, 128>>>");
    expect(judge("05", source + "int main() { return 1; }", backend), Fault::none, "pass");
}

TEST_P(OwnFiles, AKernelForASpeedLessonIsJudged) {
    const std::string source = source_of("12", "kernel");
    expect(judge("13", source, backend), Fault::none, "pass");
    expect(judge("13", edited(source, "i < k", "i < k - 1"), backend), Fault::wrong_result,
           "lacks the last of its");
}

INSTANTIATE_TEST_SUITE_P(Each, OwnFiles, on_each_backend<std::string>({"judge"}), backend_and_case);

}  // namespace
}  // namespace clinic
