// What is said of a library's calls. Their results are in tests/conformance, and their faults in
// tests/corpus.
#include <algorithm>

#include "has.hpp"
#include "simulator/one_source.hpp"
#include "support/error.hpp"

namespace clinic::sim {
namespace {

class Cublas : public OneSource {
protected:
    /// Runs statements that have a handle `h`, and buffers `a`, `b` and `c` of 64 unset floats.
    SimulationResult result_of(const std::string& statements) {
        build(R"(
            #include <cublas_v2.h>
            #include <cuda.h>
            __global__ void twice(const float* from, float* to) { to[threadIdx.x] = 2 * from[threadIdx.x]; }
            int main() {
                const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
                const float zero = 0, one = 1, two = 2;
                float *a, *b, *c, host[64];
                cudaMalloc(&a, sizeof host);
                cudaMalloc(&b, sizeof host);
                cudaMalloc(&c, sizeof host);
                const auto clear = [](float* buffer) { cudaMemset(buffer, 0, sizeof host); };
                const auto fetch = [&](float* buffer) { cublasGetVector(64, 4, buffer, 1, host, 1); };
                cublasHandle_t h;
                cublasCreate(&h);
                const auto square = [&] { cublasSgemm(h, N, N, 8, 8, 8, &one, a, 8, b, 8, &zero, c, 8); };
            )" +
              statements + "\n}");
        return run().result;
    }

