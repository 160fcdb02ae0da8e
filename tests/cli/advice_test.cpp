// First attempts with one slip each. Each must be told its own cause, and no other.
#include <vector>

#include "cli/checking.hpp"
#include "has.hpp"

namespace clinic {
namespace {

using Edit = std::pair<std::string, std::string>;

const std::string guard = "if (row >= m || col >= n) return;";
const std::string grid = "(n + 7) / 8, (m + 7) / 8";
const std::string row_index = "blockIdx.y * blockDim.y + threadIdx.y";
const std::string col_index = "blockIdx.x * blockDim.x + threadIdx.x";
const Edit clear_result{"const dim3 block",
                        "cudaMemset(d_c, 0, sizeof(float) * m * n); const dim3 block"};

/// A right main for any of the kernels.
const std::string host_side = R"(
#include <vector>
int main() {
    const int m = 13, n = 29, k = 20;
    std::vector<float> a(m * k, 1), b(k * n, 2), c(m * n);
    float *d_a, *d_b, *d_c;
    cudaMalloc(&d_a, sizeof(float) * m * k);
    cudaMalloc(&d_b, sizeof(float) * k * n);
    cudaMalloc(&d_c, sizeof(float) * m * n);
    cudaMemcpy(d_a, a.data(), sizeof(float) * m * k, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b.data(), sizeof(float) * k * n, cudaMemcpyHostToDevice);
    const dim3 block(8, 8);
    const dim3 grid((n + 7) / 8, (m + 7) / 8);
    times<<<grid, block>>>(d_a, d_b, d_c, m, n, k);
    cudaMemcpy(c.data(), d_c, sizeof(float) * m * n, cudaMemcpyDeviceToHost);
    for (float* each : {d_a, d_b, d_c}) cudaFree(each);
}
)";

const std::string naive = guarded_kernel + host_side;
const std::string tiled = tiled_kernel + host_side;

/// Each thread has 2×2 cells.
const std::string patches = R"(
__global__ void times(const float* a, const float* b, float* c, int m, int n, int k) {
    __shared__ float left[8][4], right[4][8];
    const int t = threadIdx.x, top = blockIdx.y * 8, side = blockIdx.x * 8;
    const int y = t / 4 * 2, x = t % 4 * 2;
    float sums[2][2] = {};
    for (int start = 0; start < k; start += 4) {
        for (int e = t; e < 32; e += 16) {
            const int r = top + e / 4, i = start + e % 4, j = start + e / 8, s = side + e % 8;
            left[e / 4][e % 4] = r < m && i < k ? a[r * k + i] : 0;
            right[e / 8][e % 8] = j < k && s < n ? b[j * n + s] : 0;
        }
        __syncthreads();
        for (int i = 0; i < 4; ++i)
            for (int p = 0; p < 2; ++p)
                for (int q = 0; q < 2; ++q) sums[p][q] += left[y + p][i] * right[i][x + q];
        __syncthreads();
    }
    for (int p = 0; p < 2; ++p)
        for (int q = 0; q < 2; ++q)
            if (top + y + p < m && side + x + q < n)
                c[(top + y + p) * n + side + x + q] = sums[p][q];
}
)" + edited(host_side, "block(8, 8)", "block(16)");

/// It copies the next tiles while it works on these.
const std::string staged = R"(
#include <cuda_pipeline.h>
__device__ void start(float* to, const float* from, bool inside) {
    if (inside) __pipeline_memcpy_async(to, from, 4); else *to = 0;
}
__global__ void times(const float* a, const float* b, float* c, int m, int n, int k) {
    __shared__ float left[2][8][8], right[2][8][8];
    const int y = threadIdx.y, x = threadIdx.x;
    const int row = blockIdx.y * 8 + y, col = blockIdx.x * 8 + x;
    float sum = 0;
    for (int step = 0; step * 8 < k + 8; ++step) {
        const int i = step * 8, now = step % 2;
        __pipeline_wait_prior(0); __syncthreads();
        start(&left[now][y][x], a + row * k + i + x, row < m && i + x < k);
        start(&right[now][y][x], b + (i + y) * n + col, i + y < k && col < n);
        __pipeline_commit();
        for (int j = 0; j < 8 && step > 0; ++j) sum += left[1 - now][y][j] * right[1 - now][j][x];
    }
    if (row < m && col < n) c[row * n + col] = sum;
}
)" + host_side;

