// mma.sync and ldmatrix: tensor cores on shared tiles, with each lane's elements in plain view.

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstddef>

constexpr int BLOCK_M = 128;  // a block computes BLOCK_M x BLOCK_N cells of c,
constexpr int BLOCK_N = 128;
constexpr int BLOCK_K = 64;  // adding BLOCK_K terms to each in one step
constexpr int WARP_M = 64;   // a warp computes WARP_M x WARP_N of those cells,
constexpr int WARP_N = 64;
constexpr int PART = 16;  // from parts of the tiles that are PART x PART halves
constexpr int CHUNK = 8;  // halves move in chunks of 16 bytes
constexpr int LANES = 32;
constexpr int PARTS_M = WARP_M / PART;
constexpr int PARTS_N = WARP_N / PART;
constexpr int THREADS = (BLOCK_M / WARP_M) * (BLOCK_N / WARP_N) * LANES;

static_assert(BLOCK_M % WARP_M == 0 && BLOCK_N % WARP_N == 0, "warp tiles fill the block");
static_assert(WARP_M % PART == 0 && WARP_N % PART == 0 && BLOCK_K % PART == 0, "parts fill those");

// One step's tiles.
struct alignas(16) Stage {
    __half tile_a[BLOCK_M][BLOCK_K];
    __half tile_b[BLOCK_K][BLOCK_N];
};

// PTX takes an address in shared memory as a number of 32 bits.
__device__ unsigned shared_address(const void* pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// The warp loads four squares of 8 x 8 halves, and each lane points at one of their 32 rows. From
// square s, part[s] gets two halves: those in row lane / 4, from column lane % 4 * 2.
__device__ void ldmatrix(unsigned part[4], const __half* row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(part[0]), "=r"(part[1]), "=r"(part[2]), "=r"(part[3])
                 : "r"(shared_address(row))
                 : "memory");
}

// The same, but the two halves are those in column lane / 4, from row lane % 4 * 2.
__device__ void ldmatrix_trans(unsigned part[4], const __half* row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(part[0]), "=r"(part[1]), "=r"(part[2]), "=r"(part[3])
                 : "r"(shared_address(row))
                 : "memory");
}

// The warp adds 16 x 16 halves of a, times 16 x 8 of b, to 16 x 8 sums.
__device__ void mma(float sums[4], const unsigned a[4], const unsigned b[2]) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

__host__ __device__ constexpr int ceil_div(int x, int y) {
    return (x - 1) / y + 1;
}

// A matrix may have more cells than an int can count.
__device__ size_t offset(int row, int col, int cols) {
    return static_cast<size_t>(row) * cols + col;
}

// Copies one chunk: at once if the rows are ALIGNED, or else half by half. A tile may hang over the
// edge of its matrix. The cells out there are zeros, which add nothing.
template <bool ALIGNED>
__device__ void copy_chunk(__half* to, const __half* matrix, int rows, int cols, int row, int col) {
    const size_t from = offset(row, col, cols);
    if (ALIGNED) {
        uint4 chunk = {};
        if (row < rows && col < cols) chunk = *reinterpret_cast<const uint4*>(&matrix[from]);
        *reinterpret_cast<uint4*>(to) = chunk;
    } else {
        alignas(16) __half chunk[CHUNK];
#pragma unroll
        for (int j = 0; j < CHUNK; ++j)
            chunk[j] = row < rows && col + j < cols ? matrix[from + j] : __half(0.0f);
        *reinterpret_cast<uint4*>(to) = *reinterpret_cast<const uint4*>(chunk);
    }
}

// Copies this thread's share of the tile whose first element is at (row, col).
template <bool ALIGNED, int ROWS, int COLS>
__device__ void copy_tile(__half (&tile)[ROWS][COLS], const __half* matrix, int rows, int cols,
                          int row, int col) {
    constexpr int ROWS_AT_ONCE = THREADS * CHUNK / COLS;
    static_assert(THREADS * CHUNK % COLS == 0 && ROWS % ROWS_AT_ONCE == 0, "even shares");
#pragma unroll
    for (int first = 0; first < ROWS; first += ROWS_AT_ONCE) {
        const int y = first + threadIdx.x * CHUNK / COLS;
        const int x = threadIdx.x * CHUNK % COLS;
        copy_chunk<ALIGNED>(&tile[y][x], matrix, rows, cols, row + y, col + x);
    }
}

// The row that this lane points at, to load the part at (row, col). Its four squares come in the
// order that mma expects: top left, bottom left, top right, bottom right.
template <int COLS>
__device__ const __half* lane_row(const __half (*tile)[COLS], int row, int col) {
    const unsigned lane = threadIdx.x % LANES;
    // TODO: each lane points at another 8 halves of the part.
    const int y = row;
    const int x = col;
    return &tile[y][x];
}

// An mma is half a part wide. So it takes two for each pair of parts, with four sums a lane each.
__device__ void add_products(float sums[][2 * PARTS_N][4], const Stage& stage, int row, int col) {
    // TODO: the warp's cells start at (row, col) of the block's. Add the stage's BLOCK_K terms to
    // them. sums[y][x] is for the 16 x 8 cells that lie y * 16 rows and x * 8 columns further on.
}

// Rounds two neighbouring sums to halves, and stores those that lie inside c.
template <bool ALIGNED>
__device__ void store_pair(__half* c, int m, int n, int row, int col, const float pair[2]) {
    if (row >= m || col >= n) return;
    __half* to = &c[offset(row, col, n)];
    if (ALIGNED) {
        *reinterpret_cast<__half2*>(to) = __floats2half2_rn(pair[0], pair[1]);
    } else {
        to[0] = __float2half(pair[0]);
        if (col + 1 < n) to[1] = __float2half(pair[1]);
    }
}

template <bool ALIGNED>
__global__ void __launch_bounds__(THREADS)
    matmul(const __half* a, const __half* b, __half* c, int m, int n, int k) {
    __shared__ Stage stage;

    const unsigned warp = threadIdx.x / LANES, lane = threadIdx.x % LANES;
    const int block_row = blockIdx.y * BLOCK_M;
    const int block_col = blockIdx.x * BLOCK_N;
    const int warp_row = warp / (BLOCK_N / WARP_N) * WARP_M;
    const int warp_col = warp % (BLOCK_N / WARP_N) * WARP_N;

    float sums[PARTS_M][2 * PARTS_N][4] = {};
    for (int k0 = 0; k0 < k; k0 += BLOCK_K) {
        copy_tile<ALIGNED>(stage.tile_a, a, m, k, block_row, k0);
        copy_tile<ALIGNED>(stage.tile_b, b, k, n, k0, block_col);
        __syncthreads();
        add_products(sums, stage, warp_row, warp_col);
        __syncthreads();
    }

    // Of an mma's 16 x 8 sums, a lane has a pair in row lane / 4, and the pair 8 rows below.
    // TODO: store each pair with store_pair<ALIGNED>. Four lanes share a row, side by side.
}

bool rows_are_aligned(const __half* matrix, int cols) {
    return reinterpret_cast<size_t>(matrix) % 16 == 0 && cols % CHUNK == 0;
}

cudaError_t launch(const __half* a, const __half* b, __half* c, int m, int n, int k) {
    const bool aligned = rows_are_aligned(a, k) && rows_are_aligned(b, n) && rows_are_aligned(c, n);
    const auto kernel = aligned ? matmul<true> : matmul<false>;

    const dim3 grid(ceil_div(n, BLOCK_N), ceil_div(m, BLOCK_M));
    kernel<<<grid, THREADS>>>(a, b, c, m, n, k);
    return cudaGetLastError();
}
