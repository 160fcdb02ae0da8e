// `clinic check` on files that have no main.
#include <iterator>
#include <sstream>

#include "cli/checking.hpp"
#include "has.hpp"

namespace clinic {
namespace {

const std::string launcher = R"(
void launch(const float* a, const float* b, float* c, int m, int n, int k) {
    times<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(a, b, c, m, n, k);
}
)";

const std::string unguarded = edited(guarded_kernel, "if (row >= m || col >= n) return;", "");
const std::string for_squares =
    edited(guarded_kernel, "int m, int n, int k) {", "int n) { const int m = n, k = n;");

const std::string through_a_template = R"(
template <class K, class... A> void start(K* k, dim3 grid, A... a) { k<<<grid, dim3(8, 8)>>>(a...); }
void launch(const float* a, const float* b, float* c, int m, int n, int k) {
    start(times, dim3((n + 7) / 8, (m + 7) / 8), a, b, c, m, n, k);
})";

const std::string on_structs =
    "typedef struct { int width, height; float* cells; int unused; } Matrix; " +
    edited(guarded_kernel, "const float* a, const float* b, float* c, int m, int n, int k) {",
           "const Matrix M, const Matrix N, Matrix P) { float *a = M.cells, *b = N.cells, "
           "*c = P.cells; const int m = P.height, n = P.width, k = M.width;");

/// A kernel of structs with a stride. `cell` is the index of row r and column c.
std::string with_strides(const std::string& cell) {
    return "struct Matrix { int rows, cols, stride; float* cells; };"
           "__device__ float& at(Matrix x, int r, int c) { return x.cells[" +
           cell + R"(]; }
        __global__ void times(Matrix M, Matrix N, Matrix P) {
            const int row = blockIdx.y * blockDim.y + threadIdx.y;
            const int col = blockIdx.x * blockDim.x + threadIdx.x;
            if (row >= P.rows || col >= P.cols) return;
            float sum = 0;
            for (int i = 0; i < M.cols; ++i) sum += at(M, row, i) * at(N, i, col);
            at(P, row, col) = sum;
        })";
}

/// A kernel that has only these statements before its sum.
std::string placed_by(const std::string& statements) {
    return "__global__ void times(float* a, float* b, float* c, int m, int n, int k) {" +
           statements + R"({
        float sum = 0;
        for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
        c[row * n + col] = sum;
    }})";
}

struct RightFile {
    std::string name;
    std::string text;
    std::string said;
};

class RightWithNoMain : public Checking, public testing::WithParamInterface<RightFile> {};

TEST_P(RightWithNoMain, IsCalledAsItWasMeantToBe) {
    const ProcessResult result = check_text(GetParam().text);
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_EQ(report()["verdict"], "right");
    EXPECT_TRUE(has(result.err, GetParam().said));
    EXPECT_FALSE(has(result.err, "other-sizes"));
}