/// It loads four floats at once.
const std::string wide = R"(
__global__ void times(const float* a, const float* b, float* c, int m, int n, int k) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= n) return;
    float sum = 0;
    for (int i = 0; i < k; i += 4) {
        const float4 v = *reinterpret_cast<const float4*>(&a[row * k + i]);
        const float* w = &b[i * n + col];
        sum += v.x * w[0] + v.y * w[n] + v.z * w[2 * n] + v.w * w[3 * n];
    }
    c[row * n + col] = sum;
}
)" + host_side;

/// Each cell has a warp.
const std::string warp = R"(
__global__ void times(const float* a, const float* b, float* c, int m, int n, int k) {
    const int row = blockIdx.y, col = blockIdx.x, lane = threadIdx.x;
    float sum = 0;
    for (int i = lane; i < k; i += 32) sum += a[row * k + i] * b[i * n + col];
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap);
    if (lane == 0) c[row * n + col] = sum;
}
)" + edited(edited(host_side, "block(8, 8)", "block(32)"), grid, "n, m");

struct Slip {
    std::string name;
    std::string program;
    std::vector<Edit> edits;
    std::string says;                 // The first finding has these words,
    std::string lesson;               // names this lesson,
    std::string never = "check the";  // and does not have these.
};

class Advice : public Checking, public testing::WithParamInterface<Slip> {};

TEST_P(Advice, NamesTheCause) {
    const Slip& slip = GetParam();
    std::string program = slip.program;
    for (const auto& [from, to] : slip.edits) program = edited(program, from, to);
    const ProcessResult result = check_text(program);
    ASSERT_EQ(result.exit_status, 1) << result.err;

    const nlohmann::json finding = report()["findings"][0];
    std::string text = finding["message"];
    for (const nlohmann::json& detail : finding["details"])
        text += "\n" + detail.get<std::string>();
    if (const std::string advice = finding["advice"]; !advice.empty()) text += "\n= " + advice;
    EXPECT_TRUE(has(text, slip.says));
    EXPECT_FALSE(has(text, slip.never));
    EXPECT_EQ(finding.value("lesson", ""), slip.lesson) << text;
}

std::string name_of_slip(const testing::TestParamInfo<Slip>& info) {
    return info.param.name;
}

const std::vector<Slip> slips_in_guards = {
    {"GuardJoinedByAnd", naive, {{"||", "&&"}}, "past both of its edges", "02_bounds_guard"},
    {"UnsetSumBesideAnIdleBarrier",
     naive,
     {{"float sum = 0;", "float sum;"}, {guard, "__syncthreads(); " + guard}},
     "begin a sum with",
     "00_first_kernel",
     "__shared__"},
    {"NoGuard", naive, {{guard, ""}}, "more threads than there are cells", "02_bounds_guard"},
    {"GuardOnRowsOnly",
     naive,
     {{"row >= m || col >= n", "row >= m"}},
     "d_c has 29 columns, but threads go on to column 31",
     "02_bounds_guard"},
    {"GuardOneTooWide",
     naive,
     {{"row >= m || col >= n", "row > m || col > n"}},
     "must stop column 29 too",
     "02_bounds_guard"},
    {"GuardWithSizesSwapped",
     naive,
     {{"row >= m || col >= n", "row >= n || col >= m"}},
     "the guard has its two sizes swapped",
     "02_bounds_guard"},
    {"GuardOnTheStoreOnly",
     naive,
     {{guard, ""}, {"c[row * n + col] =", "if (row < m && col < n) c[row * n + col] ="}},
     "return at once",
     "02_bounds_guard"},
    {"GuardTooTight",
     naive,
     {{"row >= m || col >= n", "row >= m || col >= m"}},
     "let every column below 29 through",
     "02_bounds_guard"},
    {"ColumnMajorWithNoGuard",
     naive,
     {{guard, ""},
      {"a[row * k + i] * b[i * n + col]", "a[i * m + row] * b[col * k + i]"},
      {"c[row * n + col]", "c[col * m + row]"}},
     "d_c has 29 columns",
     "02_bounds_guard"},
};
INSTANTIATE_TEST_SUITE_P(Guards, Advice, testing::ValuesIn(slips_in_guards), name_of_slip);

