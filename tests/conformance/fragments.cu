// WMMA: which lane holds which element, every bit of the sums, and what addresses the card takes.
#include <mma.h>

#include <cmath>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "scenario.hpp"

using namespace nvcuda::wmma;
using bfloat16 = __nv_bfloat16;
using precision::tf32;

// What lies in memory for a fragment of T.
template <typename T>
using Stored = std::conditional_t<std::is_same_v<T, tf32>, float, T>;

template <typename T>
T* managed(std::size_t count) {
    T* buffer = nullptr;
    cudaMallocManaged(&buffer, count * sizeof(T));
    std::memset(static_cast<void*>(buffer), 0, count * sizeof(T));
    return buffer;
}

// FNV-1a. It stands in for more numbers than anyone would read.
unsigned digest(const void* data, std::size_t bytes) {
    unsigned hash = 2166136261;
    for (std::size_t i = 0; i < bytes; ++i)
        hash = (hash ^ static_cast<const unsigned char*>(data)[i]) * 16777619;
    return hash;
}

template <typename Use, int m, int n, int k, typename T, typename Layout>
struct Kind {
    static constexpr bool is_sums = std::is_same_v<Use, accumulator>;
    static constexpr bool by_rows = std::is_same_v<Layout, row_major>;
    static constexpr layout_t order = by_rows ? mem_row_major : mem_col_major;
    using Fragment = fragment<Use, m, n, k, T, std::conditional_t<is_sums, void, Layout>>;
    using Element = Stored<T>;

    static __device__ void load(Fragment& part, const Element* from, unsigned step) {
        if constexpr (is_sums) {
            load_matrix_sync(part, from, step, order);
        } else {
            load_matrix_sync(part, from, step);
        }
    }
};

template <typename K>
__global__ void load_and_list(const typename K::Element* matrix, unsigned step, int* held) {
    typename K::Fragment part;
    K::load(part, matrix, step);
    for (int i = 0; i < part.num_elements; ++i)
        held[threadIdx.x * part.num_elements + i] = static_cast<int>(static_cast<float>(part.x[i]));
}

// Loads a matrix of its own row numbers, and one of its column numbers.
template <typename K>
void show_layout(const char* use, const char* label) {
    using T = typename K::Element;
    constexpr int count = K::Fragment::num_elements;
    T* matrix = managed<T>(32 * 32);
    int* held = managed<int>(2 * 32 * count);
    for (int columns = 0; columns < 2; ++columns) {
        for (int i = 0; i < 32 * 32; ++i)
            matrix[i] =
                static_cast<T>(static_cast<float>(K::by_rows == (columns == 1) ? i % 32 : i / 32));
        load_and_list<K><<<1, 32>>>(matrix, 32, held + columns * 32 * count);
        cudaDeviceSynchronize();
    }
    std::printf("%s %s by %s: all lanes %08x, lane 9", label, use, K::by_rows ? "rows" : "columns",
                digest(held, sizeof(int) * 2 * 32 * count));
    for (int i = 9 * count; i < 10 * count; ++i)
        std::printf(" %d,%d", held[i], held[32 * count + i]);
    std::printf("\n");
}

template <int m, int n, int k, typename T, typename Sum>
void show_layouts(const char* label) {
    show_layout<Kind<matrix_a, m, n, k, T, row_major>>("a", label);
    show_layout<Kind<matrix_a, m, n, k, T, col_major>>("a", label);
    show_layout<Kind<matrix_b, m, n, k, T, row_major>>("b", label);
    show_layout<Kind<matrix_b, m, n, k, T, col_major>>("b", label);
    show_layout<Kind<accumulator, m, n, k, Sum, row_major>>("sums", label);
    show_layout<Kind<accumulator, m, n, k, Sum, col_major>>("sums", label);
}

#define LAYOUTS(...) show_layouts<__VA_ARGS__>(#__VA_ARGS__)

void layouts() {
    LAYOUTS(16, 16, 16, half, half);
    LAYOUTS(32, 8, 16, half, half);
    LAYOUTS(8, 32, 16, half, half);
    LAYOUTS(16, 16, 16, bfloat16, float);
    LAYOUTS(32, 8, 16, bfloat16, float);
    LAYOUTS(8, 32, 16, bfloat16, float);
    LAYOUTS(16, 16, 16, signed char, int);
    LAYOUTS(32, 8, 16, unsigned char, int);
    LAYOUTS(8, 32, 16, signed char, int);
    LAYOUTS(16, 16, 8, tf32, float);
    LAYOUTS(8, 8, 4, double, double);
}