INSTANTIATE_TEST_SUITE_P(
    Entries, RightWithNoMain,
    testing::Values(
        RightFile{"Plain", guarded_kernel,
                  "grid ((n + 15) / 16, (m + 15) / 16) and block (16, 16)"},
        RightFile{"Tiled", tiled_kernel, "grid ((n + 7) / 8, (m + 7) / 8) and block (8, 8)"},
        RightFile{"OddTile", edited(tiled_kernel, "TILE 8", "TILE 12"), "block (12, 12)"},
        RightFile{"Squares", for_squares, "a is n×n and b is n×n"},
        RightFile{"RowsAlongX",
                  placed_by("int row = blockIdx.x * blockDim.x + threadIdx.x, col = blockIdx.y * "
                            "blockDim.y + threadIdx.y; if (row < m && col < n)"),
                  "grid ((m + 15) / 16, (n + 15) / 16)"},
        RightFile{"FlatIndex",
                  placed_by("int at = blockIdx.x * blockDim.x + threadIdx.x, row = at / n, col = "
                            "at % n; if (row < m)"),
                  "grid ((m * n + 255) / 256)"},
        RightFile{"ThreadPerRow",
                  placed_by("int row = blockIdx.x * blockDim.x + threadIdx.x; for (int col = 0; "
                            "row < m && col < n; ++col)"),
                  "grid ((m + 255) / 256)"},
        RightFile{"BlockPerRow", placed_by("int row = blockIdx.x, col = threadIdx.x;"),
                  "grid (m) and block (n)"},
        RightFile{"OneBlock", placed_by("int row = threadIdx.y, col = threadIdx.x;"),
                  "that this launch can cover"},
        RightFile{"NamesThatMislead",
                  edited(guarded_kernel, "int m, int n, int k) {",
                         "int K, int M, int N) { const int n = M, k = N, m = K;"),
                  "a is K×N and b is N×M"},
        RightFile{"ResultFirst",
                  edited(guarded_kernel, "const float* a, const float* b, float* c",
                         "float* c, float* a, float* b"),
                  "computes a × b"},
        RightFile{"AlphaAndBeta",
                  edited(edited(guarded_kernel, "int k)", "int k, float p, float q)"), "= sum;",
                         "= p * sum + q * c[row * n + col];"),
                  "computes p × a × b + q × c"},
        RightFile{"LeadingDimensions",
                  edited(edited(guarded_kernel, "int k)", "int k, int p, int q, int r)"),
                         "a[row * k + i] * b[i * n + col];\n    c[row * n",
                         "a[row * p + i] * b[i * q + col];\n    c[row * r"),
                  "p = k, q = n and r = n"},
        RightFile{"ByColumnsOnRectangles",
                  edited(guarded_kernel, "b[i * n + col]", "b[col * k + i]"),
                  "with b stored by columns"},
        RightFile{"ConstantSizes",
                  "const int M = 24, N = 40, K = 9;\n" +
                      edited(guarded_kernel, ", int m, int n, int k) {",
                             ") { const int m = M, n = N, k = K;"),
                  "a is 24×9 and b is 9×40"},
        RightFile{"TypeTemplate",
                  "namespace mine { template <typename T> " +
                      edited(guarded_kernel, "const float* a, const float* b, float* c",
                             "const T* a, const T* b, T* c") +
                      "}",
                  "mine::times<float>: right"},
        RightFile{
            "TemplateThatTheFileLaunches",
            edited(tiled_kernel, "#define TILE 8", "template <int TILE>") +
                "void run(float* p, dim3 block) { times<12><<<1, block>>>(p, p, p, 1, 1, 1); }",
            "times<12>: right"},
        RightFile{"JudgesSolve",
                  "#include \"solve.h\"\n" + guarded_kernel +
                      edited(launcher, "void launch", "extern \"C\" void solve"),
                  "called through solve, on the device's arrays"},
        RightFile{"LooksLikeBlas",
                  guarded_kernel + edited(launcher, "int k) {",
                                          "int k, char op, float p, float q) {"
                                          "if (op != 'N' || p != 1 || q != 0) return;"),
                  "op = 'N', p = 1 and q = 0"},
        RightFile{
            "FactorsByAddress",
            edited(edited(guarded_kernel, "int k)", "int k, float p)"), "= sum;", "= p * sum;") +
                edited(edited(launcher, "int k)", "int k, const float* alpha)"), "n, k);",
                       "n, k, *alpha);"),
            "computes alpha × a × b"},
        RightFile{"Structs", on_structs, "M is M.height×M.width and N is M.width×N.width"},
        RightFile{"LaunchedByATemplate", guarded_kernel + through_a_template,
                  "called through launch"},
        RightFile{"OneStruct",
                  "struct Job { const float *a, *b; float* c; int m, n, k; };" +
                      edited(guarded_kernel,
                             "const float* a, const float* b, float* c, int m, int n, int k) {",
                             "Job job) { auto [a, b, c, m, n, k] = job;"),
                  "a is m×k and b is k×n"},
        RightFile{"StructsWithARowsStride", with_strides("r * x.stride + c"), "M.stride = M.cols"},
        RightFile{"StructsWithAColumnsStride", with_strides("c * x.stride + r"),
                  "M.stride = M.rows"},
        RightFile{"BlockNotAmongItsNumbers", R"(
            __global__ void times(float* a, float* b, float* c, int m, int n, int k) {
                __shared__ float sums[128][32];
                const int col = blockIdx.x * 32 + threadIdx.x, top = threadIdx.y * 8;
                for (int y = top; y < top + 8 && blockIdx.y * 128 + y < m && col < n; ++y) {
                    const int row = blockIdx.y * 128 + y;
                    float& sum = sums[y][threadIdx.x] = 0;
                    for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
                    c[row * n + col] = sum;
                }
            })",
                  "block (32, 16)"},
        RightFile{"PipelinePrimitives",
                  "#include <cuda_pipeline_primitives.h>\n" +
                      edited(guarded_kernel, "float sum", "__pipeline_commit(); float sum"),
                  "times: right"},
        RightFile{"RegisteredElsewhere",
                  guarded_kernel + launcher + "bool enrol(int); bool enrolled = enrol(1);",
                  "called through launch"},
        RightFile{"HostPointers", guarded_kernel + launcher + R"(
            void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
                float *x, *y, *z;
                cudaMalloc(&x, 4 * m * k), cudaMalloc(&y, 4 * k * n), cudaMalloc(&z, 4 * m * n);
                cudaMemcpy(x, a, 4 * m * k, cudaMemcpyHostToDevice);
                cudaMemcpy(y, b, 4 * k * n, cudaMemcpyHostToDevice);
                launch(x, y, z, m, n, k);
                cudaMemcpy(c, z, 4 * m * n, cudaMemcpyDeviceToHost);
                cudaFree(x), cudaFree(y), cudaFree(z);
            })",
                  "called through multiply, on the host's arrays"},
        RightFile{
            "TimesAVector",
            R"(__global__ void times(const double* a, const double* x, double* y, int rows, int cols) {
                const int row = blockIdx.x * blockDim.x + threadIdx.x;
                double sum = 0;
                for (int i = 0; row < rows && i < cols; ++i) sum += a[row * cols + i] * x[i];
                if (row < rows) y[row] = sum;
            })",
            "a is rows×cols and x is cols×1"}),
    [](const auto& test) { return test.param.name; });

