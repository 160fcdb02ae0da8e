// cuBLAS, cuRAND and NVTX: results, statuses, and what cuBLAS prints about a bad argument.
#include <cublas_v2.h>
#include <curand.h>
#include <nvtx3/nvToolsExt.h>
#include <unistd.h>

#include <vector>

#include "scenario.hpp"

/// Makes a call of cuBLAS, and prints it with its status.
#define BLAS(...) std::printf("%s: %s\n", #__VA_ARGS__, cublasGetStatusName(__VA_ARGS__))

namespace {

constexpr int room = 48;
constexpr cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
const float one = 1, two = 2, zero = 0;
cublasHandle_t h;
float *a, *b, *c;

template <typename Number>
Number* device_numbers(int step) {
    std::vector<Number> host(room);
    for (int i = 0; i < room; ++i) host[i] = static_cast<Number>(i * step % 7 - 2);
    Number* device = device_zeros<Number>(room);
    cudaMemcpy(device, host.data(), room * sizeof(Number), cudaMemcpyHostToDevice);
    return device;
}

template <typename Number>
void print_numbers(const Number* device, int count = 12) {
    std::vector<Number> host(count);
    cudaMemcpy(host.data(), device, count * sizeof(Number), cudaMemcpyDeviceToHost);
    for (const Number number : host) std::printf(" %g", number + 0.0);
    std::printf("\n");
}

void set_up() {
    cublasCreate(&h);
    a = device_numbers<float>(1);
    b = device_numbers<float>(3);
    c = device_numbers<float>(5);
}

void products() {
    set_up();
    for (const cublasOperation_t left : {N, T, CUBLAS_OP_C}) {
        for (const cublasOperation_t right : {N, T}) {
            BLAS(cublasSgemm(h, left, right, 2, 3, 4, &two, a, 5, b, 4, &one, c, 3));
            print_numbers(c);
        }
    }
    BLAS(cublasSgemm(h, N, N, 2, 3, 0, &one, a, 2, b, 1, &two, c, 2));
    print_numbers(c);
    BLAS(cublasSgemm(h, N, N, 2, 2, 2, &zero, a, 2, b, 2, &zero, c, 2));
    print_numbers(c);
    BLAS(cublasSgemmStridedBatched(h, N, T, 2, 2, 3, &one, a, 2, 6, b, 2, 0, &zero, c, 2, 4, 3));
    print_numbers(c);

    float* pointers[] = {a + 6, a, b, b + 1, c + 6, c};
    float** table = device_zeros<float*>(6);
    cudaMemcpy(table, pointers, sizeof pointers, cudaMemcpyHostToDevice);
    BLAS(cublasSgemmBatched(h, N, N, 2, 3, 2, &one, table, 2, table + 2, 2, &one, table + 4, 2, 2));
    print_numbers(c);

    const double half = 0.5;
    double *x = device_numbers<double>(1), *y = device_numbers<double>(2);
    double* z = device_numbers<double>(3);
    BLAS(cublasDgemm(h, T, N, 3, 4, 5, &half, x, 5, y, 5, &half, z, 3));
    print_numbers(z);
    BLAS(cublasDgemv(h, N, 3, 4, &half, x, 3, y, 1, &half, z, 1));
    print_numbers(z);
}

void vectors() {
    set_up();
    for (const int step : {1, 2, -1, -2}) {
        BLAS(cublasSgemv(h, N, 3, 4, &one, a, 5, b, step, &zero, c, 1));
        BLAS(cublasSgemv(h, T, 3, 4, &two, a, 3, b, 1, &one, c + 3, step));
        print_numbers(c);
    }
    BLAS(cublasSgemv(h, N, 3, 0, &one, a, 3, b, 1, &zero, c, 1));
    print_numbers(c);
    BLAS(cublasSgemvStridedBatched(h, N, 3, 2, &one, a, 3, 6, b, 1, 2, &zero, c, 1, 4, 3));
    print_numbers(c);
}

void sums() {
    set_up();
    for (const cublasOperation_t left : {N, T}) {
        BLAS(cublasSgeam(h, left, T, 2, 3, &two, a, 4, &one, b, 3, c, 3));
        print_numbers(c);
    }
    BLAS(cublasSgeam(h, T, N, 3, 4, &one, a, 4, &zero, nullptr, 3, c, 3));
    BLAS(cublasSgeam(h, N, N, 3, 4, &two, c, 3, &one, b, 3, c, 3));
    print_numbers(c);
    BLAS(cublasSgeam(h, T, N, 3, 3, &one, c, 3, &one, b, 3, c, 3));
    BLAS(cublasSgeam(h, T, N, 3, 3, &one, a, 3, &zero, c, 3, c, 3));
    BLAS(cublasSgeam(h, N, T, 3, 3, &one, a, 3, &zero, c, 3, c, 3));
    BLAS(cublasSgeam(h, T, N, 3, 4, &one, a, 3, &one, b, 3, c, 3));
    BLAS(cublasSgeam(h, T, N, 3, 4, &one, a, 4, &zero, b, 2, c, 3));
    BLAS(cublasSgeam(h, N, N, 3, 4, &one, a, 3, &one, b, 3, c, 2));
    BLAS(cublasSgeam(h, N, N, -1, 4, &one, a, 3, &one, b, 3, c, 3));
    float result = 0;
    for (const int step : {1, 2, -2}) {
        BLAS(cublasScopy(h, 5, b, step, c, 2));
        BLAS(cublasSaxpy(h, 4, &two, a, 1, c + 1, step));
        BLAS(cublasSscal(h, 3, &two, c, step));
        print_numbers(c);
        BLAS(cublasSdot(h, 5, a, step, b, 3, &result));
        std::printf("%g\n", result);
        BLAS(cublasSnrm2(h, 5, a, step, &result));
        std::printf("%.5g\n", result);
        BLAS(cublasSasum(h, 5, a, step, &result));
        std::printf("%g\n", result);
    }
    BLAS(cublasSaxpy(h, -1, &two, a, 1, c, 1));
    BLAS(cublasSdot(h, 0, a, 1, b, 1, &result));
    std::printf("%g\n", result);
    double* x = device_numbers<double>(2);
    BLAS(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE));
    BLAS(cublasDdot(h, 6, x + 12, 1, x + 20, 1, x));
    BLAS(cublasDaxpy(h, 4, x, x + 12, 1, x + 4, 1));
    print_numbers(x);
}

