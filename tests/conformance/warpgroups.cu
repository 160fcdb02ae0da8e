// Where wgmma finds each element of A and B, where it leaves each sum, and how it adds.
#include <cuda_fp16.h>

#include <cstdint>
#include <vector>

#include "scenario.hpp"

constexpr int threads = 128;
constexpr int tile_words = 8192;
constexpr int sum_words = 36;  // For each thread, at most.

/// All that one wgmma works on. The descriptors count from the start of the tile.
struct Operands {
    std::uint32_t tile[tile_words];
    std::uint32_t a[threads][4];
    std::uint32_t sums[threads][sum_words];
};

#define SUMS_6(i)                                                                       \
    "+r"(d[i]), "+r"(d[(i) + 1]), "+r"(d[(i) + 2]), "+r"(d[(i) + 3]), "+r"(d[(i) + 4]), \
        "+r"(d[(i) + 5])
#define N24_HALVES "{%0, %1, %2, %3, %4, %5}"
#define N24 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11}"
#define N72                                                                                       \
    "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, " \
    "%20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35}"
#define SHARED ", %36, %37, p"
#define REGISTERS ", {%38, %39, %40, %41}, %37, p"

/// Defines a kernel that makes one wgmma.
#define KERNEL(name, instruction)                                                               \
    __global__ void name(Operands* all, std::uint64_t of_a, std::uint64_t of_b, int keep) {     \
        __shared__ alignas(1024) std::uint32_t tile[tile_words];                                \
        for (int i = threadIdx.x; i < tile_words; i += threads) tile[i] = all->tile[i];         \
        asm volatile("fence.proxy.async;" ::: "memory");                                        \
        __syncthreads();                                                                        \
        const std::uint64_t start = __cvta_generic_to_shared(tile) % (1 << 18) / 16;            \
        const std::uint32_t* a = all->a[threadIdx.x];                                           \
        std::uint32_t d[sum_words];                                                             \
        for (int i = 0; i < sum_words; ++i) d[i] = all->sums[threadIdx.x][i];                   \
        asm volatile(                                                                           \
            "{ .reg .pred p; setp.ne.b32 p, %42, 0; wgmma.fence.sync.aligned; "                 \
            "wgmma.mma_async.sync.aligned." instruction                                         \
            "; wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0; }"             \
            : SUMS_6(0), SUMS_6(6), SUMS_6(12), SUMS_6(18), SUMS_6(24), SUMS_6(30)              \
            : "l"(of_a + start), "l"(of_b + start), "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), \
              "r"(keep)                                                                         \
            : "memory");                                                                        \
        for (int i = 0; i < sum_words; ++i) all->sums[threadIdx.x][i] = d[i];                   \
    }

KERNEL(b_along_k, "m64n72k16.f32.f16.f16 " N72 REGISTERS ", 1, 1, 0")
KERNEL(b_along_n, "m64n72k16.f32.f16.f16 " N72 REGISTERS ", 1, 1, 1")
KERNEL(a_along_k, "m64n24k16.f32.f16.f16 " N24 SHARED ", 1, 1, 0, 0")
KERNEL(a_along_m, "m64n24k16.f32.f16.f16 " N24 SHARED ", 1, 1, 1, 0")
KERNEL(half_sums, "m64n24k16.f16.f16.f16 " N24_HALVES SHARED ", 1, -1, 0, 1")
KERNEL(bfloats, "m64n24k16.f32.bf16.bf16 " N24 REGISTERS ", -1, 1, 0")
KERNEL(tf32_shared, "m64n24k8.f32.tf32.tf32 " N24 SHARED ", -1, -1")
KERNEL(tf32_registers, "m64n24k8.f32.tf32.tf32 " N24 REGISTERS ", 1, 1")
KERNEL(bytes_shared, "m64n24k32.s32.s8.s8 " N24 SHARED)
KERNEL(bytes_registers, "m64n24k32.s32.u8.s8.satfinite " N24 REGISTERS)

using Kernel = void (*)(Operands*, std::uint64_t, std::uint64_t, int);

Operands host;

void run(Kernel kernel, std::uint64_t of_a, std::uint64_t of_b, int keep) {
    static Operands* device = device_zeros<Operands>(1);
    cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
    kernel<<<1, threads>>>(device, of_a, of_b, keep);
    const cudaError_t status = cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
    if (status != cudaSuccess) std::printf("%s\n", cudaGetErrorName(status));
}

std::uint64_t descriptor(std::uint64_t start, std::uint64_t leading, std::uint64_t stride,
                         std::uint64_t swizzle, std::uint64_t base_offset = 0) {
    return start / 16 | leading / 16 << 16 | stride / 16 << 32 | base_offset << 49 | swizzle << 62;
}

void set_half(std::uint32_t* words, int index, int value) {
    const unsigned short bits = __half_as_ushort(__float2half(static_cast<float>(value)));
    std::memcpy(reinterpret_cast<char*>(words) + 2 * index, &bits, 2);
}

int sum_at(int row, int col) {
    float sum = 0;
    const int thread = row / 16 * 32 + row % 8 * 4 + col % 8 / 2;
    std::memcpy(&sum, &host.sums[thread][col / 8 * 4 + row % 16 / 8 * 2 + col % 2], 4);
    return static_cast<int>(sum);
}

/// Multiplies by the identity, so the sums say from which bytes of the tile each element came.
void print_places(Kernel kernel, bool of_a, std::uint64_t described) {
    constexpr int identity = 31744;  // Where B is, when it is the identity.
    const int lines = of_a ? 64 : 72;
    std::vector<int> places(lines * 16);
    for (const bool chunks : {true, false}) {
        host = {};
        for (int i = 0; i < identity / 2; ++i) set_half(host.tile, i, chunks ? i / 8 : i % 8);
        for (int k = 0; k < 16; ++k) {
            set_half(host.tile, identity / 2 + k / 8 * 192 + k % 8 * 9, 1);
            set_half(host.a[k % 8 * 4 + k % 8 / 2], k / 8 * 6 + k % 2, 1);
        }
        run(kernel, described, of_a ? descriptor(identity, 128, 256, 0) : described, 0);
        for (int i = 0; i < lines * 16; ++i)
            places[i] +=
                (of_a ? sum_at(i / 16, i % 16) : sum_at(i % 16, i / 16)) * (chunks ? 16 : 2);
    }
    std::uint32_t hash = 0;
    for (const int place : places) hash = hash * 31 + place;
    std::printf("%016llx %08x  k:", static_cast<unsigned long long>(described), hash);
    for (const int k : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}) std::printf(" %d", places[k]);
    std::printf("  %c:", of_a ? 'm' : 'n');
    for (const int line : {1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 32, lines - 8})
        std::printf(" %d", places[line * 16]);
    std::printf("\n");
}

void print_layouts(Kernel kernel, bool of_a) {
    for (const int swizzle : {0, 1, 2, 3}) {
        print_places(kernel, of_a, descriptor(0, 5120, 2048, swizzle));
        print_places(kernel, of_a, descriptor(32, 1024, 3072, swizzle));
        print_places(kernel, of_a, descriptor(384, 1152, 2176, swizzle));
        print_places(kernel, of_a, descriptor(384, 1024, 2048, swizzle, 3));
        print_places(kernel, of_a, descriptor(112, 1040, 2080, swizzle, 5));
    }
}

void layouts() {
    for (const Kernel kernel : {b_along_k, b_along_n}) print_layouts(kernel, false);
    for (const Kernel kernel : {a_along_k, a_along_m}) print_layouts(kernel, true);
}

std::uint32_t random_word() {
    static std::uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return static_cast<std::uint32_t>(state >> 32);
}

/// The bits that a type's random words keep, and those that are set in all: sizes near 1.
struct Bits {
    std::uint32_t kept;
    std::uint32_t set;
};

void print_sums(const char* name, Kernel kernel, Bits factors, Bits sums) {
    for (const int keep : {1, 0}) {
        for (std::uint32_t& word : host.tile) word = (random_word() & factors.kept) | factors.set;
        for (int thread = 0; thread < threads; ++thread) {
            for (auto& word : host.a[thread]) word = (random_word() & factors.kept) | factors.set;
            for (auto& word : host.sums[thread]) word = (random_word() & sums.kept) | sums.set;
        }
        run(kernel, descriptor(0, 1024, 1024, 1), descriptor(16384, 1024, 512, 2), keep);
        std::uint32_t hash = 0;
        for (const auto& own : host.sums) {
            for (const std::uint32_t word : own) hash = hash * 31 + word;
        }
        std::printf("%s, keep %d: %08x ", name, keep, hash);
        for (const int thread : {0, 37, 127})
            std::printf(" %08x %08x", host.sums[thread][0], host.sums[thread][5]);
        std::printf("\n");
    }
}

#define SUMS(kernel, ...) print_sums(#kernel, kernel, __VA_ARGS__)

void arithmetic() {
    constexpr Bits halves{0x8FFF8FFF, 0x30003000};
    constexpr Bits floats{0x83FFFFFF, 0x3C000000};
    constexpr Bits any{0xFFFFFFFF, 0};
    SUMS(b_along_k, halves, floats);
    SUMS(b_along_n, halves, floats);
    SUMS(a_along_k, halves, floats);
    SUMS(a_along_m, halves, floats);
    SUMS(half_sums, halves, halves);
    SUMS(bfloats, {0x83FF83FF, 0x3C003C00}, floats);
    SUMS(tf32_shared, floats, floats);
    SUMS(tf32_registers, floats, floats);
    SUMS(bytes_shared, any, {0xFFFF, 0x7FFF0000});
    SUMS(bytes_registers, any, {0xFFFF, 0x7FFF0000});
}

int main(int argc, char** argv) {
    return run_scenario(argc, argv, {SCENARIO(layouts), SCENARIO(arithmetic)});
}
