// Faults that a host's compiler and memory would hide, and the right programs nearest to them.
#include "has.hpp"
#include "simulator/one_source.hpp"

namespace clinic::sim {
namespace {

class HiddenFault : public JudgedProgram {};

TEST_P(HiddenFault, IsFoundIfItIsThere) {
    const std::string found = complaints(build_and_run(GetParam().source));
    if (*GetParam().expected == '\0') {
        EXPECT_EQ(found, "");
    } else {
        EXPECT_TRUE(has(found, GetParam().expected));
    }
}

const JudgedCase hidden_faults[] = {
    {"ReferenceToTheHost", R"(__global__ void k(int& n) { n = 1; }
        int main() { int count; k<<<1, 1>>>(count); })",
     "1: error wrong-space: the kernel uses count"},
    {"ReferenceToManagedMemory", R"(__global__ void k(int& n) { n = 1; }
        int main() { int* p; cudaMallocManaged(&p, 4); k<<<1, 1>>>(*p); cudaFree(p); })",
     ""},
    {"ConstantWritten", R"(__constant__ int table[2];
        __global__ void k() { table[1] = 1; }
        int main() { k<<<1, 1>>>(); })",
     "2: error wrong-space: the kernel writes table"},
    {"SymbolAsArgument", R"(__device__ int x[1];
        __global__ void k(int* p) { ++*p; }
        int main() { int one = 1; cudaMemcpyToSymbol(x, &one, 4); k<<<1, 1>>>(x); })",
     "2: error wrong-space"},
    {"SymbolInAPlainCopy", R"(__device__ int x[1];
        int main() { int one = 1; cudaMemcpy(x, &one, 4, cudaMemcpyHostToDevice); })",
     "2: error copy: cudaMemcpy cannot reach"},
    {"SymbolsByTheirAddresses", R"(__device__ int x[1], y[1], *to_y = y;
        __global__ void k(int* p, int* q) { *q = ++*p; }
        int main() {
            int *p, *q, one = 1;
            cudaGetSymbolAddress((void**)&p, x);
            cudaMemcpyFromSymbol(&q, to_y, sizeof q);
            cudaMemcpy(p, &one, 4, cudaMemcpyHostToDevice);
            k<<<1, 1>>>(p, q);
        })",
     ""},
#ifndef __clang__  // It copies a struct as plain bytes.
    {"AlignedStructOffItsBoundary", R"(struct __align__(16) Four { float v[4]; };
        __global__ void k(float* p) { *(Four*)(p + 8) = *(const Four*)(p + 2); }
        int main() { float* p; cudaMalloc(&p, 64); cudaMemset(p, 0, 64); k<<<1, 1>>>(p); })",
     "2: error misaligned"},
    {"PlainStructOffThatBoundary", R"(struct __align__(16) Unused {}; struct Two { double a, b; };
        __global__ void k(double* p) { *(Two*)(p + 4) = *(Two*)(p + 1); }
        int main() { double* p; cudaMalloc(&p, 64); cudaMemset(p, 0, 64); k<<<1, 1>>>(p); cudaFree(p); })",
     ""},
    {"AggregateVectorOffItsBoundary", R"(float4 zero = {0};
        __global__ void k(float* p) { float4 v = *(float4*)(p + 2); *p = v.x; }
        int main() { float* p; cudaMalloc(&p, 64); cudaMemset(p, 0, 64); k<<<1, 1>>>(p); })",
     "2: error misaligned"},
#endif
    {"AggregateVectorPastTheEnd", R"(float4 zero = {0};
        __global__ void k(float4* p) { p[1] = make_float4(1, 2, 3, 4); }
        int main() { float4* p; cudaMalloc(&p, 16); k<<<1, 1>>>(p); })",
     "2: error out-of-bounds"},
    {"SharedArrayAfterAnOddOne", R"(__global__ void k() {
            __shared__ float odd[3], tile[4];
            *(float4*)tile = make_float4(odd[0] = 1, 2, 3, 4);
        }
        int main() { k<<<1, 1>>>(); })",
     "3: warning misaligned"},
    {"AlignedSharedArrayAfterAnOddOne", R"(__global__ void k() {
            __shared__ float odd[3];
            __shared__ __align__(16) float tile[4];
            *(float4*)tile = make_float4(odd[0] = 1, 2, 3, 4);
        }
        int main() { k<<<1, 1>>>(); })",
     ""},
    {"SuggestedBlockWithinLaunchBounds", R"(__global__ void __launch_bounds__(128) k() {}
        int main() { int grid, block; cudaOccupancyMaxPotentialBlockSize(&grid, &block, k); k<<<1, block>>>(); })",
     ""},
    {"VectorOverrun", "#include <vector>\nint main() { std::vector<int> v(4); v[4] = 1; }",
     "2: error out-of-bounds"},
};
INSTANTIATE_TEST_SUITE_P(Hardware, HiddenFault, testing::ValuesIn(hidden_faults), name_of_case);

/// Has an nvcc that says 72 registers, and leaves a mark when it is asked.
class Registers : public JudgedProgram {
protected:
    void SetUp() override {
        write_script("nvcc", sformat(R"(
            touch '{}'
            echo "ptxas info    : Compiling entry function '_Z1kv' for 'sm_90'" >&2
            echo "ptxas info    : Used 72 registers, used 0 barriers" >&2)",
                                     at("asked").string()));
    }

    Simulation launch(const std::string& body, int threads) {
        build(
            sformat("__global__ void k() {{ {} }}\n"
                    "int main() {{ k<<<1, {}>>>(); return cudaGetLastError() == 701; }}",
                    body, threads));
        return simulate({.arguments = {at("program")}, .environment = {{"CUDACXX", at("nvcc")}}},
                        {});
    }
};

TEST_F(Registers, RefuseABlockThatNeedsTooMany) {
    const Simulation simulation = launch("float sums[8][8];", 1024);
    EXPECT_TRUE(
        has(complaints(simulation), "2: error launch: k never ran: nvcc gives each thread 72"));
    EXPECT_EQ(simulation.process.exit_status, 1);
    EXPECT_EQ(complaints(launch("float sums[8][8];", 896)), "");
}

TEST_F(Registers, AreNotAskedAboutInTheUsualRun) {
    EXPECT_EQ(complaints(launch("float sums[8][8];", 256)), "");
    EXPECT_EQ(complaints(launch("__shared__ float tile[32][32]; float pair[2];", 1024)), "");
    EXPECT_FALSE(std::filesystem::exists(at("asked")));
}

}  // namespace
}  // namespace clinic::sim
