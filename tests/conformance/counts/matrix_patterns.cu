// Launches of one warp each, whose passes over the banks a profiler can count: ldmatrix, stmatrix,
// cp.async and accesses of two bytes. It prints a line for each launch.
#include <cstdint>
#include <cstdio>

// Lane t uses row t / group % rows, and in it the piece t / group / rows; or with `across`, the
// other way round. A swizzle takes the row's number, shifted right, into the piece's by XOR.
struct Pattern {
    int row_bytes = 128;
    int rows = 16;
    int swizzle = 0;
    int shift = 0;
    int group = 1;
    int across = 0;
};

constexpr int tile_bytes = 16384;

__device__ unsigned offset(const Pattern& pattern, int piece_bytes) {
    const int t = static_cast<int>(threadIdx.x) / pattern.group;
    const int row = pattern.across != 0 ? t / pattern.across : t % pattern.rows;
    const int piece = pattern.across != 0 ? t % pattern.across : t / pattern.rows;
    return row * pattern.row_bytes +
           (piece ^ (row >> pattern.shift & pattern.swizzle)) * piece_bytes;
}

// Each kernel has one instruction that uses shared memory. What it loads is never used.
#define KERNEL(name, piece_bytes, text)                                                     \
    __global__ void name(const uint4* in, unsigned* out, Pattern pattern) {                 \
        __shared__ __align__(128) char tile[tile_bytes];                                    \
        const auto base = static_cast<unsigned>(__cvta_generic_to_shared(tile));            \
        unsigned r[4] = {};                                                                 \
        asm volatile("" text                                                                \
                     : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3])                       \
                     : "r"(base + offset(pattern, piece_bytes)),                            \
                       "l"(reinterpret_cast<const char*>(in) + threadIdx.x * (piece_bytes)) \
                     : "memory");                                                           \
        if (out != nullptr) *out = r[0] + r[1] + r[2] + r[3];                               \
    }

KERNEL(load_x1, 16, "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%4];")
KERNEL(load_x2, 16, "ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%4];")
KERNEL(load_x4, 16, "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];")
KERNEL(load_trans, 16, "ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];")
KERNEL(store_x2, 16, "stmatrix.sync.aligned.m8n8.x2.shared.b16 [%4], {%0, %1};")
KERNEL(store_x4, 16, "stmatrix.sync.aligned.m8n8.x4.shared.b16 [%4], {%0, %1, %2, %3};")
KERNEL(store_trans, 16, "stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%4], {%0, %1, %2, %3};")
KERNEL(copy_cg, 16, "cp.async.cg.shared.global [%4], [%5], 16; cp.async.wait_all;")
KERNEL(copy_ca, 16, "cp.async.ca.shared.global [%4], [%5], 16; cp.async.wait_all;")
KERNEL(copy_8, 8, "cp.async.ca.shared.global [%4], [%5], 8; cp.async.wait_all;")
KERNEL(copy_4, 4, "cp.async.ca.shared.global [%4], [%5], 4; cp.async.wait_all;")
KERNEL(load_2, 2, "ld.volatile.shared.u16 %0, [%4];")
KERNEL(store_2, 2, "st.shared.u16 [%4], %0;")

using Kernel = void (*)(const uint4*, unsigned*, Pattern);

void measure(const char* instruction, Kernel kernel, const char* label, Pattern pattern) {
    uint4* in = nullptr;
    cudaMalloc(&in, 32 * sizeof(uint4));
    cudaMemset(in, 0, 32 * sizeof(uint4));
    kernel<<<1, 32>>>(in, nullptr, pattern);
    cudaFree(in);
    std::printf("%s, %s\n", instruction, label);
}

void down_the_rows(const char* instruction, Kernel kernel) {
    measure(instruction, kernel, "rows of 32 bytes", {32});
    measure(instruction, kernel, "rows of 128 bytes", {128});
    measure(instruction, kernel, "padded by 16 bytes", {144});
    measure(instruction, kernel, "swizzled", {128, 16, 7});
}

void along_the_rows(const char* instruction, Kernel kernel) {
    measure(instruction, kernel, "in order", {0, 0, 0, 0, 1, 32});
    measure(instruction, kernel, "8 to a row, swizzled", {128, 0, 7, 0, 1, 8});
    measure(instruction, kernel, "4 to a row of 80 bytes", {80, 0, 0, 0, 1, 4});
    measure(instruction, kernel, "2 to a row of 128 bytes", {128, 0, 0, 0, 1, 2});
    measure(instruction, kernel, "a row of 128 bytes each", {128, 32});
}

int main() {
    down_the_rows("ldmatrix.x1", load_x1);
    down_the_rows("ldmatrix.x2", load_x2);
    down_the_rows("ldmatrix.x4", load_x4);
    down_the_rows("ldmatrix.x4.trans", load_trans);
    measure("ldmatrix.x4", load_x4, "rows of 64 bytes", {64});
    measure("ldmatrix.x4", load_x4, "rows of 64 bytes, swizzled", {64, 16, 3, 1});
    measure("ldmatrix.x4", load_x4, "half a swizzle", {128, 16, 3});
    measure("ldmatrix.x4", load_x4, "padded by 32 bytes", {160});
    measure("ldmatrix.x4", load_x4, "one row for all", {128, 16, 0, 0, 32});
    measure("ldmatrix.x4", load_x4, "rows in pairs", {16, 16, 0, 0, 2});
    measure("ldmatrix.x4", load_x4, "rows of 128 bytes in pairs", {128, 16, 0, 0, 2});
    measure("stmatrix.x2", store_x2, "rows of 64 bytes", {64});
    down_the_rows("stmatrix.x4", store_x4);
    down_the_rows("stmatrix.x4.trans", store_trans);
    // With padded rows, this form takes more passes than its banks explain.
    measure("cp.async.cg", copy_cg, "in order", {0, 0, 0, 0, 1, 32});
    measure("cp.async.cg", copy_cg, "8 to a row, swizzled", {128, 0, 7, 0, 1, 8});
    measure("cp.async.cg", copy_cg, "4 to a row, swizzled", {64, 0, 3, 1, 1, 4});
    measure("cp.async.cg", copy_cg, "2 to a row of 128 bytes", {128, 0, 0, 0, 1, 2});
    measure("cp.async.cg", copy_cg, "a row of 128 bytes each", {128, 32});
    along_the_rows("cp.async.ca", copy_ca);
    along_the_rows("cp.async of 8", copy_8);
    along_the_rows("cp.async of 4", copy_4);
    along_the_rows("load of 2", load_2);
    along_the_rows("store of 2", store_2);
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
