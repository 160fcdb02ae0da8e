// What the Hopper lessons share: tensor maps for any matrix of halves, and the way back to c.
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstddef>

constexpr int CHUNK = 8;   // halves in 16 bytes
constexpr int STRIP = 64;  // halves in 128 bytes: the widest box that TMA swizzles

__host__ __device__ constexpr int ceil_div(int x, int y) {
    return (x - 1) / y + 1;
}

// A matrix may have more cells than an int can count.
__host__ __device__ inline size_t offset(int row, int col, int cols) {
    return static_cast<size_t>(row) * cols + col;
}

inline bool rows_are_aligned(const __half* matrix, int cols) {
    return reinterpret_cast<size_t>(matrix) % 16 == 0 && cols % CHUNK == 0;
}

// Device memory that is kept from one launch to the next, since allocating takes longer than many
// a product. So only one stream may use it at a time.
class Scratch {
public:
    ~Scratch() { cudaFree(memory_); }

    // Null if there is no room.
    template <typename T>
    T* get(size_t count) {
        if (count * sizeof(T) > bytes_) {
            cudaFree(memory_);
            memory_ = nullptr;
            bytes_ = cudaMalloc(&memory_, count * sizeof(T)) == cudaSuccess ? count * sizeof(T) : 0;
        }
        return static_cast<T*>(memory_);
    }

private:
    void* memory_ = nullptr;
    size_t bytes_ = 0;
};

// Each thread gathers one chunk of a row, and stores it at once.
__global__ static void pad_rows(__half* to, int pitch, const __half* from, int rows, int cols) {
    const size_t first = (blockIdx.x * size_t{blockDim.x} + threadIdx.x) * CHUNK;
    const int row = first / pitch, col = first % pitch;
    if (row >= rows) return;
    alignas(16) __half chunk[CHUNK];
#pragma unroll
    for (int j = 0; j < CHUNK; ++j)
        chunk[j] = col + j < cols ? from[offset(row, col + j, cols)] : __half(0.0f);
    *reinterpret_cast<uint4*>(&to[first]) = *reinterpret_cast<const uint4*>(chunk);
}

// Describes a matrix to TMA, which will move it in swizzled boxes of box_rows x STRIP halves.
inline cudaError_t encode_map(CUtensorMap& map, const __half* matrix, int rows, int cols, int pitch,
                              int box_rows) {
    // The function is the driver's. Asking the runtime for it saves linking with -lcuda.
    static void* function = nullptr;
    if (function == nullptr) {
        const cudaError_t status = cudaGetDriverEntryPointByVersion(
            "cuTensorMapEncodeTiled", &function, 12000, cudaEnableDefault);
        if (status != cudaSuccess) return status;
    }
    // The dimension whose elements are neighbours comes first.
    const cuuint64_t sizes[] = {cuuint64_t(cols), cuuint64_t(rows)};
    const cuuint64_t row_bytes[] = {pitch * sizeof(__half)};
    const cuuint32_t box[] = {STRIP, cuuint32_t(box_rows)};
    const cuuint32_t steps[] = {1, 1};
    const CUresult result = reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(function)(
        &map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, const_cast<__half*>(matrix), sizes, row_bytes,
        box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
        CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    return result == CUDA_SUCCESS ? cudaSuccess : cudaErrorInvalidValue;
}

// TMA needs rows that start at multiples of 16 bytes. If these do not, it gets a padded copy.
inline cudaError_t map_input(CUtensorMap& map, const __half* matrix, int rows, int cols,
                             int box_rows, Scratch& scratch) {
    if (rows_are_aligned(matrix, cols)) return encode_map(map, matrix, rows, cols, cols, box_rows);
    const int pitch = ceil_div(cols, STRIP) * STRIP;
    const size_t halves = offset(rows, 0, pitch);
    __half* padded = scratch.get<__half>(halves);
    if (padded == nullptr) return cudaGetLastError();
    pad_rows<<<(halves / CHUNK + 255) / 256, 256>>>(padded, pitch, matrix, rows, cols);
    return encode_map(map, padded, rows, cols, pitch, box_rows);
}

#define TRY(call) \
    if (const cudaError_t status = (call); status != cudaSuccess) return status

// Of 16 x 8 sums, a lane has a pair in row lane / 4, and the pair 8 rows below. This rounds them
// to halves, and stores those that lie inside c.
__device__ inline void store_sums(__half* c, int m, int n, int row, int col, const float sums[4]) {
    const unsigned lane = threadIdx.x % 32;
    const int x = col + lane % 4 * 2;
#pragma unroll
    for (int i = 0; i < 4; i += 2) {
        const int y = row + lane / 4 + i * 4;
        if (y >= m || x >= n) continue;
        __half* to = &c[offset(y, x, n)];
        if (x + 1 < n && reinterpret_cast<size_t>(to) % 4 == 0) {
            *reinterpret_cast<__half2*>(to) = __floats2half2_rn(sums[i], sums[i + 1]);
        } else {
            to[0] = __float2half(sums[i]);
            if (x + 1 < n) to[1] = __float2half(sums[i + 1]);
        }
    }
}