cublasStatus_t gemm_ex(cudaDataType inputs, cudaDataType output, cublasComputeType_t sums,
                       int lda = 2, int algorithm = CUBLAS_GEMM_DEFAULT) {
    const double wide[] = {1, 0};
    const bool is_wide = sums == CUBLAS_COMPUTE_64F;
    return cublasGemmEx(h, N, N, 2, 2, 2, is_wide ? static_cast<const void*>(wide) : &one, a,
                        inputs, lda, b, inputs, 2,
                        is_wide ? static_cast<const void*>(wide + 1) : &zero, c, output, 2, sums,
                        static_cast<cublasGemmAlgo_t>(algorithm));
}

void typed_products() {
    set_up();
    BLAS(gemm_ex(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F));
    print_numbers(c);
    BLAS(cublasGemmEx(h, T, N, 2, 3, 4, &one, a, CUDA_R_32F, 4, b, CUDA_R_32F, 4, &one, c,
                      CUDA_R_32F, 2, CUDA_R_32F, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
    print_numbers(c);
    BLAS(cublasGemmStridedBatchedEx(h, N, N, 2, 2, 2, &one, a, CUDA_R_32F, 2, 4, b, CUDA_R_32F, 2,
                                    4, &zero, c, CUDA_R_32F, 2, 4, 3, CUBLAS_COMPUTE_32F_FAST_TF32,
                                    CUBLAS_GEMM_DEFAULT));
    print_numbers(c);
    BLAS(cublasSgemmEx(h, N, T, 2, 3, 4, &one, a, CUDA_R_32F, 2, b, CUDA_R_32F, 3, &one, c,
                       CUDA_R_32F, 2));
    print_numbers(c);
    BLAS(gemm_ex(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_PEDANTIC));
    BLAS(gemm_ex(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_16F));
    BLAS(gemm_ex(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_16BF));
    BLAS(gemm_ex(CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F));
    BLAS(gemm_ex(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_64F));
    BLAS(gemm_ex(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_16F));
    BLAS(gemm_ex(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32I));
    BLAS(gemm_ex(CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_32F));
    BLAS(gemm_ex(CUDA_R_32F, CUDA_R_64F, CUBLAS_COMPUTE_32F));
    BLAS(gemm_ex(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, 1));
    BLAS(gemm_ex(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, 2, CUBLAS_GEMM_ALGO3));
}

void bad_arguments() {
    set_up();
    const auto odd = static_cast<cublasOperation_t>(7);
    BLAS(cublasSgemm(nullptr, N, N, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 2));
    BLAS(cublasSgemm(h, odd, N, 2, 3, 4, &one, a, 4, b, 4, &zero, c, 2));
    BLAS(cublasSgemm(h, N, odd, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 2));
    BLAS(cublasSgemm(h, N, N, -1, 3, 4, &one, a, 2, b, 4, &zero, c, 2));
    BLAS(cublasSgemm(h, N, N, 2, -1, 4, &one, a, 2, b, 4, &zero, c, 2));
    BLAS(cublasSgemm(h, N, N, 2, 3, -1, &one, a, 2, b, 4, &zero, c, 2));
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 1, b, 4, &zero, c, 2));
    BLAS(cublasSgemm(h, T, N, 2, 3, 4, &one, a, 3, b, 4, &zero, c, 2));
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 3, &zero, c, 2));
    BLAS(cublasSgemm(h, N, T, 2, 3, 4, &one, a, 2, b, 2, &zero, c, 2));
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 1));
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 1, b, 1, &zero, c, 1));
    BLAS(cublasSgemm(h, N, N, 0, 3, 4, &one, a, 1, b, 4, &zero, c, 1));
    BLAS(cublasSgemm(h, N, N, 0, 3, 4, &one, a, 0, b, 4, &zero, c, 0));
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, nullptr, a, 2, b, 4, &zero, c, 2));
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, nullptr, c, 2));
    const double wide = 1;
    double* x = device_numbers<double>(1);
    BLAS(cublasDgemm(h, N, N, 2, 3, 4, &wide, x, 1, x, 4, &wide, x, 2));
    BLAS(cublasDgemv(h, N, 2, 3, &wide, x, 1, x, 1, &wide, x, 1));
    BLAS(cublasDgemmStridedBatched(h, N, N, 2, 2, 2, &wide, x, 1, 4, x, 2, 4, &wide, x, 2, 4, 2));
    BLAS(cublasSgemv(h, odd, 2, 3, &one, a, 2, b, 1, &zero, c, 1));
    BLAS(cublasSgemv(h, N, -1, 3, &one, a, 2, b, 1, &zero, c, 1));
    BLAS(cublasSgemv(h, N, 2, -1, &one, a, 2, b, 1, &zero, c, 1));
    BLAS(cublasSgemv(h, T, 3, 2, &one, a, 2, b, 1, &zero, c, 1));
    BLAS(cublasSgemv(h, N, 2, 3, &one, a, 2, b, 0, &zero, c, 1));
    BLAS(cublasSgemv(h, N, 2, 3, &one, a, 2, b, 1, &zero, c, 0));
    BLAS(cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &one, a, 1, 4, b, 2, 4, &zero, c, 2, 4, 2));
    BLAS(cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &one, a, 2, 4, b, 1, 4, &zero, c, 2, 4, 2));
    BLAS(cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &one, a, 2, 4, b, 2, 4, &zero, c, 1, 4, 2));
    BLAS(cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &one, a, 2, 4, b, 2, 4, &zero, c, 2, 4, -1));
    BLAS(cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &one, a, 2, 4, b, 2, 4, &zero, c, 2, 4, 0));
    BLAS(cublasSgemvStridedBatched(h, N, 2, 2, &one, a, 1, 4, b, 1, 2, &zero, c, 1, 2, 2));
    BLAS(cublasSgemvStridedBatched(h, N, 2, 2, &one, a, 2, 4, b, 1, 2, &zero, c, 0, 2, 2));
    BLAS(cublasSgemvStridedBatched(h, N, 2, 2, &one, a, 2, 4, b, 1, 2, &zero, c, 1, 2, -1));
    float** table = device_zeros<float*>(1);
    BLAS(cublasSgemmBatched(h, N, N, 2, 2, 2, &one, table, 2, table, 1, &one, table, 2, 1));
    BLAS(cublasSgemmBatched(h, N, N, 2, 2, 2, &one, table, 2, table, 2, &one, table, 2, -1));
    BLAS(cublasGemmStridedBatchedEx(h, N, N, 2, 2, 2, &one, a, CUDA_R_32F, 2, 4, b, CUDA_R_32F, 1,
                                    4, &zero, c, CUDA_R_32F, 2, 4, 3, CUBLAS_COMPUTE_32F,
                                    CUBLAS_GEMM_DEFAULT));
    BLAS(cublasSgemmEx(h, N, N, 2, 2, 2, &one, a, CUDA_R_32F, 2, b, CUDA_R_32F, 2, &one, c,
                       CUDA_R_32F, 1));
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, nullptr, 4, &zero, c, 2));
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, &zero, nullptr, 2));
    SHOW(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
}