const std::vector<Slip> slips_in_launches = {
    {"NoBlockIdx",
     naive,
     {{row_index, "threadIdx.y"}, {col_index, "threadIdx.x"}},
     "the kernel ignores blockIdx",
     "05_launch_config"},
    {"NoBlockIdxInOneBlock",
     naive,
     {{row_index, "threadIdx.y"}, {col_index, "threadIdx.x"}, {"<<<grid,", "<<<1,"}},
     "the kernel ignores blockIdx",
     "05_launch_config"},
    {"NoBlockDim",
     naive,
     {{"blockIdx.x * blockDim.x", "blockIdx.x"}},
     "multiply blockIdx.x by the block's size",
     "05_launch_config"},
    {"NoBlockDimOverZeros",
     naive,
     {{"blockIdx.x * blockDim.x", "blockIdx.x"}, clear_result},
     "multiply blockIdx.x by the block's size",
     "05_launch_config",
     "round"},
    {"RowFromX",
     naive,
     {{row_index, col_index}},
     "take the row from blockIdx.y",
     "00_first_kernel"},
    {"OneBlock",
     naive,
     {{"<<<grid,", "<<<1,"}},
     "it takes 4×2 blocks",
     "05_launch_config",
     "round"},
    {"GridRoundedDown",
     naive,
     {{grid, "n / 8, m / 8"}},
     "the grid is 3×1 and the block is 8×8",
     "05_launch_config",
     "swapped"},
    {"GridSidesSwappedOverZeros",
     naive,
     {{grid, "(m + 7) / 8, (n + 7) / 8"}, clear_result},
     "the grid's two sides are swapped",
     "05_launch_config",
     "round"},
    {"GridSidesSwappedWithNoGuard",
     naive,
     {{grid, "m / 8, n / 8"}, {"m = 13, n = 29", "m = 32, n = 16"}, {guard, ""}},
     "it takes 2×4 blocks",
     "05_launch_config",
     "guard"},
    {"FlatLaunch",
     naive,
     {{"<<<grid, block>>>", "<<<2, 256>>>"}},
     "the launch is flat",
     "05_launch_config"},
    {"FlatIndexWithTooFewBlocks",
     naive,
     {{row_index, "(blockIdx.x * blockDim.x + threadIdx.x) / n"},
      {"col = blockIdx.x * blockDim.x + threadIdx.x",
       "col = (blockIdx.x * blockDim.x + threadIdx.x) % n"},
      {"<<<grid, block>>>", "<<<m * n / 64, 64>>>"}},
     "round the grid up, as in (377 + 63) / 64",
     "05_launch_config"},
    {"BlockShapedLikeTheResult",
     naive,
     {{"<<<grid, block>>>", "<<<1, dim3(n, 4 * m)>>>"}},
     "use a fixed block",
     "05_launch_config",
     "comes first"},
    {"GridAndBlockSwapped",
     naive,
     {{"<<<grid, block>>>", "<<<block, dim3(38, 38)>>>"}},
     "the grid comes first",
     "05_launch_config",
     "16×16"},
    {"GridTooDeep",
     naive,
     {{"<<<grid,", "<<<dim3(1, 1, 70000),"}},
     "put the grid's long side in x",
     "05_launch_config",
     "16×16"},
    {"BlockTooDeep",
     naive,
     {{"block>>>", "dim3(1, 1, 128)>>>"}},
     "put the block's long side in x",
     "05_launch_config",
     "16×16"},
};
INSTANTIATE_TEST_SUITE_P(Launches, Advice, testing::ValuesIn(slips_in_launches), name_of_slip);