// The numbers that a trial multiplies.
enum class Data { near_one, far_apart, tiny, huge, with_specials };
constexpr int kinds_of_data = 5;
constexpr int trials = 8;  // Of each kind.

std::uint64_t random_bits() {
    static std::uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state >> 32;
}

// Any sign and fraction, and an exponent that suits the data. An int is near the end of its range.
template <typename T>
T random_number(Data data, bool is_sum) {
    std::uint64_t bits = random_bits() << 32;
    bits |= random_bits();
    if constexpr (std::is_same_v<T, int>) {
        bits = 0x80000000 + bits % 0x40000 - 0x20000;
    } else if constexpr (sizeof(T) > 1) {
        constexpr int exponent_bits = std::is_same_v<T, half> ? 5 : sizeof(T) == 8 ? 11 : 8;
        constexpr int fraction_bits = 8 * sizeof(T) - 1 - exponent_bits;
        constexpr std::uint64_t top = (1 << exponent_bits) - 1;
        const std::uint64_t step = random_bits() % 4;
        std::uint64_t exponent = top / 2 - step;
        if (data == Data::far_apart) exponent = top / 2 - 15 + random_bits() % 22;
        if (data == Data::tiny) exponent = is_sum || top == 31 ? step : top / 4 - 3 * step;
        if (data == Data::huge) exponent = is_sum ? top - 1 - step : top * 3 / 4 - step;
        if (data == Data::with_specials && random_bits() % 3 == 0) {
            exponent = random_bits() % 32 == 0 ? top : 0;
            if (step != 0) bits = bits >> fraction_bits << fraction_bits;
        }
        bits = (bits & ~(top << fraction_bits)) | exponent << fraction_bits;
    }
    T number;
    std::memcpy(static_cast<void*>(&number), &bits, sizeof number);
    return number;
}

template <typename T>
T* random_tiles(int elements, bool is_sum) {
    T* tiles = managed<T>(kinds_of_data * trials * elements);
    for (int i = 0; i < kinds_of_data * trials * elements; ++i)
        tiles[i] = random_number<T>(static_cast<Data>(i / elements / trials), is_sum);
    return tiles;
}

template <int m, int n, int k, typename T, typename C, typename D, bool saturate>
__global__ void multiply(const Stored<T>* a, const Stored<T>* b, const C* c, D* d) {
    fragment<matrix_a, m, n, k, T, row_major> left;
    fragment<matrix_b, m, n, k, T, col_major> right;
    fragment<accumulator, m, n, k, C> before;
    fragment<accumulator, m, n, k, D> after;
    load_matrix_sync(left, a + blockIdx.x * m * k, k);
    load_matrix_sync(right, b + blockIdx.x * n * k, k);
    load_matrix_sync(before, c + blockIdx.x * m * n, n, mem_row_major);
    if constexpr (saturate) {
        mma_sync(after, left, right, before, true);
    } else {
        mma_sync(after, left, right, before);
    }
    store_matrix_sync(d + blockIdx.x * m * n, after, m, mem_col_major);
}

template <int m, int n, int k, typename T, typename C, typename D = C, bool saturate = false>
void show_sums(const char* label) {
    const auto* a = random_tiles<Stored<T>>(m * k, false);
    const auto* b = random_tiles<Stored<T>>(k * n, false);
    const C* c = random_tiles<C>(m * n, true);
    D* d = managed<D>(kinds_of_data * trials * m * n);
    multiply<m, n, k, T, C, D, saturate><<<kinds_of_data * trials, 32>>>(a, b, c, d);
    cudaDeviceSynchronize();
    // The card has one NaN, and the simulator passes on whichever it is given.
    for (int i = 0; i < kinds_of_data * trials * m * n; ++i) {
        if constexpr (std::is_same_v<D, float>) {
            if (std::isnan(d[i])) d[i] = NAN;
        }
    }
    std::printf("%s:", label);
    for (int data = 0; data < kinds_of_data; ++data)
        std::printf(" %08x", digest(d + data * trials * m * n, sizeof(D) * trials * m * n));
    std::printf("\n");
}

#define SUMS(...) show_sums<__VA_ARGS__>(#__VA_ARGS__)