/// The typed calls number their parameters in ways of their own.
void bad_typed_arguments() {
    set_up();
    void** table = device_zeros<void*>(1);
    const cudaDataType type = CUDA_R_32F;
    const cublasGemmAlgo_t any = CUBLAS_GEMM_DEFAULT;
    for (int bad = 0; bad < 5; ++bad) {
        const int k = bad == 0 ? -1 : 2, lda = bad == 1 ? 1 : 2, ldb = bad == 2 ? 1 : 2;
        const int ldc = bad == 3 ? 1 : 2, batches = bad == 4 ? -1 : 1;
        VALUE(
            cublasSgemmEx(h, N, N, 2, 2, k, &one, a, type, lda, b, type, ldb, &zero, c, type, ldc));
        VALUE(cublasGemmEx(h, N, N, 2, 2, k, &one, a, type, lda, b, type, ldb, &zero, c, type, ldc,
                           type, any));
        VALUE(cublasGemmBatchedEx(h, N, N, 2, 2, k, &one, table, type, lda, table, type, ldb, &zero,
                                  table, type, ldc, batches, type, any));
        VALUE(cublasGemmStridedBatchedEx(h, N, N, 2, 2, k, &one, a, type, lda, 4, b, type, ldb, 4,
                                         &zero, c, type, ldc, 4, batches, type, any));
    }
}