const std::vector<Slip> slips_in_indices = {
    {"ShortStrideInA",
     naive,
     {{"a[row * k", "a[row * m"}},
     "the rows of d_a are 20 long, but this index steps by 13",
     "03_index_math"},
    {"LongStrideInA",
     naive,
     {{"a[row * k", "a[row * n"}},
     "the rows of d_a are 20 long, but this index steps by 29",
     "03_index_math"},
    {"LongStrideInB",
     naive,
     {{"b[i * n", "b[i * k"}, {"k = 20", "k = 40"}},
     "the rows of d_b are 29 long, but this index steps by 40",
     "03_index_math"},
    {"ShortStrideInC",
     naive,
     {{"c[row * n", "c[row * m"}},
     "the store's index steps by 13",
     "03_index_math"},
    {"LongStrideInC",
     naive,
     {{"c[row * n", "c[row * k"}, {"k = 20", "k = 40"}},
     "the store's index steps by 40",
     "03_index_math"},
    {"RowAndColumnOfASwapped",
     naive,
     {{"a[row * k + i]", "a[i * k + row]"}},
     "goes down a column",
     "03_index_math"},
    {"RowAndColumnOfBSwapped",
     naive,
     {{"b[i * n + col]", "b[col * n + i]"}},
     "goes along a row",
     "03_index_math"},
    {"RowOfBForAColumn",
     naive,
     {{"b[i * n + col]", "b[col * n + i]"}, {"n = 29", "n = 17"}},
     "of d_b is at row * 17 + col",
     "03_index_math"},
    {"ColumnOfAForARow",
     naive,
     {{"a[row * k + i]", "a[i * k + row]"}, {"m = 13", "m = 23"}},
     "a cell needs a row of it",
     "03_index_math"},
    {"LoopOneTooFar", naive, {{"i < k", "i <= k"}}, "must stop before 20", "03_index_math"},
    {"LoopToM", naive, {{"i < k", "i < m"}}, "must go on to all 20", "03_index_math", "tile"},
    {"LoopFromOne", naive, {{"i = 0", "i = 1"}}, "start the loop over k at 0", "00_first_kernel"},
    {"SumOverwritten", naive, {{"sum +=", "sum ="}}, "with +=", "00_first_kernel"},
    {"SumInTheResult", naive, {{"= sum;", "+= sum;"}}, "in a local variable", "00_first_kernel"},
    {"SlicesAddedWithNoAtomic",
     naive,
     {{col_index, "threadIdx.x"},
      {"n = 29", "n = 8"},
      {"grid((n + 7) / 8", "grid(2"},
      {"i = 0; i < k; ++i", "i = blockIdx.x; i < k; i += 2"},
      {"= sum;", "+= sum;"},
      clear_result},
     "atomicAdd",
     "",
     "guard"},
};
INSTANTIATE_TEST_SUITE_P(Indices, Advice, testing::ValuesIn(slips_in_indices), name_of_slip);

const std::vector<Slip> slips_in_hosts = {
    {"ResultAllocatedInElements",
     naive,
     {{"&d_c, sizeof(float) * m * n", "&d_c, m * n"}},
     "allocate 13 * 29 * sizeof(float)",
     "00_first_kernel"},
    {"ResultSizedLikeAnInput",
     naive,
     {{"&d_c, sizeof(float) * m * n", "&d_c, sizeof(float) * m * k"}},
     "d_c is too small",
     "00_first_kernel"},
    {"InputAllocatedInElements",
     naive,
     {{"&d_a, sizeof(float) * m * k", "&d_a, m * k"}},
     "an allocation counts bytes",
     "00_first_kernel"},
    {"HostArrayInElements",
     naive,
     {{"float *d_a",
       "float* h = (float*)malloc(m * k);\n for (int i = 0; i < m * k; ++i) h[i] = 1;\n float "
       "*d_a"}},
     "malloc counts bytes",
     "00_first_kernel"},
    {"CopyInElements",
     naive,
     {{"a.data(), sizeof(float) * m * k", "a.data(), m * k"}},
     "the size is in bytes",
     "00_first_kernel"},
    {"InputNeverCopied",
     naive,
     {{"cudaMemcpy(d_b, b.data(), sizeof(float) * k * n, cudaMemcpyHostToDevice);", ""}},
     "fill d_b with cudaMemcpy",
     "00_first_kernel"},
    {"FetchedTheWrongWay",
     naive,
     {{"cudaMemcpyDeviceToHost", "cudaMemcpyHostToDevice"}},
     "use cudaMemcpyDeviceToHost",
     "00_first_kernel",
     "swap"},
    {"FetchedWithPointersSwapped",
     naive,
     {{"c.data(), d_c", "d_c, c.data()"}},
     "swap the two",
     "00_first_kernel"},
    {"FilledWithPointersSwapped",
     naive,
     {{"d_a, a.data()", "a.data(), d_a"}},
     "swap the two",
     "00_first_kernel"},
    {"AddressOfThePointer",
     naive,
     {{"cudaMemcpy(d_a", "cudaMemcpy(&d_a"}},
     "not its address &d_a",
     "00_first_kernel"},
    {"SizesInTheWrongOrder",
     naive,
     {{"d_c, m, n, k)", "d_c, m, k, n)"}},
     "pass the sizes in the order",
     "03_index_math"},
    {"DepthAndRowsSwapped",
     naive,
     {{"d_c, m, n, k)", "d_c, k, n, m)"}},
     "takes k to be 13",
     "03_index_math"},
};
INSTANTIATE_TEST_SUITE_P(Hosts, Advice, testing::ValuesIn(slips_in_hosts), name_of_slip);