    static bool reports(const SimulationResult& result, Severity severity,
                        const std::string& kind) {
        return std::ranges::any_of(result.findings, [&](const Finding& finding) {
            return finding.severity == severity && finding.kind == kind;
        });
    }
};

TEST_F(Cublas, SaysWhatACallComputesForArraysStoredByRows) {
    const SimulationResult result = result_of(R"(
        clear(a), clear(b);
        square();
        cublasSgemmStridedBatched(h, T, T, 2, 3, 4, &two, a, 4, 8, b, 3, 12, &zero, c, 2, 6, 5);
        cublasSgemv(h, T, 4, 8, &one, a, 4, b, 1, &one, c, 1);)");
    ASSERT_EQ(result.kernels.size(), 3U);
    EXPECT_EQ(result.kernels[0].name, "cublasSgemm");
    EXPECT_EQ(result.kernels[0].text,
              "a × b, 8×8 by 8×8, stored by columns; for arrays stored by rows that is b × a");
    EXPECT_TRUE(has(result.kernels[1].text, "2×4 by 4×3, 5 times"));
    EXPECT_TRUE(has(result.kernels[1].text, "3×4 by 4×2, the transpose of 2 × a × b"));
    EXPECT_EQ(result.kernels[2].text,
              "transpose(a) × b + c, 8×4 by 4×1, stored by columns; for a matrix stored by rows "
              "that is a × b + c");
    for (const KernelResult& kernel : result.kernels) EXPECT_EQ(kernel.verdict, Verdict::right);
    EXPECT_TRUE(reports(result, Severity::note, "product"));
    EXPECT_FALSE(has_error(result.findings));
}

TEST_F(Cublas, CallsARefusedProductWrongAndItsIgnoredStatusUnchecked) {
    const SimulationResult result =
        result_of("cublasSgemm(h, N, N, 8, 8, 8, &one, a, 4, b, 8, &zero, c, 8);");
    ASSERT_EQ(result.kernels.size(), 1U);
    EXPECT_EQ(result.kernels[0].verdict, Verdict::wrong);
    EXPECT_TRUE(has(result.findings.at(0).message, "lda is 4, but must be at least m, which is 8"));
    EXPECT_TRUE(has(result.findings.at(1).message, "failed with CUBLAS_STATUS_INVALID_VALUE"));
    EXPECT_TRUE(reports(result, Severity::error, "unchecked-error"));
}

TEST_F(Cublas, DoesNotCallAStatusThatIsTestedUnchecked) {
    const SimulationResult result =
        result_of("if (cublasSgemm(h, N, N, 8, 8, 8, &one, a, 4, b, 8, &zero, c, 8)) return 1;");
    EXPECT_TRUE(reports(result, Severity::error, "launch"));
    EXPECT_FALSE(reports(result, Severity::error, "unchecked-error"));
}

TEST_F(Cublas, DoesNotTakeTheNameOfSuccessForAFailureThatWasSeen) {
    const SimulationResult result = result_of(R"(
        cublasSgemm(h, N, N, 8, 8, 8, &one, a, 4, b, 8, &zero, c, 8);
        const char* name = cublasGetStatusName(CUBLAS_STATUS_SUCCESS);
        cuGetErrorName(CUDA_SUCCESS, &name);)");
    EXPECT_TRUE(has(result.findings.at(1).message, "failed with CUBLAS_STATUS_INVALID_VALUE"));
}

TEST_F(Cublas, OnlyWarnsOfGarbageThatIsNeverFetched) {
    const SimulationResult result = result_of("square(); clear(a), clear(b); square(); fetch(c);");
    EXPECT_TRUE(reports(result, Severity::warning, "uninitialized"));
    EXPECT_FALSE(has_error(result.findings));
}

TEST_F(Cublas, FollowsGarbageThroughARepeatAndAKernel) {
    const SimulationResult result =
        result_of("square(); square(); twice<<<1, 64>>>(c, b); fetch(b);");
    EXPECT_TRUE(reports(result, Severity::error, "uninitialized"));
}

TEST_F(Cublas, SurvivesSizesThatWereNeverSet) {
    const SimulationResult result = result_of(R"(
        const int huge = 2000000000;
        cublasSgemmStridedBatched(h, N, N, huge, huge, huge, &one, a, huge, -1LL << 62, b, huge, 1, &zero, c, huge, 1, huge);)");
    EXPECT_EQ(result.findings.at(0).kind, "out-of-bounds");
    EXPECT_FALSE(reports(result, Severity::error, "crash"));
}

TEST_F(Cublas, KeepsItsVerdictWhenALaterCallIsNotSimulated) {
    const SimulationResult result =
        result_of("clear(a), clear(b); square();\ncublasSswap(h, 64, a, 1, c, 1);");
    EXPECT_TRUE(has(result.unsupported, "cuBLAS (cublasSswap)"));
    EXPECT_EQ(result.kernels.size(), 1U);
}

TEST_F(OneSource, ATileCountsAmongThoseOfItsParent) {
    build(R"(
        #include <cooperative_groups.h>
        namespace cg = cooperative_groups;
        __global__ void k() {
            const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
            const auto quad = cg::tiled_partition<4>(warp);
            if (threadIdx.x != 41) return;
            printf("%u of %u, ", warp.meta_group_rank(), warp.meta_group_size());
            printf("%u of %u", quad.meta_group_rank(), quad.meta_group_size());
        }
        int main() { k<<<1, 96>>>(); return cudaDeviceSynchronize(); })");
    EXPECT_EQ(run().process.out, "1 of 3, 2 of 8");
}

TEST_F(OneSource, AHostVectorKeepsItsMemoryWhenItIsAssignedTo) {
    build(R"(
        #include <thrust/device_vector.h>
        #include <thrust/host_vector.h>
        int main() {
            thrust::host_vector<int> host(4);
            const int* before = host.data();
            host = thrust::device_vector<int>(4, 7);
            printf("%d", before[3]);
            thrust::device_vector<int> device = host;
            thrust::generate(device.begin(), device.end(), [before] { return *before; });
        })");
    const Simulation simulation = run();
    EXPECT_EQ(simulation.process.out, "7");
    EXPECT_FALSE(has_error(simulation.result.findings));
    EXPECT_TRUE(has(simulation.result.unsupported, "does not cover Thrust's algorithms"));
}

TEST_F(OneSource, AMissingIncludeOfALibraryIsTheLearnersMistake) {
    EXPECT_THROW(build("int main() { cublasHandle_t handle; }"), BadInput);
}

TEST_F(OneSource, AProgramMayDefineTheLettersOfCublasTypes) {
    build(R"(
        #define S (1 << 4)
        #define D 64
        #define H 480
        #include <cublas_v2.h>
        int main() { printf("%d", cublasDscal(nullptr, 1, nullptr, nullptr, 1)); })");
    EXPECT_EQ(run().process.out, "1");
}

TEST_F(OneSource, AHelperHeaderSeesWhichLibrariesAreIncluded) {
    settings.include_dirs = {at("")};
    write("helper_cuda.h", R"(
        #if defined CUBLAS_API_H_ && defined CURAND_H_ && defined __DRIVER_TYPES_H__
        inline int is_integrated() {
            int value = -1;
            cudaDeviceGetAttribute(&value, cudaDevAttrIntegrated, 0);
            return value;
        }
        #endif)");
    build(R"(
        #include <cublas_v2.h>
        #include <curand.h>
        #include <helper_cuda.h>
        int main() { printf("%d %s", is_integrated(), cudaGetErrorName(cudaErrorPriorLaunchFailure)); })");
    EXPECT_EQ(run().process.out, "0 cudaErrorPriorLaunchFailure");
}

}  // namespace
}  // namespace clinic::sim
