// A tiled product with a choice of orders for its terms, and of bugs. See marks_test.cpp.
#include <cstdlib>
#include <initializer_list>

constexpr int TILE = 4;

enum Order { FORWARD, TILES_BACKWARD, SKEWED };
enum Bug { NONE, NO_FIRST_BARRIER, NO_SECOND_BARRIER, A_STRIDE, B_STRIDE, A_STAYS, STOPS_EARLY };

__global__ void matmul(const float* a, const float* b, float* c, int n, int k, Order order,
                       Bug bug) {
    __shared__ float tile_a[TILE][TILE + 1];
    __shared__ float tile_b[TILE][TILE];
    const int y = threadIdx.y;
    const int x = threadIdx.x;
    const int row = blockIdx.y * TILE + y;
    const int col = blockIdx.x * TILE + x;

    float sum = 0;
    for (int step = 0; step < k / TILE - (bug == STOPS_EARLY); ++step) {
        const int start = order == TILES_BACKWARD ? k - TILE - step * TILE : step * TILE;
        tile_a[y][x] = a[row * (k - (bug == A_STRIDE)) + (bug == A_STAYS ? 0 : start) + x];
        tile_b[y][x] = b[(start + y) * (n - (bug == B_STRIDE)) + col];
        if (bug != NO_FIRST_BARRIER) __syncthreads();
        for (int turn = 0; turn < TILE; ++turn) {
            const int i = order == SKEWED ? (turn + x) % TILE : turn;
            sum += tile_a[y][i] * tile_b[i][x];
        }
        if (bug != NO_SECOND_BARRIER) __syncthreads();
    }
    c[row * n + col] = sum;
}

void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
    float *d_a, *d_b, *d_c;
    cudaMalloc(&d_a, sizeof(float) * m * k);
    cudaMalloc(&d_b, sizeof(float) * k * n);
    cudaMalloc(&d_c, sizeof(float) * m * n);
    cudaMemcpy(d_a, a, sizeof(float) * m * k, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b, sizeof(float) * k * n, cudaMemcpyHostToDevice);
    const auto order = static_cast<Order>(atoi(getenv("ORDER")));
    const auto bug = static_cast<Bug>(atoi(getenv("BUG")));
    matmul<<<dim3(n / TILE, m / TILE), dim3(TILE, TILE)>>>(d_a, d_b, d_c, n, k, order, bug);
    cudaMemcpy(c, d_c, sizeof(float) * m * n, cudaMemcpyDeviceToHost);
    for (float* buffer : {d_a, d_b, d_c}) cudaFree(buffer);
}