const std::vector<Slip> slips_in_tiles = {
    {"TilesNotShared", tiled, {{"__shared__ ", ""}}, "declare the tiles __shared__", "07_barriers"},
    {"TileOfAUnguarded",
     tiled,
     {{"row < m && start + x < k ? a[row * k + start + x] : 0", "a[row * k + start + x]"}},
     "load an element of d_a only if",
     "09_tile_bounds"},
    {"TileOfBGuardedOnColumnsOnly",
     tiled,
     {{"col < n && start + y < k", "col < n"}},
     "load an element of d_b only if",
     "09_tile_bounds"},
    {"TiledStoreUnguarded",
     tiled,
     {{"if (row < m && col < n) c", "c"}},
     "store only if",
     "09_tile_bounds",
     "return"},
    {"ReturnBeforeTheBarrier",
     tiled,
     {{"float sum = 0;", "if (row >= m || col >= n) return;\n float sum = 0;"}},
     "remove the return at line 6",
     "09_tile_bounds",
     "with 0"},
    {"OverhangNotZeroed",
     tiled,
     {{"left[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0",
       "if (start + x < k) left[y][x] = row < m ? a[row * k + start + x] : 0"},
      {"right[y][x] = col < n && start + y < k ? b[(start + y) * n + col] : 0",
       "if (start + y < k) right[y][x] = col < n ? b[(start + y) * n + col] : 0"}},
     "store 0 in the elements beyond it",
     "09_tile_bounds"},
    {"TilesRoundedDown",
     tiled,
     {{"start < k;", "start + TILE <= k;"}},
     "round the number of tiles up",
     "09_tile_bounds"},
    {"LongStrideInATile",
     tiled,
     {{"a[row * k", "a[row * n"}},
     "steps by 29",
     "03_index_math",
     "hang"},
    {"TileNeverMovesOn",
     tiled,
     {{"k + start + x]", "k + x]"}, {"(start + y) * n", "y * n"}},
     "every step reads the same part",
     "07_barriers"},
    {"TileOfBNeverMovesOn",
     tiled,
     {{"(start + y) * n", "y * n"}},
     "the block never loads d_b[232]",
     "07_barriers"},
    {"TileReadTransposed",
     tiled,
     {{"right[i][x]", "right[x][i]"}},
     "line 9 loads the right elements",
     "07_barriers"},
    {"SumResetForEachTile",
     tiled,
     {{"__syncthreads();  // Filled.", "__syncthreads();\n sum = 0;"}},
     "set it to 0 once",
     "00_first_kernel"},
    {"NoSecondBarrier",
     tiled,
     {{"__syncthreads();  // Used.", ""}},
     "read element [0][0] here",
     "07_barriers"},
    {"InnerLoopToK",
     tiled,
     {{"i < TILE", "i < k"}},
     "the loop must stop before 8",
     "01_output_indexing"},
    {"InnerLoopTooShort",
     tiled,
     {{"i < TILE", "i < TILE - 1"}},
     "stops short of them",
     "07_barriers"},
    {"BlockLargerThanTile",
     tiled,
     {{"block(8, 8)", "block(16, 16)"}},
     "more threads than left has room for",
     "07_barriers"},
};
INSTANTIATE_TEST_SUITE_P(Tiles, Advice, testing::ValuesIn(slips_in_tiles), name_of_slip);