struct FaultyFile {
    std::string name;
    std::string text;
    std::string finding;
    std::string said;
};

class FaultyWithNoMain : public Checking, public testing::WithParamInterface<FaultyFile> {};

TEST_P(FaultyWithNoMain, GetsItsFindingAndACommandThatRepeatsIt) {
    const ProcessResult result = check_text(GetParam().text);
    EXPECT_EQ(first_finding(), GetParam().finding) << result.err;
    EXPECT_EQ(result.exit_status, GetParam().finding.starts_with("error") ? 1 : 0);
    EXPECT_TRUE(has(result.err, GetParam().said));

    const std::size_t start = result.err.find("--entry");
    ASSERT_NE(start, std::string::npos) << result.err;
    std::istringstream line(result.err.substr(start, result.err.find('\n', start) - start));
    const ProcessResult again =
        check_text(GetParam().text, {std::istream_iterator<std::string>(line), {}});
    EXPECT_EQ(again.exit_status, 1) << again.err;
}

INSTANTIATE_TEST_SUITE_P(
    Entries, FaultyWithNoMain,
    testing::Values(
        FaultyFile{"Stride", edited(guarded_kernel, "b[i * n", "b[i * k"), "error out-of-bounds 6",
                   "right only when n equals k"},
        FaultyFile{"StrideOfAStruct", edited(on_structs, "b[i * n", "b[i * k"),
                   "error out-of-bounds 6", "right only when N.width equals M.width"},
        FaultyFile{"AnotherStructsStride",
                   edited(with_strides("r * x.stride + c"), "at(N, i, col)",
                          "N.cells[i * M.stride + col]"),
                   "error out-of-bounds 7", "times: wrong"},
        FaultyFile{"SlipOnSquares", edited(for_squares, "b[i * n + col]", "b[col * n + i]"),
                   "error wrong-product 6", "smallest shape that fails is 2×2 times 2×2"},
        FaultyFile{"LastTermLost", edited(guarded_kernel, "i < k", "i < k - 1"),
                   "error wrong-product 6", "times: wrong"},
        FaultyFile{"GuardOffByOne", edited(guarded_kernel, "col >= n", "col > n"),
                   "error out-of-bounds 6", "n is a multiple of 16"},
        FaultyFile{"Race", edited(tiled_kernel, "__syncthreads();  // Used.", ""), "error race 11",
                   "block (8, 8)"},
        FaultyFile{"UnfilledTile",
                   edited(tiled_kernel,
                          "left[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0",
                          "if (row < m && start + x < k) left[y][x] = a[row * k + start + x]"),
                   "error uninitialized 11", "times: wrong"},
        FaultyFile{"TileTooSmallOnEveryShape", tiled_kernel + launcher, "error out-of-bounds 8",
                   "called through launch"},
        FaultyFile{"NoGuards", unguarded, "warning other-sizes 6",
                   "right only when m and n are multiples of 16"},
        FaultyFile{
            "NoGuardsAndAStoreInTheLoop",
            edited(unguarded, "for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];",
                   "int i = 0; for (int tile = 0; tile < k / 16; ++tile) for (int j = 0; j < 16; "
                   "++j, ++i, c[row * n + col] = sum) sum += a[row * k + i] * b[i * n + col]; "
                   "return;"),
            "warning other-sizes 1", "multiples of 16"},
        FaultyFile{"NoGuardsButALauncher", unguarded + launcher, "error out-of-bounds 6",
                   "called through launch"},
        FaultyFile{"AxesSwapped",
                   guarded_kernel + edited(launcher, "(n + 15) / 16, (m", "(m + 15) / 16, (n"),
                   "error wrong-product 11", "smallest shape that fails is 17×1 times 1×1"},
        FaultyFile{"GridOfTheWrongSize", guarded_kernel + edited(launcher, "(n + 15)", "(m + 15)"),
                   "error wrong-product 11", "never written"}),
    [](const auto& test) { return test.param.name; });

