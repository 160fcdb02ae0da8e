// What is found in programs of halves. Their numbers are in tests/conformance.
#include "has.hpp"
#include "simulator/one_source.hpp"

namespace clinic::sim {
namespace {

class ShortTypes : public OneSource {
protected:
    /// The complaints of one run, but for its leaks.
    [[nodiscard]] std::string findings_of(int mode) const {
        Simulation simulation = run(mode);
        std::erase_if(simulation.result.findings,
                      [](const Finding& finding) { return finding.kind == "lifetime"; });
        return complaints(simulation);
    }
};

TEST_F(ShortTypes, AreLoadedAndStoredAtTheLearnersLine) {
    build(R"(#include <cuda_bf16.h>
        __device__ float widened(half x) { return x; }
        __device__ half narrowed(float x) { return x; }
        __global__ void touch(half* a, int mode) {
            half sum = 0;
            if (mode == 1) sum = widened(a[8]);
            if (mode == 2) a[8] = narrowed(1);
            if (mode == 3) sum += a[7] * a[8];
            if (mode == 4) sum = __low2half(__hadd2(*(half2*)a, *(half2*)(a + 1)));
            if (mode == 5) *(nv_bfloat162*)(a + 3) = __float2bfloat162_rn(1);
            union { half each[2]; unsigned both; } pair = {{a[6], a[7]}};
            a[0] = sum + pair.each[1];
        }
        int main(int, char** argv) {
            half* a;
            cudaMalloc(&a, 8 * sizeof(half));
            cudaMemset(a, 0, 8 * sizeof(half));
            touch<<<1, 1>>>(a, atoi(argv[1]));
            return cudaDeviceSynchronize();
        })");
    EXPECT_EQ(findings_of(0), "");
    EXPECT_TRUE(has(findings_of(1), "6: error out-of-bounds: read past the end of a"));
    EXPECT_TRUE(has(findings_of(2), "7: error out-of-bounds: write past the end of a"));
    EXPECT_TRUE(has(findings_of(3), "8: error out-of-bounds: read past the end of a"));
    EXPECT_TRUE(has(findings_of(4), "9: error misaligned"));
    EXPECT_TRUE(has(findings_of(5), "10: error misaligned"));
}

TEST_F(ShortTypes, MustBeWhatCublasIsTold) {
    build(R"(#include <cublas_v2.h>
        #define GEMM(alpha, beta, sums, result) cublasGemmEx(h, CUBLAS_OP_N, CUBLAS_OP_N, 3, 3, 3, \
            alpha, a, CUDA_R_16F, 3, a, CUDA_R_16F, 3, beta, result, CUDA_R_16F, 3, sums, CUBLAS_GEMM_DEFAULT)
        int main(int, char** argv) {
            const int mode = atoi(argv[1]), whole = 1;
            const float one = 1, zero = 0;
            const half halves[] = {1, 0, 0};
            const unsigned short bits = 0x3C00;
            half *a, *c;
            cudaMalloc(&a, 64), cudaMalloc(&c, 64), cudaMemset(a, 0, mode == 6 ? 14 : 64);
            cublasHandle_t h;
            cublasCreate(&h);
            if (mode == 0) GEMM(&bits, &zero, CUBLAS_COMPUTE_16F, c), GEMM(&one, &zero, CUDA_R_32F, c);
            if (mode == 1) GEMM(&one, &zero, CUBLAS_COMPUTE_16F, c);
            if (mode == 2) GEMM(&one, halves + 1, CUBLAS_COMPUTE_32F, c);
            if (mode == 3) GEMM(&whole, &zero, CUDA_R_32F, c);
            if (mode == 4) GEMM(&one, &zero, CUBLAS_COMPUTE_32F, (float*)c);
            if (mode == 5) GEMM(&whole, &whole, CUBLAS_COMPUTE_32I, c);
            if (mode == 6) GEMM(halves, halves + 1, CUBLAS_COMPUTE_16F, c);
        })");
    EXPECT_EQ(findings_of(0), "");
    EXPECT_EQ(findings_of(1),
              "14: error wrong-type: cublasGemmEx reads alpha as a half, but is given the address "
              "of a float\n");
    EXPECT_EQ(run(1).result.kernels.at(0).verdict, Verdict::wrong);
    EXPECT_TRUE(has(findings_of(2), "15: error wrong-type: cublasGemmEx reads beta as a float"));
    EXPECT_TRUE(has(findings_of(3), "is given the address of an int"));
    EXPECT_TRUE(has(findings_of(4), "17: warning wrong-type"));
    EXPECT_TRUE(has(findings_of(5), "18: error launch: cublasGemmEx did nothing: its types"));
    EXPECT_TRUE(has(findings_of(6), "reads 2 elements of a that nothing wrote"));
}

TEST_F(ShortTypes, HgemmSumsInAHalf) {
    build(R"(#include <cublas_v2.h>
        int main() {
            const int k = 4096;
            const half one = 1, zero = 0;
            half *a, *b, *c;
            cudaMallocManaged(&a, 2 * k), cudaMallocManaged(&b, 2 * k), cudaMallocManaged(&c, 2);
            for (int i = 0; i < k; ++i) a[i] = 1, b[i] = i < k / 2 ? 1 : 0x1p-10;
            cublasHandle_t h;
            cublasCreate(&h);
            cublasHgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, k, &one, a, 1, b, k, &zero, c, 1);
            cudaDeviceSynchronize();
            printf("%g", float(*c));
        })");
    // As on an H100. The exact sum, 2050, is a half too.
    EXPECT_EQ(run().process.out, "2048");
}

}  // namespace
}  // namespace clinic::sim