/// Shows which of the two streams the complaint goes to.
void complaint_on_stdout() {
    std::freopen("/dev/null", "w", stderr);
    set_up();
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 1, b, 4, &zero, c, 2));
}

void matrix_copies() {
    set_up();
    std::vector<float> numbers(room);
    float* host = numbers.data();
    for (int i = 0; i < room; ++i) host[i] = static_cast<float>(100 + i);
    BLAS(cublasSetMatrix(2, 3, 4, host, 3, c, 4));
    print_numbers(c);
    BLAS(cublasSetVector(3, 4, host, 2, c, 3));
    print_numbers(c);
    BLAS(cublasGetMatrix(2, 2, 4, a, 3, host, 2));
    BLAS(cublasGetVector(2, 4, b, 2, host + 4, 3));
    BLAS(cublasSetVectorAsync(12, 4, host, 1, c, 1, nullptr));
    print_numbers(c);
    BLAS(cublasSetMatrixAsync(2, 2, 4, host, 2, c, 2, nullptr));
    BLAS(cublasGetMatrixAsync(2, 2, 4, c, 2, host, 2, nullptr));
    BLAS(cublasGetVectorAsync(2, 4, c, 1, host, 1, nullptr));
    BLAS(cublasSetMatrix(0, 3, 4, host, 3, c, 4));
    BLAS(cublasSetMatrix(-1, 3, 4, host, 3, c, 4));
    BLAS(cublasSetMatrix(2, 3, 0, host, 3, c, 4));
    BLAS(cublasSetMatrix(2, 3, 4, host, 0, c, 4));
    BLAS(cublasSetVector(0, 4, host, 1, c, 1));
    BLAS(cublasSetVector(-1, 4, host, 1, c, 1));
    BLAS(cublasSetVector(3, 4, host, 0, c, 1));
    BLAS(cublasGetVector(3, 4, c, -1, host, 1));
    SHOW(cudaGetLastError());
    BLAS(cublasSetMatrix(3, 2, 4, host, 2, c, 3));
    SHOW(cudaGetLastError());
    BLAS(cublasGetMatrix(3, 1, 4, c, 2, host, 3));
    SHOW(cudaGetLastError());
    BLAS(cublasSetVector(3, 4, c, 1, host, 1));
    SHOW(cudaGetLastError());
    BLAS(cublasGetVector(3, 4, host, 1, c, 1));
    SHOW(cudaGetLastError());
    BLAS(cublasSetVector(3, 4, a, 1, c, 1));
    BLAS(cublasSetVector(room, 4, host, 1, c + 1, 1));
    SHOW(cudaGetLastError());
}

