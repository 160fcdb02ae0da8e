// `clinic check` on files with no main, whose arrays are of short types.
#include "cli/checking.hpp"
#include "has.hpp"

namespace clinic {
namespace {

/// A warp for each tile of 16×16, with b stored by columns. Line 12 loads a.
const std::string warp_kernel = R"(#include <mma.h>
using namespace nvcuda;
using In = half; using Sum = float;
__global__ void times(const In* a, const In* b, Sum* c, int m, int n, int k) {
    const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * 16;
    const int col = (blockIdx.y * blockDim.y + threadIdx.y) * 16;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, In, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, In, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, Sum> sum;
    wmma::fill_fragment(sum, 0);
    for (int i = 0; i < k; i += 16) {
        wmma::load_matrix_sync(left, a + row * k + i, k);
        wmma::load_matrix_sync(right, b + col * k + i, k);
        wmma::mma_sync(sum, left, right, sum);
    }
    wmma::store_matrix_sync(c + row * n + col, sum, n, wmma::mem_row_major);
}
)";

const std::string warp_launcher = R"(
void launch(const In* a, const In* b, Sum* c, int m, int n, int k) {
    times<<<dim3(m / 16, n / 16), 32>>>(a, b, c, m, n, k);
}
)";

/// A block of exactly four warps shares a strip of a, in more shared memory than comes unasked.
const std::string block_kernel = edited(
    edited(edited(warp_kernel, "(blockIdx.x * blockDim.x + threadIdx.x) / 32 * 16;",
                  "blockIdx.x * 16; extern __shared__ half room[]; half* strip = room + 30000;"),
           "(blockIdx.y * blockDim.y + threadIdx.y) * 16",
           "blockIdx.y * 64 + threadIdx.x / 32 * 16"),
    "wmma::load_matrix_sync(left, a + row * k + i, k);",
    "((half2*)strip)[threadIdx.x] = ((half2*)(a + (row + threadIdx.x / 8) * k + i))[threadIdx.x % "
    "8];"
    "__syncthreads(); wmma::load_matrix_sync(left, strip, 16); __syncthreads();");

const std::string in_bfloat16 =
    "#include <cuda_bf16.h>\n" +
    edited(edited(edited(guarded_kernel, "const float* a, const float* b, float* c",
                         "nv_bfloat16 alpha, nv_bfloat16 beta, nv_bfloat16* a, nv_bfloat16* b, "
                         "nv_bfloat16* c"),
                  "float sum", "nv_bfloat16 sum"),
           "= sum;", "= alpha * sum + beta * c[row * n + col];");

struct ShortFile {
    std::string name;
    std::string text;
    std::string said;
};

class ShortTypesWithNoMain : public Checking, public testing::WithParamInterface<ShortFile> {};

TEST_P(ShortTypesWithNoMain, AreRight) {
    const ProcessResult result = check_text(GetParam().text);
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_EQ(report()["verdict"], "right");
    EXPECT_TRUE(has(result.err, GetParam().said));
}

INSTANTIATE_TEST_SUITE_P(
    Entries, ShortTypesWithNoMain,
    testing::Values(
        ShortFile{"SumsInBfloat16", in_bfloat16, "alpha × a × b + beta × c"},
        ShortFile{"Bytes",
                  edited(warp_kernel, "half; using Sum = float", "signed char; using Sum = int"),
                  "with b stored by columns"},
        ShortFile{"LauncherOfWholeTiles",
                  edited(warp_kernel, "Sum = float", "Sum = half") + warp_launcher,
                  "only when m, n and k are multiples of 16"},
        ShortFile{"FourWarps", block_kernel, "grid ((m + 15) / 16, (n + 63) / 64) and block (128)"},
        ShortFile{"NeedsTwoSteps", edited(warp_kernel, "i < k;", "i < max(k, 32);") + warp_launcher,
                  "k is at least 32"},
        ShortFile{"AddsCIntoD",
                  edited(edited(edited(warp_kernel, "Sum* c,", "const Sum* c, Sum* d,"),
                                "fill_fragment(sum, 0)",
                                "load_matrix_sync(sum, c + row * n + col, n, wmma::mem_row_major)"),
                         "store_matrix_sync(c", "store_matrix_sync(d"),
                  "d = c"},
        ShortFile{
            "ConstantSizes",
            "#define M_ALL (16 * 3)\n#define N_ALL (16 * 2)\n#define K_ALL (16 * 5)\n" +
                edited(warp_kernel, ", int m, int n, int k) {", ") { int n = N_ALL, k = K_ALL;"),
            "a is 48×80 and b is 80×32"}),
    [](const auto& test) { return test.param.name; });

using TensorKernel = Checking;

TEST_F(TensorKernel, IsBlamedForWhatWholeTilesShow) {
    const ProcessResult result =
        check_text(edited(warp_kernel, "row * k + i, k)", "row * m + i, m)"));
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_TRUE(has(result.err, "my.cu:12: error"));
    EXPECT_TRUE(has(result.err, "m equals k"));
}

TEST_F(TensorKernel, IsNotBlamedForABlockThatWasNotGuessed) {
    // Five warps.
    const std::string kernel =
        edited(edited(block_kernel, "blockIdx.y * 64", "blockIdx.y * 80"), "((half2*)strip)",
               "if (blockDim.x == 5 << 5 && threadIdx.x < 128) ((half2*)strip)");
    const ProcessResult result = check_text(kernel);
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_TRUE(has(result.err, "no launch that was tried suits it"));
}

TEST_F(TensorKernel, IsJudgedWithoutAFunctionThatOnlyChecks) {
    const std::string launcher = "void look();" + edited(warp_launcher, "n, k);", "n, k); look();");
    const ProcessResult result = check_text(warp_kernel + launcher, {"--size", "32x48x16"});
    EXPECT_EQ(report()["verdict"], "right");
    EXPECT_TRUE(has(result.err, "a function that no file defines was left out"));
}

TEST_F(TensorKernel, IsCalledThroughTheMemberThatIsNamed) {
    const std::string member = "template <int> struct Gemm { static " + warp_launcher + "};";
    const ProcessResult result =
        check_text(warp_kernel + member, {"--entry", "Gemm<2>::launch", "--size", "32x48x16"});
    EXPECT_EQ(report()["verdict"], "right");
    EXPECT_TRUE(has(result.err, "called through Gemm<2>::launch"));
}

}  // namespace
}  // namespace clinic
