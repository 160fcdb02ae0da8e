// half and bfloat16: every function's bits on edge cases and random numbers, as a hash; and which
// expressions compile.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <type_traits>
#include <vector>

#include "scenario.hpp"

namespace {

// Zeros, subnormals, ones, ties, the largest numbers, infinities and NaNs, of both types.
constexpr unsigned short edges[] = {0,      0x8000, 1,      0x8001, 0x03FF, 0x0400, 0x0080, 0x3C00,
                                    0xBC00, 0x3C01, 0x3800, 0x3E00, 0x4100, 0x1000, 0x3F80, 0x3F81,
                                    0xBFC0, 0x3B80, 0x6800, 0x7BFF, 0xFBFF, 0x7C00, 0xFC00, 0x7E01,
                                    0x7F7F, 0x7F80, 0xFF80, 0x7FC1, 0xFFFF, 0x4F00, 0xCF00, 0x5F00};
constexpr int edge_count = 32, case_count = 2 * edge_count * edge_count, most_results = 64;

/// The operands of one case, as bits.
struct Case {
    unsigned short a, b, c;
    long long whole;
    float real;
};

std::vector<Case> make_cases() {
    std::vector<Case> cases(case_count);
    std::uint64_t state = 1;
    const auto next = [&] { return (state = state * 6364136223846793005 + 1) >> 16; };
    for (int i = 0; i < case_count; ++i) {
        Case& one = cases[i];
        const bool is_edge = i < edge_count * edge_count;
        one.a = is_edge ? edges[i % edge_count] : next();
        one.b = is_edge ? edges[i / edge_count] : one.a ^ (next() & 0x8FFF);
        one.c = is_edge ? edges[next() % edge_count] : next();
        // Ties, and numbers just beside them.
        const std::uint64_t digits = next() % 4096;
        one.whole = static_cast<long long>((digits << i % 53) + next() % 3 - 1);
        const unsigned bits = (unsigned{one.a} << (i % 2 ? 16 : 15) | (next() & 0xF000)) + i % 3;
        std::memcpy(&one.real, &bits, sizeof bits);
    }
    return cases;
}

template <typename T>
__device__ unsigned long long bits_of(T value) {
    unsigned long long bits = 0;
    memcpy(&bits, static_cast<const void*>(&value), sizeof value);
    return bits;
}

template <typename Kernel>
void print_hashes(Kernel kernel, std::initializer_list<const char*> names) {
    const std::vector<Case> cases = make_cases();
    Case* inputs = device_zeros<Case>(case_count);
    cudaMemcpy(inputs, cases.data(), case_count * sizeof(Case), cudaMemcpyHostToDevice);
    std::vector<unsigned long long> results(case_count * most_results);
    auto* outputs = device_zeros<unsigned long long>(results.size());
    kernel<<<case_count / 128, 128>>>(inputs, outputs);
    cudaMemcpy(results.data(), outputs, results.size() * 8, cudaMemcpyDeviceToHost);
    const unsigned long long* result = results.data();
    for (const char* name : names) {
        std::uint64_t hash = 0;
        for (int i = 0; i < case_count; ++i) hash = hash * 1099511628211 + *result++;
        std::printf("%s: %016llx\n", name, static_cast<unsigned long long>(hash));
    }
}

#define NAME(...) #__VA_ARGS__,
#define STORE(...) *result = bits_of(__VA_ARGS__), result += case_count;
/// A scenario that hashes each expression of a list.
#define HASHES(scenario, name, LIST)                                                   \
    __global__ void scenario##_kernel(const Case* cases, unsigned long long* result) { \
        const Case one = cases[blockIdx.x * blockDim.x + threadIdx.x];                 \
        result += blockIdx.x * blockDim.x + threadIdx.x;                               \
        const auto a = __ushort_as_##name(one.a), b = __ushort_as_##name(one.b);       \
        const auto c = __ushort_as_##name(one.c);                                      \
        const auto p = __halves2##name##2(a, b), q = make_##name##2(b, c);             \
        using T = std::remove_const_t<decltype(a)>;                                    \
        LIST(STORE, name)                                                              \
    }                                                                                  \
    void scenario() {                                                                  \
        print_hashes(scenario##_kernel, {LIST(NAME, name)});                           \
    }

// clang-format off
#define MODES(X, function, x) \
    X(function##_rn(x)) X(function##_rz(x)) X(function##_rd(x)) X(function##_ru(x))
#define CONVERSIONS(X, name)                                                                     \
    MODES(X, __float2##name, one.real) MODES(X, __int2##name, int(one.whole))                    \
    MODES(X, __ll2##name, one.whole) MODES(X, __ull2##name, one.whole)                           \
    MODES(X, __##name##2int, a) MODES(X, __##name##2ushort, a) MODES(X, __##name##2ll, a)        \
    X(__##name##2ull_rz(a)) X(__##name##2char_rz(a)) X(__##name##2float(a)) X(T(one.whole))      \
    X(__double2##name(one.real * (1 + 0x1p-40))) X(T(one.real)) X(int(a)) X(bool(a))             \
    X((unsigned char)a) X(half(a)) X(nv_bfloat16(a)) X(__##name##22float2(p))                    \
    X(__floats2##name##2_rn(one.real, 1)) X(__float2##name##2_rn(one.real)) X(__high2float(p))   \
    X(__low2##name(p)) X(__high2##name##2(p)) X(__lows2##name##2(p, q)) X(__lowhigh2highlow(p))  \
    X(__highs2##name##2(p, q)) X(__##name##2##name##2(a))
#define ARITHMETIC(X, name)                                                                      \
    X(a + b) X(a - b) X(a * b) X(a / b) X(-a) X(__habs(a)) X(__hfma(a, b, c))                    \
    X(__hfma(a, b, __hneg(__hmul_rn(a, b)))) X(__hadd_sat(a, b)) X(__hmul_sat(a, b))             \
    X(__hfma_sat(a, b, c)) X(__hfma_relu(a, b, c)) X(__hmin(a, b)) X(__hmax(a, b))               \
    X(__hmin_nan(a, b)) X(__hmax_nan(a, b)) X(p + q) X(p * q) X(p / q) X(-p)                     \
    X(__hfma2(p, q, p)) X(__hmax2(p, q)) X(a == b) X(a != b) X(a < b) X(a >= b) X(__hne(a, b))   \
    X(__hleu(a, b)) X(p == q) X(p != q) X(p < q) X(__hgt2(p, q)) X(__hgeu2_mask(p, q))           \
    X(__hisnan(a)) X(__hisinf(a)) X(__hisnan2(p)) X(hrint(a)) X(hfloor(a)) X(h2ceil(p))          \
    X(hsqrt(a)) X(hrcp(a)) X(__shfl_xor_sync(~0U, a, 1)) X(__shfl_down_sync(~0U, p, 3))
// clang-format on
HASHES(half_conversions, half, CONVERSIONS)
HASHES(bfloat16_conversions, bfloat16, CONVERSIONS)
HASHES(half_arithmetic, half, ARITHMETIC)
HASHES(bfloat16_arithmetic, bfloat16, ARITHMETIC)

// clang-format off
#define BYTES(X, name)                                                                           \
    X(__dp4a(int(one.whole), int(bits_of(p)), 7)) X(__dp4a(unsigned(one.whole), 0xFF80017FU, 7U)) \
    X(__dp4a(make_char4(one.a, one.b, one.c, -3), make_char4(one.c, -128, one.a, one.b), 1))     \
    X(__dp2a_lo(int(bits_of(p)), int(bits_of(q)), 1)) X(__hadd(int(bits_of(p)), int(one.whole))) \
    X(__dp2a_hi(unsigned(bits_of(p)), unsigned(bits_of(q)), 1U))                                 \
    X(__byte_perm(bits_of(p), one.whole, one.c))
// clang-format on
HASHES(bytes, half, BYTES)

template <typename One, typename Two>
__global__ void count_up(One* ones, Two* twos) {
    for (int i = 0; i < 40; ++i) atomicAdd(&ones[1], One(1));
    atomicAdd(twos, Two(One(1), One(-0.5)));
    if (threadIdx.x != 0) return;
    One sum = 0;
    for (int i = 0; i < 3000; ++i) sum++;
    ones[2] = sum;
    ones[3] = hexp(__ldg(&ones[0]) + One(1));
}

template <typename One, typename Two>
void sums() {
    One* ones = device_zeros<One>(4);
    Two* twos = device_zeros<Two>(1);
    count_up<<<1, 64>>>(ones, twos);
    One host[6];
    cudaMemcpy(host, ones, 4 * sizeof(One), cudaMemcpyDeviceToHost);
    cudaMemcpy(host + 4, twos, sizeof(Two), cudaMemcpyDeviceToHost);
    for (const One number : host) std::printf(" %g", static_cast<double>(number));
    std::printf("\n");
}

/// Prints whether an expression compiles with `x` of the type, and the size of its result.
#define COMPILES(...)                     \
    std::printf("%s: %d\n", #__VA_ARGS__, \
                size_of_result<T>([](auto x) -> decltype(__VA_ARGS__) { return __VA_ARGS__; }, 0))

template <typename T, typename Function>
auto size_of_result(Function function, int) -> decltype(function(T()), 0) {
    return sizeof function(T());
}
template <typename T, typename Function>
int size_of_result(Function, long) {
    return 0;
}

template <typename T>
void expressions() {
    COMPILES(x * x);
    COMPILES(x * 2.0F);
    COMPILES(2 * x);
    COMPILES(x > 0);
    COMPILES(x == 0.0);
    COMPILES(!x);
    COMPILES(float(x) * 2);
    COMPILES(double(x));
    COMPILES(sqrtf(x));
    COMPILES(std::abs(x));
    COMPILES(__hmul(x, 2.0F));
    COMPILES(decltype(x)(x += 1));
    COMPILES(decltype(x)(x = 1U));
    COMPILES(decltype(x)(x = 'a'));
    COMPILES(decltype(x)(x = 1L));
    COMPILES(decltype(x)(size_t{1}));
    COMPILES(true ? x : 0);
    COMPILES(true ? x : 0.0F);
}

void types() {
    VALUE(sizeof(half) * 10 + alignof(half));
    VALUE(sizeof(nv_bfloat162) * 10 + alignof(nv_bfloat162));
    VALUE(__half_raw(half(1)).x);
    VALUE(__nv_bfloat162_raw(nv_bfloat162(1, 2)).y);
    VALUE(half(__half_raw{0x4200}));
    expressions<half>();
    expressions<nv_bfloat16>();
    sums<half, half2>();
    sums<nv_bfloat16, nv_bfloat162>();
}

}  // namespace

int main(int argc, char** argv) {
    return run_scenario(
        argc, argv,
        {SCENARIO(half_conversions), SCENARIO(bfloat16_conversions), SCENARIO(half_arithmetic),
         SCENARIO(bfloat16_arithmetic), SCENARIO(bytes), SCENARIO(types)});
}