using NoMain = Checking;

TEST_F(NoMain, AFunctionThatTurnsSizesDownGetsNoError) {
    const ProcessResult result =
        check_text("#include <cassert>\n" + unguarded +
                   edited(launcher, "    times", "assert(m % 16 == 0 && n % 16 == 0); times"));
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_TRUE(has(result.err, "it turns other sizes down"));
}

TEST_F(NoMain, AnAssertionThatAlwaysFailsIsNamed) {
    const ProcessResult result = check_text(
        "#include <cassert>\n" + edited(guarded_kernel, "float sum", "assert(k < 0); float sum"));
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_TRUE(has(result.err, "at line 6, the assertion k < 0 failed"));
}

TEST_F(NoMain, WhatIsNoPlainProductIsNeitherRightNorWrong) {
    for (const std::string& text :
         {edited(guarded_kernel, "= sum;", "= tanhf(sum);"), std::string(R"(
             __global__ void add(const float* a, const float* b, float* c, int n) {
                 const int i = blockIdx.x * blockDim.x + threadIdx.x;
                 if (i < n) c[i] = a[i] + b[i];
             })")}) {
        EXPECT_EQ(check_text(text).exit_status, 0) << text;
        EXPECT_EQ(report()["verdict"], "unjudged") << text;
    }
}

TEST_F(NoMain, AKernelIsNotBlamedForOurLaunch) {
    const std::string fussy =
        edited(guarded_kernel, "row >= m", "blockDim.x + 1 != blockDim.y * blockDim.y || row >= m");
    const ProcessResult guessed = check_text(fussy);
    EXPECT_EQ(guessed.exit_status, 0);
    EXPECT_TRUE(has(guessed.err, "not judged: no launch that was tried suits it"));
    EXPECT_TRUE(has(guessed.err, "--grid"));
    check_text(fussy, {"--block", "24, 5", "--grid", "ceil_div(N, block.x), (m + 4) / 5"});
    EXPECT_EQ(report()["kernels"][0]["rule"], "on every shape tried");
}

TEST_F(NoMain, AGivenLaunchIsJudgedToo) {
    const ProcessResult result = check_text(
        guarded_kernel, {"--block", "16x16", "--grid", "n / 16, m / 16", "--size", "40x32x3"});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_TRUE(has(result.err, "cell (32,0) is never written"));
}

TEST_F(NoMain, AShellVariableInALaunchIsRefused) {
    const ProcessResult result = check_text(
        guarded_kernel, {"--block", "16, 16", "--grid", "($N + 15) / 16, ($M + 15) / 16"});
    EXPECT_EQ(result.exit_status, 2);
    EXPECT_TRUE(has(result.err, "cannot work out '($N + 15) / 16"));
}

TEST_F(NoMain, BlocksThatOverlapAreNotMeantForSmallSizes) {
    const ProcessResult result =
        check_text(edited(guarded_kernel, "blockIdx.y * blockDim.y", "blockIdx.y"),
                   {"--block", "16, 16", "--grid", "(n + 15) / 16, (m + 15) / 16"});
    EXPECT_EQ(result.exit_status, 1) << result.err;
}

TEST_F(NoMain, AGivenBlockThatNoGpuHasIsNamed) {
    EXPECT_TRUE(has(check_text(guarded_kernel, {"--block", "64, 64"}).err, "4096 threads"));
}

TEST_F(NoMain, AGivenSizeHoldsForAKernelThatIsNeverRight) {
    const ProcessResult result =
        check_text(edited(guarded_kernel, "i < k", "i < k - 1"), {"--size", "20x3x4"});
    EXPECT_EQ(first_finding(), "error wrong-product 6");
    EXPECT_TRUE(has(result.err, "on 20×4 times 4×3 (m = 20, n = 3, k = 4)"));
}

TEST_F(NoMain, AFunctionThatIsOnlySlowIsNotJudged) {
    const std::string slow = "if (m > 1000) for (long i = 0; i < 1L << 50; ++i) rand();\n}";
    const ProcessResult result =
        check_text("#include <cstdlib>\n" + guarded_kernel + edited(launcher, "\n}", slow),
                   {"--entry", "launch"});
    EXPECT_EQ(report()["verdict"], "unjudged") << result.err;
    EXPECT_TRUE(has(result.err, "trying it took too long"));
}

TEST_F(NoMain, ATemplateIsNamedWithItsArguments) {
    const std::string text = edited(tiled_kernel, "#define TILE 8", "template <int TILE>");
    const ProcessResult bare = check_text(text);
    EXPECT_EQ(bare.exit_status, 2);
    EXPECT_TRUE(has(bare.err, "--entry 'times<...>', with your values for TILE"));
    EXPECT_TRUE(has(check_text(text, {"--entry", "times<4>"}).err, "block (4, 4)"));
    EXPECT_EQ(report()["verdict"], "right");
}

TEST_F(NoMain, ALauncherIsNotBlamedForMemoryThatAnotherFunctionAllocates) {
    const ProcessResult result = check_text(guarded_kernel + R"(
float* room;
void prepare(int count) { cudaMalloc(&room, count * sizeof(float)); }
void launch(const float* a, const float* b, float* c, int m, int n, int k) {
    cudaMemcpy(room, a, m * k * sizeof(float), cudaMemcpyDefault);
    times<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(room, b, c, m, n, k);
})");
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_TRUE(has(result.err, "times: right"));
}

TEST_F(NoMain, ALargeSizeIsCheckedOnASample) {
    check_text(tiled_kernel, {"--size", "1000x700x900"});
    const nlohmann::json kernel = report()["kernels"][0];
    EXPECT_EQ(kernel["verdict"], "right");
    EXPECT_EQ(kernel["n"], 700);
    EXPECT_LT(kernel["blocks_checked"], kernel["blocks"]);
}

TEST_F(NoMain, LargeConstantsAreItsSizes) {
    check_text(edited(guarded_kernel, ", int m, int n, int k) {",
                      ") { const int m = 600, n = 600, k = 600;"));
    EXPECT_EQ(report()["verdict"], "right");
    EXPECT_EQ(report()["kernels"][0]["n"], 600);
}

TEST_F(NoMain, TheShapeThatFailsCanBeTraced) {
    const ProcessResult result = check_text(edited(for_squares, "b[i * n + col]", "b[col * n + i]"),
                                            {"--trace", "0,1", "--figure", "it.svg"});
    EXPECT_TRUE(has(result.err, "c[0][1] takes the wrong elements"));
    EXPECT_TRUE(has(read_file(at("it.svg")), "c[0][1]"));
}

TEST_F(NoMain, WhatCannotBeTakenGetsOneLine) {
    const auto refusal = [&](const std::string& text, const std::vector<std::string>& words = {}) {
        const ProcessResult result = check_text(text, words);
        EXPECT_EQ(result.exit_status, 2) << result.err;
        EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << result.err;
        return result.err;
    };
    EXPECT_TRUE(
        has(refusal("int twice(int x) { return 2 * x; }"), "no main function and no kernel"));
    EXPECT_TRUE(has(refusal("struct M { float* p; }; __global__ void f(M a, M b, M c) {}"),
                    "launch it from a main"));
    EXPECT_TRUE(has(refusal("#include <cublas_v2.h>\nvoid all() { cublasSgemm(0, CUBLAS_OP_N, "
                            "CUBLAS_OP_N, 1, 1, 1, 0, 0, 1, 0, 1, 0, 0, 1); }"),
                    "all does not take three arrays"));
    EXPECT_TRUE(has(refusal(guarded_kernel, {"--entry", "other"}), "my.cu has only times"));
    EXPECT_TRUE(has(refusal(guarded_kernel, {"--block", "WIDTH"}), "WIDTH is no size"));
    EXPECT_TRUE(has(refusal(for_squares, {"--size", "2x3x4"}), "cannot take 2×4 times 4×3"));
    EXPECT_TRUE(has(refusal(guarded_kernel, {"--size", "99999x99999x9"}), "too large"));
}

}  // namespace
}  // namespace clinic
