// cuBLAS on half, bfloat16 and bytes: which types go together, and what comes of them.
#include <cublas_v2.h>

#include <cstdint>
#include <vector>

#include "scenario.hpp"

namespace {

constexpr int room = 1 << 16;
constexpr cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
constexpr cublasGemmAlgo_t any = CUBLAS_GEMM_DEFAULT;
cublasHandle_t h;

template <typename Number, typename Value>
Number* device_numbers(Value value) {
    std::vector<Number> host(room);
    for (int i = 0; i < room; ++i) host[i] = static_cast<Number>(value(i));
    Number* device = device_zeros<Number>(room);
    cudaMemcpy(device, host.data(), room * sizeof(Number), cudaMemcpyHostToDevice);
    return device;
}

template <typename Number>
Number* small_numbers(int step) {
    return device_numbers<Number>([=](int i) { return i * step % 7 - 2; });
}

template <typename Number>
void print_result(const char* label, cublasStatus_t status, const Number* device, int count = 24) {
    std::vector<Number> host(count);
    cudaMemcpy(host.data(), device, count * sizeof(Number), cudaMemcpyDeviceToHost);
    std::printf("%s: %s", label, cublasGetStatusName(status));
    for (const Number number : host) std::printf(" %.9g", static_cast<double>(number) + 0.0);
    std::printf("\n");
}

/// A line for each call and type of the inputs, with the pairs of output and sums that it takes.
void combinations() {
    cublasCreate(&h);
    const std::initializer_list<cudaDataType> types = {
        CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_8I, CUDA_R_8U, CUDA_R_32I, CUDA_R_16BF};
    void *a = device_zeros<double>(256), *c = device_zeros<double>(256);
    void* pointers[] = {a, c};
    void** table = device_zeros<void*>(2);
    cudaMemcpy(table, pointers, sizeof pointers, cudaMemcpyHostToDevice);
    const std::uint64_t zeros = 0;
    const void* zero = &zeros;
    const auto list = [&](const char* name, auto call) {
        for (const cudaDataType in : types) {
            std::printf("%s of %d:", name, in);
            for (const cudaDataType out : types) {
                for (const int sums : {64, 65, 68, 69, 70, 71, 72, 73, 74, 75, 77}) {
                    const int status = call(in, out, static_cast<cublasComputeType_t>(sums));
                    if (status == CUBLAS_STATUS_NOT_SUPPORTED) continue;
                    std::printf(status == 0 ? " %d/%d" : " %d/%d=%d", out, sums, status);
                }
            }
            std::printf("\n");
        }
    };
    list("GemmEx", [&](cudaDataType in, cudaDataType out, cublasComputeType_t sums) {
        return cublasGemmEx(h, T, N, 16, 16, 16, zero, a, in, 16, a, in, 16, zero, c, out, 16, sums,
                            any);
    });
    list("Strided", [&](cudaDataType in, cudaDataType out, cublasComputeType_t sums) {
        return cublasGemmStridedBatchedEx(h, T, N, 16, 16, 16, zero, a, in, 16, 0, a, in, 16, 0,
                                          zero, c, out, 16, 0, 1, sums, any);
    });
    list("Batched", [&](cudaDataType in, cudaDataType out, cublasComputeType_t sums) {
        return cublasGemmBatchedEx(h, T, N, 16, 16, 16, zero, table, in, 16, table, in, 16, zero,
                                   table + 1, out, 16, 1, sums, any);
    });
    list("SgemmEx", [&](cudaDataType in, cudaDataType out, cublasComputeType_t sums) {
        if (sums != CUBLAS_COMPUTE_32F) return CUBLAS_STATUS_NOT_SUPPORTED;
        const float none = 0;
        return cublasSgemmEx(h, T, N, 16, 16, 16, &none, a, in, 16, a, in, 16, &none, c, out, 16);
    });
    VALUE(cublasGemmEx(h, T, N, 16, 16, 16, zero, a, CUDA_R_16F, 16, a, CUDA_R_16BF, 16, zero, c,
                       CUDA_R_32F, 16, CUBLAS_COMPUTE_32F, any));
    VALUE(cublasGemmEx(h, T, N, 16, 16, 16, zero, a, CUDA_R_16F, 16, a, CUDA_R_32F, 16, zero, c,
                       CUDA_R_32F, 16, CUBLAS_COMPUTE_32F, any));
}

template <typename In, typename Out, typename Factor, typename Sums>
void one_product(const char* label, cudaDataType in, cudaDataType out, Sums sums) {
    const Factor alpha = 2, beta = -1;
    In *a = small_numbers<In>(1), *b = small_numbers<In>(3);
    Out* c = small_numbers<Out>(5);
    print_result(
        label,
        cublasGemmEx(h, T, N, 4, 5, 12, &alpha, a, in, 16, b, in, 12, &beta, c, out, 4, sums, any),
        c);
}

void results() {
    cublasCreate(&h);
    using bf16 = nv_bfloat16;
    one_product<half, half, half>("half", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
    one_product<half, half, half>("old half", CUDA_R_16F, CUDA_R_16F, CUDA_R_16F);
    one_product<half, half, float>("float sums", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F);
    one_product<half, float, float>("to float", CUDA_R_16F, CUDA_R_32F, CUDA_R_32F);
    one_product<bf16, bf16, float>("bfloat16", CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
    one_product<bf16, float, float>("to float", CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    one_product<int8_t, int, int>("bytes", CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
    one_product<int8_t, float, float>("to float", CUDA_R_8I, CUDA_R_32F, CUBLAS_COMPUTE_32F);

    const half one = 1, two = 2;
    half *a = small_numbers<half>(1), *b = small_numbers<half>(3), *c = small_numbers<half>(5);
    print_result("Hgemm", cublasHgemm(h, N, T, 3, 5, 7, &two, a, 3, b, 6, &one, c, 4), c);
    print_result(
        "Strided",
        cublasHgemmStridedBatched(h, N, N, 2, 3, 5, &one, a, 2, 10, b, 5, 1, &one, c, 2, 7, 3), c);
    half* pointers[] = {a + 8, a, b, b + 16, c + 8, c};
    half** table = device_zeros<half*>(6);
    cudaMemcpy(table, pointers, sizeof pointers, cudaMemcpyHostToDevice);
    print_result(
        "Batched",
        cublasHgemmBatched(h, N, N, 2, 3, 2, &one, table, 2, table + 2, 2, &one, table + 4, 2, 2),
        c);
    VALUE(cublasHgemm(h, N, N, 3, 5, 7, &two, a, 2, b, 7, &one, c, 3));
    VALUE(cublasHgemmStridedBatched(h, N, N, 2, 3, 5, &one, a, 2, 1, b, 4, 1, &one, c, 2, 7, 3));
    VALUE(cublasHgemmBatched(h, N, N, 2, 3, 2, &one, table, 2, table, 2, &one, table + 4, 1, 2));
    VALUE(cublasHgemmBatched(h, N, N, 2, 3, 2, &one, table, 2, table, 2, &one, table + 4, 2, -1));

    // The low half of the float 1 is the half 0. A half and its neighbour are a tiny float.
    const float wide[] = {1, 0};
    const half narrow[] = {1, 0, 0, 0};
    print_result("float factors",
                 cublasGemmEx(h, N, N, 4, 4, 4, wide, a, CUDA_R_16F, 4, b, CUDA_R_16F, 4, wide + 1,
                              c, CUDA_R_16F, 4, CUBLAS_COMPUTE_16F, any),
                 c, 4);
    print_result("half factors",
                 cublasGemmEx(h, N, N, 4, 4, 4, narrow, a, CUDA_R_16F, 4, b, CUDA_R_16F, 4,
                              narrow + 2, c + 16, CUDA_R_16F, 4, CUBLAS_COMPUTE_32F, any),
                 c + 16, 4);
}

/// What a product of bytes asks of its sizes and addresses.
void byte_layouts() {
    cublasCreate(&h);
    int8_t* a = small_numbers<int8_t>(1);
    int* c = device_zeros<int>(room);
    const int whole[] = {1, 0};
    const float real[] = {1, 0};
    struct Call {
        int m, n, k, lda, ldb, ldc, a_offset, b_offset;
    };
    for (const Call& call : std::initializer_list<Call>{{16, 16, 16, 16, 16, 16, 0, 0},
                                                        {4, 4, 4, 4, 4, 4, 4, 4},
                                                        {5, 8, 8, 8, 8, 8, 0, 0},
                                                        {8, 5, 8, 8, 8, 8, 0, 0},
                                                        {8, 8, 5, 8, 8, 8, 0, 0},
                                                        {8, 8, 8, 9, 8, 8, 0, 0},
                                                        {8, 8, 8, 8, 10, 8, 0, 0},
                                                        {8, 8, 8, 8, 8, 9, 0, 0},
                                                        {8, 8, 8, 8, 8, 8, 1, 0},
                                                        {8, 8, 8, 8, 8, 8, 0, 2},
                                                        {3, 3, 3, 3, 3, 3, 0, 0}}) {
        const auto [m, n, k, lda, ldb, ldc, a_offset, b_offset] = call;
        std::printf("%d %d %d, %d %d %d, %d %d:", m, n, k, lda, ldb, ldc, a_offset, b_offset);
        for (const bool in_ints : {true, false}) {
            for (const int ops : {0, 1, 2, 3}) {
                const void* factors = in_ints ? static_cast<const void*>(whole) : real;
                std::printf(" %d",
                            cublasGemmEx(h, ops & 1 ? T : N, ops & 2 ? T : N, m, n, k, factors,
                                         a + a_offset, CUDA_R_8I, lda, a + b_offset, CUDA_R_8I, ldb,
                                         static_cast<const void*>(whole + 1), c,
                                         in_ints ? CUDA_R_32I : CUDA_R_32F, ldc,
                                         in_ints ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_32F, any));
            }
        }
        std::printf("\n");
    }
}

/// Which digits of a float count. b is the identity, so c shows what became of a.
void fast_modes() {
    cublasCreate(&h);
    constexpr int n = 256;
    const float one = 1, zero = 0;
    float* a = device_numbers<float>([](int i) {
        constexpr float tails[] = {0x1p-20F, 0x1p-11F, 0x3p-11F, 0x3p-12F, 0x1p-8F, 0x3p-9F};
        return 1 + tails[i % 6];
    });
    float* b = device_numbers<float>([](int i) { return i % (n + 1) == 0; });
    float* c = device_zeros<float>(room);
    for (const int mode : {0, 1, 2, 3}) {
        std::printf("math mode %d\n", mode);
        cublasSetMathMode(h, static_cast<cublasMath_t>(mode));
        print_result("Sgemm", cublasSgemm(h, N, N, n, n, n, &one, a, n, b, n, &zero, c, n), c, 6);
        for (const int sums : {68, 69, 74, 75, 77}) {
            print_result(
                "GemmEx",
                cublasGemmEx(h, N, N, n, n, n, &one, a, CUDA_R_32F, n, b, CUDA_R_32F, n, &zero, c,
                             CUDA_R_32F, n, static_cast<cublasComputeType_t>(sums), any),
                c, 6);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    return run_scenario(
        argc, argv,
        {SCENARIO(combinations), SCENARIO(results), SCENARIO(byte_layouts), SCENARIO(fast_modes)});
}
