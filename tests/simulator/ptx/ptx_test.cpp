// What a learner is told about inline PTX. tests/conformance/ptx.cu has what it computes.
#include <algorithm>

#include "has.hpp"
#include "simulator/one_source.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

using Ptx = OneSource;

struct PtxFault {
    int mode;
    std::string kind;  // Empty if the run stops, at what is not covered.
    std::string at;    // Words of its line.
    std::string words;
};

TEST_F(Ptx, NamesEachFaultAtTheLineThatCallsItsWrapper) {
    const std::string source = read_file(TEST_DIR "/ptx/ptx_faults.cu.in");
    build(source);
    const SimulationResult right = run().result;
    EXPECT_EQ(right.unsupported, "");
    EXPECT_FALSE(has_error(right.findings));
    const auto note = std::find_if(right.findings.begin(), right.findings.end(),
                                   [](const Finding& one) { return one.lesson == "26_swizzle"; });
    ASSERT_NE(note, right.findings.end());
    EXPECT_EQ(note->line, line_with(source, "load(r, row)"));
    EXPECT_TRUE(has(note->message, "16 passes over the banks, where 2 would do"));

    const std::vector<PtxFault> faults = {
        {1, "out-of-bounds", "COPY(shared", "past the end of in"},
        {2, "crash", "COPY(shared", "32 bytes for a copy of 16"},
        {3, "uninitialized", "load(r, row)", "cp.async.commit_group"},
        {4, "uninitialized", "load(r, row)", "cp.async.wait_group 1"},
        {5, "race", "COPY(shared", "__syncthreads"},
        {6, "misaligned", "load(r, row)", "rows of padded are 24 bytes long"},
        {7, "wrong-space", "load(r, row)", "shared memory, but is given one in in"},
        {8, "out-of-bounds", "load(r, row)", "past the end of tile"},
        {9, "wrong-space", "mode == 9", "needs a pointer"},
        {10, "wrong-space", "mode == 10", "global memory, but is given one in tile"},
        {11, "out-of-bounds", "mode == 11", "write past the end of out"},
        {12, "", "mode == 12", "the PTX instruction brkpt"},
        {13, "", "mode == 13", "ld.shared.u32 with `/ 2]`"},
        {14, "", "mode == 14", "cvt.rz.f16.f32"},
        {15, "barrier", "load(r, row)", "ldmatrix"},
    };
    for (const PtxFault& fault : faults) {
        SCOPED_TRACE(fault.mode);
        const SimulationResult result = run(fault.mode).result;
        if (fault.kind.empty()) {
            EXPECT_TRUE(has(result.unsupported, sformat(":{}: ", line_with(source, fault.at))));
            EXPECT_TRUE(has(result.unsupported, fault.words));
            continue;
        }
        ASSERT_FALSE(result.findings.empty());
        const Finding& first = result.findings.front();
        EXPECT_EQ(first.kind, fault.kind);
        EXPECT_EQ(first.line, line_with(source, fault.at));
        EXPECT_TRUE(has(first.message + "\n" + first.advice, fault.words));
    }
}

TEST_F(Ptx, LetsUnusedRowsPointAnywhereEvenIfNoneIsLoaded) {
    build(R"(
        __global__ void k(int rounds) {
            __shared__ __align__(16) short tile[8][8];
            const unsigned row = __cvta_generic_to_shared(&tile[threadIdx.x][0]);
            for (unsigned i = 0, pair; i < rounds; ++i)
                asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];" : "=r"(pair) : "r"(row));
        }
        int main(int, char** argv) { k<<<1, 32>>>(atoi(argv[1])); })");
    for (const int rounds : {0, 1}) {
        const SimulationResult result = run(rounds).result;
        EXPECT_EQ(result.launch_count, 1);
        EXPECT_FALSE(has_error(result.findings)) << rounds;
    }
}

TEST_F(Ptx, WantsATensorMapThatIsAParameterToBeAGridConstant) {
    build(R"(
        #include <cuda.h>
        // A comment about __grid_constant__ does not count.
        __global__ void k(const CUtensorMap map) {
            __shared__ __align__(128) float tile[4];
            asm volatile("cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [%0, {0}], [%1];"
                         :: "l"(&map), "r"((unsigned)__cvta_generic_to_shared(tile)));
        }
        int main() {
            float* vector;
            cudaMalloc(&vector, 16);
            CUtensorMap map;
            const cuuint64_t size = 4, stride = 16;
            const cuuint32_t box = 4, step = 1;
            cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 1, vector, &size, &stride,
                                   &box, &step, CU_TENSOR_MAP_INTERLEAVE_NONE,
                                   CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_L2_PROMOTION_NONE,
                                   CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
            k<<<1, 1>>>(map);
        })");
    const std::vector<Finding> findings = run().result.findings;
    ASSERT_FALSE(findings.empty());
    EXPECT_EQ(findings.front().kind, "wrong-space");
    EXPECT_TRUE(has(findings.front().advice, "const __grid_constant__ CUtensorMap"));
}