const std::vector<Slip> slips_in_faster_kernels = {
    {"PatchStoredUnguarded",
     patches,
     {{"if (top + y + p < m && side + x + q < n)", ""}},
     "store a cell only if its row is below 13",
     "09_tile_bounds"},
    {"BlocksOfPatchesOverlap",
     patches,
     {{"blockIdx.x * 8", "blockIdx.x * 4"}},
     "the next one in x starts 4 further on",
     "05_launch_config"},
    {"PatchGridSidesSwapped",
     patches,
     {{grid, "(m + 7) / 8, (n + 7) / 8"}},
     "the grid's two sides are swapped",
     "05_launch_config"},
    {"PatchOffsetForgotten",
     patches,
     {{"right[i][x + q]", "right[i][q]"}},
     "use different columns",
     "03_index_math"},
    {"PatchesOverlap",
     patches,
     {{"x = t % 4 * 2", "x = t % 4"}},
     "by the size of its patch",
     "14_register_tiles"},
    {"WideLoadFromOddRows", wide, {{"k = 20", "k = 18"}}, "a multiple of 16", "15_vector_loads"},
    {"WideLoopSkips", wide, {{"i += 4", "i += 8"}}, "the loop over k steps by 8", ""},
    {"WideComponentPasted", wide, {{"v.w *", "v.z *"}}, "takes the wrong elements of d_a", "", "="},
    {"CopiesAwaitedAfterTheBarrier",
     staged,
     {{"__pipeline_wait_prior(0); __syncthreads();", "__syncthreads(); __pipeline_wait_prior(0);"}},
     "before the barrier",
     "17_async_copies"},
    {"WideReadOfUnsetTile",
     staged,
     {{"sum += left[1 - now][y][j]", "sum += ((float4*)left[1 - now][y])->x"},
      {"left[2][8][8]", "__align__(16) left[2][8][8]"},
      {"__pipeline_commit();", ""}},
     "left has 128 elements",
     "17_async_copies"},
    {"WarpSumsAcrossColumns",
     warp,
     {{"col = blockIdx.x,", "col = blockIdx.x * 32 + threadIdx.x,"},
      {"n = 29, k = 20", "n = 64, k = 24"},
      {"grid(n, m)", "grid(2, m)"},
      {"if (lane == 0) ", ""},
      {"__shfl_down_sync", "__shfl_xor_sync"}},
     "mixes 24 columns of d_b",
     "19_matvec_bandwidth",
     "steps by"},
    {"WarpWithAWrongStride", warp, {{"a[row * k", "a[row * m"}}, "steps by 13", "03_index_math"},
    {"WarpStopsEarly",
     warp,
     {{"gap > 0", "gap > 1"}},
     "their sums are never added",
     "19_matvec_bandwidth"},
};
INSTANTIATE_TEST_SUITE_P(FasterKernels, Advice, testing::ValuesIn(slips_in_faster_kernels),
                         name_of_slip);

using FirstAttempts = Checking;

TEST_F(FirstAttempts, AreRightWithoutTheirSlips) {
    for (const std::string& program : {naive, tiled, patches, staged, wide, warp}) {
        const ProcessResult result = check_text(program);
        EXPECT_EQ(report()["verdict"], "right") << result.err;
    }
}

TEST_F(FirstAttempts, ThatDoNotCompileAreToldWhatToWrite) {
    const std::string program = guarded_kernel + square_main;
    const std::string launch =
        "times<<<dim3(side / 8, side / 8), dim3(8, 8)>>>(a, b, c, side, side, side)";
    const std::vector<std::pair<Edit, std::string>> slips = {
        {{"cudaFree(each)", "cudaMalloc(each, 4)"}, "put & before it"},
        {{launch, "cudaGetErrorName(" + launch + ")"}, "a launch returns no status"},
        {{"c[row * n + col]", "c[row][col]"}, "[row * columns + col]"},
        {{"float sum = 0;", "float4 v; float sum = v[3];"}, ".x, .y, .z and .w"},
        {{"float sum = 0;", "float sum = 0; __pipeline_commit();"}, "<cuda_pipeline.h>"},
        {{"float sum = 0;", "float sum = 0; using namespace nvcuda;"}, "<mma.h>"},
        {{"cudaFree(each)", "cudaMalloc(&each, 1, 2, 4)"}, ""}};
    for (const auto& [edit, advice] : slips) {
        const ProcessResult result = check_text(edited(program, edit.first, edit.second));
        EXPECT_EQ(result.exit_status, 2) << result.err;
        EXPECT_TRUE(has(result.err, advice));
        EXPECT_EQ(has(result.err, "\n      = "), !advice.empty()) << result.err;
    }
}

TEST_F(FirstAttempts, WithNoMainAreNotToldOfInputsOfTheirOwn) {
    const ProcessResult result = check_text(edited(guarded_kernel, "float sum", "int sum"));
    EXPECT_TRUE(has(result.err, "on random inputs, element"));
    EXPECT_FALSE(has(result.err, "own inputs"));
}

}  // namespace
}  // namespace clinic
