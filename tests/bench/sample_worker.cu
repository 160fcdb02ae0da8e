// A worker for the timer's tests, on the simulator. Its kernel goes wrong for certain values of k.
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdlib>

#include "harness/timer/device.hpp"
#include "harness/timer/timer.hpp"

template <typename T>
__global__ void matmul(const T* a, const T* b, T* c, int n, int k) {
    double sum = 0;
    for (int i = 0; i < k; ++i)
        sum += double(a[blockIdx.x * k + i]) * double(b[i * n + threadIdx.x]);
    c[blockIdx.x * n + threadIdx.x] = sum;
}

template <typename T>
int launch(const T* a, const T* b, T* c, int m, int n, int k) {
    static int launches = 0;
    if (k == 13) --m;
    if (k == 14 && launches++ > 0) return cudaSuccess;
    if (k == 15) n = 2000;
    matmul<<<m, n>>>(a, b, c, n, k);
    return cudaGetLastError();
}

extern "C" int clinic_launch(const char* type, const void* a, const void* b, void* c, int m, int n,
                             int k) {
    if (type[0] == 'f') return launch((const float*)a, (const float*)b, (float*)c, m, n, k);
    if (type[0] == 'h') return launch((const half*)a, (const half*)b, (half*)c, m, n, k);
    return launch((const double*)a, (const double*)b, (double*)c, m, n, k);
}

// A cache small enough to sweep on a CPU, and a CUDA version that chooses which cuBLAS is sought.
clinic::bench::Card clinic::bench::describe_card() {
    Card card;
    card.name = "a \"test\" card";
    card.cache_bytes = 256;
    card.runtime_version = getenv("WITHOUT_CUBLAS") != nullptr ? 98000 : 99000;
    return card;
}

int main(int argc, char** argv) {
    return clinic_time_worker(argc, argv);
}