// Lanes 4 to 7 and 20 to 23 multiply random matrices of 8×4 and 4×8; the others multiply zeros.
TEST_F(Ptx, MultipliesInQuadPairs) {
    build(R"(
        #include <cuda_fp16.h>
        __managed__ int a[8][4], b[4][8], wrong;
        #define MULTIPLY(layouts, from_a, from_b) {                                              \
            __align__(8) half x[4], y[4];                                                        \
            for (int i = 0; i < 4; ++i) x[i] = on * from_a, y[i] = on * from_b;                  \
            float d[8] = {};                                                                     \
            asm("mma.sync.aligned.m8n8k4." #layouts ".f32.f16.f16.f32 {%0,%1,%2,%3,%4,%5,%6,%7}," \
                "{%8,%9}, {%10,%11}, {%0,%1,%2,%3,%4,%5,%6,%7};"                                 \
                : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]),        \
                  "+f"(d[6]), "+f"(d[7])                                                         \
                : "r"(((int*)x)[0]), "r"(((int*)x)[1]), "r"(((int*)y)[0]), "r"(((int*)y)[1]));   \
            for (int i = 0; i < 8; ++i) {                                                        \
                for (int p = 0; p < 4; ++p)                                                      \
                    d[i] -= on * a[top + t % 2 + (i & 2)][p] * b[p][(i & 5) + (t & 2)];          \
                atomicAdd(&wrong, d[i] != 0);                                                    \
            }                                                                                    \
        }
        __global__ void k() {
            const int t = threadIdx.x % 4, top = threadIdx.x / 16 * 4, on = threadIdx.x / 4 % 4 == 1;
            MULTIPLY(row.col, a[top + t][i], b[i][top + t])
            MULTIPLY(col.row, a[top + i][t], b[t][top + i])
        }
        int main() {
            for (int i = 0; i < 32; ++i) a[i / 4][i % 4] = rand() % 99, b[i / 8][i % 8] = rand() % 99;
            k<<<1, 32>>>();
            cudaDeviceSynchronize();
            printf("%d wrong", wrong);
        })");
    const Simulation simulation = run();
    EXPECT_EQ(simulation.process.out, "0 wrong");
    EXPECT_EQ(simulation.result.launches.at(0).mma_terms, 2 * 4 * 8 * 8 * 4);
}

TEST_F(Ptx, ReadsEachFormOfANumberAndGuessesAtNone) {
    build(R"(
        __global__ void k() {
            float f[4];
            double d;
            int i;
            asm("mov.f32 %0, 25e-2; mov.f32 %1, -1.5;" : "=f"(f[0]), "=f"(f[1]));
            asm("mov.f32 %0, 0f40000000; mov.f32 %1, 0d4008000000000000;" : "=f"(f[2]), "=f"(f[3]));
            asm("mov.f64 %0, 0d4010000000000000;" : "=d"(d));
            asm("mov.s32 %0, 0xE + 0b11 * 010U;" : "=r"(i));
            printf("%g %g %g %g %g %d", f[0], f[1], f[2], f[3], d, i);
        }
        __global__ void misspelt(int i) { asm("mov.s32 %0, 12abc;" : "=r"(i)); }
        int main() {
            k<<<1, 1>>>();
            cudaDeviceSynchronize();
            fflush(stdout);
            misspelt<<<1, 1>>>(0);
        })");
    const Simulation simulation = run();
    EXPECT_EQ(simulation.process.out, "0.25 -1.5 2 3 4 38");
    EXPECT_TRUE(has(simulation.result.unsupported, "mov.s32 with `abc`"));
}

TEST_F(Ptx, RefusesAPointerForA32BitOperand) {
    const std::string message = refusal<BadInput>(
        "__global__ void k(int* p) {\n asm(\"st.shared.u32 [%0], 0;\" :: \"r\"(p)); }\n"
        "int main() {}");
    EXPECT_TRUE(has(message, "my.cu:2: error"));
    EXPECT_TRUE(has(message, "__cvta_generic_to_shared"));
}

}  // namespace
}  // namespace clinic::sim