void settings() {
    set_up();
    cudaStream_t stream = nullptr, kept = nullptr;
    cublasPointerMode_t pointers = CUBLAS_POINTER_MODE_DEVICE;
    cublasMath_t math = CUBLAS_PEDANTIC_MATH;
    BLAS(cublasGetPointerMode(h, &pointers));
    BLAS(cublasGetMathMode(h, &math));
    VALUE(pointers);
    VALUE(math);
    cudaStreamCreate(&stream);
    BLAS(cublasSetStream(h, stream));
    BLAS(cublasGetStream(h, &kept));
    VALUE(kept == stream);
    BLAS(cublasSetMathMode(h, CUBLAS_TF32_TENSOR_OP_MATH));
    BLAS(cublasGetMathMode(h, &math));
    VALUE(math);
    BLAS(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE));
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, a + 4, a, 2, b, 4, a + 1, c, 2));
    print_numbers(c);
    BLAS(cublasSetPointerMode(h, static_cast<cublasPointerMode_t>(2)));
    BLAS(cublasSetStream(nullptr, stream));
    BLAS(cublasDestroy(nullptr));
    BLAS(cublasDestroy(h));
    for (const int number : {0, 1, 2, 3, 7, 8, 11, 13, 14, 15, 16}) {
        const auto status = static_cast<cublasStatus_t>(number);
        std::printf("%s: %s\n", cublasGetStatusName(status), cublasGetStatusString(status));
    }
}

void host_matrix() {
    set_up();
    std::vector<float> host(room);
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, host.data(), 2, b, 4, &zero, c, 2));
    SHOW(cudaDeviceSynchronize());
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 2));
    BLAS(cublasGetVector(3, 4, c, 1, host.data(), 1));
    BLAS(cublasDestroy(h));
    BLAS(cublasCreate(&h));
}

void host_scalar() {
    set_up();
    const std::vector<float> host = {1, 0};
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &host[0], a, 2, b, 4, &host[1], c, 2));
    SHOW(cudaDeviceSynchronize());
}

void null_matrix() {
    set_up();
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &zero, nullptr, 2, nullptr, 4, &one, c, 2));
    SHOW(cudaDeviceSynchronize());
    BLAS(cublasSgemm(h, N, N, 2, 3, 4, &one, nullptr, 2, b, 4, &zero, c, 2));
    SHOW(cudaDeviceSynchronize());
}

void no_device() {
    BLAS(cublasCreate(&h));
}

void random_numbers() {
    set_up();
    curandGenerator_t dice = nullptr;
    VALUE(curandCreateGenerator(&dice, static_cast<curandRngType_t>(7)));
    VALUE(curandCreateGenerator(&dice, CURAND_RNG_PSEUDO_DEFAULT));
    VALUE(curandSetPseudoRandomGeneratorSeed(dice, 7));
    VALUE(curandGenerateUniform(dice, a, 5));
    VALUE(curandGenerateUniform(dice, a, 0));
    VALUE(curandGenerateNormal(dice, a, 6, 0, 1));
    VALUE(curandGenerateNormal(dice, a, 5, 0, 1));
    VALUE(curandGenerateLogNormal(dice, a, 5, 0, 1));
    VALUE(curandGenerateUniform(nullptr, a, 5));
    SHOW(cudaDeviceSynchronize());
    std::vector<float> host(room);
    VALUE(curandGenerateUniform(dice, host.data(), room));
    SHOW(cudaDeviceSynchronize());
    VALUE(curandGenerateUniform(dice, a, 5));
}

void null_vector() {
    set_up();
    BLAS(cublasSgemv(h, N, 2, 3, &one, a, 2, nullptr, 1, &zero, c, 1));
    SHOW(cudaDeviceSynchronize());
}

void marks() {
    VALUE(nvtxRangePushA("range"));
    VALUE(nvtxRangePop());
    VALUE(nvtxRangeStartA("range"));
}

}  // namespace

int main(int argc, char** argv) {
    // What the libraries print belongs to the recording, in its place.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    return run_scenario(
        argc, argv,
        {SCENARIO(products), SCENARIO(vectors), SCENARIO(sums), SCENARIO(typed_products),
         SCENARIO(bad_arguments), SCENARIO(bad_typed_arguments), SCENARIO(complaint_on_stdout),
         SCENARIO(matrix_copies), SCENARIO(settings), SCENARIO(host_matrix), SCENARIO(host_scalar),
         SCENARIO(null_matrix), SCENARIO(null_vector), SCENARIO(no_device),
         SCENARIO(random_numbers), SCENARIO(marks)});
}