void sums() {
    SUMS(16, 16, 16, half, float);
    SUMS(16, 16, 16, half, half);
    SUMS(16, 16, 16, half, half, float);
    SUMS(16, 16, 16, half, float, half);
    SUMS(32, 8, 16, half, float);
    SUMS(8, 32, 16, half, half);
    SUMS(16, 16, 16, bfloat16, float);
    SUMS(8, 32, 16, bfloat16, float);
    SUMS(16, 16, 8, tf32, float);
    SUMS(16, 16, 16, signed char, int);
    SUMS(8, 32, 16, signed char, int, int, true);
    SUMS(32, 8, 16, unsigned char, int);
    SUMS(8, 8, 4, double, double);
}

__global__ void round_to_tf32(unsigned* bits) {
    bits[threadIdx.x] = __float_as_uint(__float_to_tf32(__uint_as_float(bits[threadIdx.x])));
    fragment<matrix_a, 16, 16, 8, tf32, row_major> part;
    fill_fragment(part, 1.0007F);
    if (threadIdx.x == 0) bits[0] = __float_as_uint(part.x[0]);
}

void tf32_rounding() {
    const std::vector<unsigned> given{0,          0x3F800FFF, 0x3F801000, 0xBF803000, 0x00001000,
                                      0x7F7FFFFF, 0x7F800000, 0x7FC00000, 0xFF800001, 0x7FFFFFFF};
    auto* bits = managed<unsigned>(32);
    std::memcpy(bits, given.data(), given.size() * sizeof(unsigned));
    round_to_tf32<<<1, 32>>>(bits);
    cudaDeviceSynchronize();
    for (std::size_t i = 0; i < given.size(); ++i) std::printf("%08x\n", bits[i]);
}

constexpr int room = 2048;

template <typename K, bool through_shared>
__global__ void load_at(const typename K::Element* matrix, int first, unsigned step, int* held) {
    __shared__ __align__(128) typename K::Element tile[room];
    for (unsigned i = threadIdx.x; i < room; i += 32) tile[i] = matrix[i];
    __syncwarp();
    typename K::Fragment part;
    K::load(part, (through_shared ? tile : matrix) + first, step);
    // With an element unused, the compiler could make a narrower load.
    for (int i = 0; i < part.num_elements; ++i)
        held[i * 32 + threadIdx.x] = static_cast<int>(static_cast<float>(part.x[i]));
}

// Shifts a fragment's start, or lengthens its lines, by fewer and fewer bytes until it faults.
template <typename K, bool through_shared, bool lengthen>
void misalign() {
    using T = typename K::Element;
    T* matrix = managed<T>(room);
    int* held = managed<int>(16 * 32);
    for (int i = 0; i < room; ++i) matrix[i] = static_cast<T>(static_cast<float>(i % 127));
    for (int extra = 16 / sizeof(T); extra > 0; extra /= 2) {
        load_at<K, through_shared>
            <<<1, 32>>>(matrix, lengthen ? 0 : extra, lengthen ? 32 + extra : 32, held);
        const cudaError_t status = cudaDeviceSynchronize();
        std::printf("%zu bytes: %s", extra * sizeof(T), cudaGetErrorName(status));
        if (status == cudaSuccess)
            std::printf(", lanes 5 and 14 begin with %d and %d", held[5], held[14]);
        std::printf("\n");
        if (status != cudaSuccess) return;
    }
}

template <typename Use, typename T>
using Square = Kind<Use, 16, 16, 16, T, row_major>;

#define SWEEP(name, ...) (Scenario{name, misalign<__VA_ARGS__>})
#define MISALIGN(name, ...)                                               \
    SWEEP("start_of_global_" name, Square<__VA_ARGS__>, false, false),    \
        SWEEP("lines_of_global_" name, Square<__VA_ARGS__>, false, true), \
        SWEEP("start_of_shared_" name, Square<__VA_ARGS__>, true, false), \
        SWEEP("lines_of_shared_" name, Square<__VA_ARGS__>, true, true)

int main(int argc, char** argv) {
    return run_scenario(
        argc, argv,
        {SCENARIO(layouts), SCENARIO(sums), SCENARIO(tf32_rounding),
         MISALIGN("half_a", matrix_a, half), MISALIGN("half_b", matrix_b, half),
         MISALIGN("bfloat16_a", matrix_a, bfloat16), MISALIGN("byte_a", matrix_a, signed char),
         MISALIGN("byte_b", matrix_b, signed char), MISALIGN("float_sums", accumulator, float)});
}
