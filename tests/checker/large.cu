// Products that are too large to check whole: large KERNEL FAULT M N K. It prints a hash of the
// result's bits, and how many of some cells differ from its own loop in any digit.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

enum class Fault {
    none,
    stride,
    tail,
    barrier,
    skipped_tile,
    shared_tile,
    misplaced_load,
    overrun,
    hole,
    small_grid,
    early_read
};
const std::vector<std::string> fault_names{
    "none",           "stride",  "tail", "barrier",    "skipped_tile", "shared_tile",
    "misplaced_load", "overrun", "hole", "small_grid", "early_read"};

struct Sizes {
    int m, n, k;
    int a_pitch;  // k, but for the fault.
    int lost;     // Terms at the end: none, but for the fault.
};

constexpr int tile = 16;

__global__ void naive(const float* a, const float* b, float* c, Sizes s) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= s.m || col >= s.n) return;
    float sum = 0;
    for (int i = 0; i < s.k - s.lost; ++i) sum += a[row * s.a_pitch + i] * b[i * s.n + col];
    c[row * s.n + col] = sum;
}

__global__ void row_per_thread(const float* a, const float* b, float* c, Sizes s) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    for (int col = 0; col < s.n && row < s.m; ++col) {
        float sum = 0;
        for (int i = 0; i < s.k - s.lost; ++i) sum += a[row * s.a_pitch + i] * b[i * s.n + col];
        c[row * s.n + col] = sum;
    }
}

__global__ void layer(const float* a, const float* b, const float* bias, float* c, Sizes s) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= s.m || col >= s.n) return;
    float sum = 0;
    for (int i = 0; i < s.k; ++i) sum += a[row * s.k + i] * b[i * s.n + col];
    c[row * s.n + col] = fmaxf(0.5F * sum + 2 * c[row * s.n + col] + bias[col], 0);
}

// The faults of one block strike where no plan looks: a third of the way down, two thirds across.
__global__ void tiled(const float* a, const float* b, float* c, Sizes s, Fault fault) {
    __shared__ float a_tile[tile][tile];
    __shared__ float b_tile[tile][tile];
    const bool struck = blockIdx.y == gridDim.y / 3 && blockIdx.x == gridDim.x * 2 / 3;
    if (struck && fault == Fault::skipped_tile) return;
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int row = (struck && fault == Fault::shared_tile ? gridDim.y - 2 : blockIdx.y) * tile + y;
    const int col = blockIdx.x * tile + x;
    const int a_row = struck && fault == Fault::misplaced_load ? y : row;
    float sum = 0;
    for (int start = 0; start < s.k - s.lost; start += tile) {
        a_tile[y][x] =
            a_row < s.m && start + x < s.k - s.lost ? a[a_row * s.a_pitch + start + x] : 0;
        b_tile[y][x] = col < s.n && start + y < s.k ? b[(start + y) * s.n + col] : 0;
        __syncthreads();
        for (int i = 0; i < tile; ++i) sum += a_tile[y][i] * b_tile[i][x];
        if (fault != Fault::barrier) __syncthreads();
    }
    if (struck && fault == Fault::overrun) c[s.m * s.n + y * tile + x] = sum;
    if (row < s.m && col < s.n) c[row * s.n + col] = sum;
}

std::vector<float> random_numbers(int count) {
    std::vector<float> numbers(count);
    for (float& number : numbers) number = static_cast<float>(std::rand() % 2001 - 1000) / 997;
    return numbers;
}

// With a hole, one element in the middle is never copied.
float* upload(const std::vector<float>& host, size_t hole = 0) {
    float* device = nullptr;
    cudaMalloc(&device, host.size() * sizeof(float));
    const size_t rest = hole == 0 ? 0 : hole + 1;
    cudaMemcpy(device, host.data(), hole * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(device + rest, &host[rest], (host.size() - rest) * sizeof(float),
               cudaMemcpyHostToDevice);
    return device;
}

int main(int /*argc*/, char** argv) {
    const std::string kernel = argv[1];
    int number = 0;
    while (fault_names.at(number) != argv[2]) ++number;
    const auto fault = static_cast<Fault>(number);
    const int m = std::atoi(argv[3]);
    const int n = std::atoi(argv[4]);
    const int k = std::atoi(argv[5]);
    const Sizes sizes{m, n, k, fault == Fault::stride ? k - 1 : k, fault == Fault::tail ? 3 : 0};

    const std::vector<float> a = random_numbers(m * k);
    const std::vector<float> b = random_numbers(k * n);
    float* d_a = upload(a, fault == Fault::hole ? m / 3 * k + k / 2 : 0);
    float* d_b = upload(b);
    float* d_bias = upload(random_numbers(n));
    float* c = nullptr;
    cudaMallocManaged(&c, sizeof(float) * m * n);
    if (kernel == "layer") std::memset(c, 0, sizeof(float) * m * n);

    const dim3 block(tile, tile);
    const dim3 grid((n + tile - 1) / tile - (fault == Fault::small_grid ? 1 : 0),
                    (m + tile - 1) / tile);
    for (int repeat = 0; repeat < 2; ++repeat) {
        if (kernel == "naive") naive<<<grid, block>>>(d_a, d_b, c, sizes);
        if (kernel == "tiled") tiled<<<grid, block>>>(d_a, d_b, c, sizes, fault);
        if (kernel == "layer") layer<<<grid, block>>>(d_a, d_b, d_bias, c, sizes);
        if (kernel == "rows") row_per_thread<<<(m + 127) / 128, 128>>>(d_a, d_b, c, sizes);
    }
    if (fault == Fault::early_read) std::printf("%g\n", c[m / 3 * n + n * 2 / 3]);
    cudaDeviceSynchronize();

    unsigned hash = 0;
    for (int cell = 0; cell < m * n; ++cell)
        hash = hash * 31 + __builtin_bit_cast(unsigned, c[cell] + 0);
    int different = 0;
    for (int cell = 0; cell < m * n; cell += n + 7) {
        float sum = 0;
        for (int i = 0; i < k; ++i) sum += a[cell / n * k + i] * b[i * n + cell % n];
        different += sum != c[cell] ? 1 : 0;
    }
    std::printf("hash %u, %d differ\n", hash, different);
    for (float* buffer : {d_a, d_b, d_bias, c}) cudaFree(buffer);
}
