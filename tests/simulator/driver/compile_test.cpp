#include "simulator/driver/compile.hpp"

#include "has.hpp"
#include "simulator/driver/simulate.hpp"
#include "simulator/driver/toolkit.hpp"
#include "simulator/one_source.hpp"
#include "support/error.hpp"

namespace clinic::sim {
namespace {

using Compile = OneSource;

TEST_F(Compile, RunsLaunchesOfEveryForm) {
    const Simulation simulation = build_and_run(R"(
        #define RUN(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
        #define ON(grid, block) <<<grid, block>>>
        extern __shared__ int everywhere[];
        namespace space { __global__ void add(int* sum, int more = 1) { *sum += more; } }
        template <typename T, int N> __global__ void scale(T* sum) { sum[threadIdx.x] *= N; }
        __device__ __noinline__ int through_shared(int value) { return everywhere[0] = value; }
        __global__ void rows(int* sum) {
            extern __shared__ __align__(16) int tile[][2];
            through_shared(100);
            *sum += tile[0][0];
        }
        int main() {
            register int* sum;
            int* managed;
            cudaMallocManaged(&managed, sizeof(int));
            *(sum = managed) = 0;
            int one = 1;
            const unsigned narrowed[] = {one};
            space::add << <1, narrowed[0]>> >(sum);
            RUN(space::add, sum, 2);
            scale<int, 3> ON(1, 1)(sum);
            void (*table[])(int*) = {rows};
            if (sum) table[0]<<<1, 1, 16>>>(sum);
            cudaDeviceSynchronize();
            printf("%d at line %d of %s", *sum, __LINE__, __FILE__);
            cudaFree(managed);
        } // The file ends in a backslash. \)");
    EXPECT_EQ(simulation.process.out, "109 at line 26 of my.cu");
    EXPECT_EQ(simulation.result.launch_count, 4);
    EXPECT_FALSE(has_error(simulation.result.findings));
}

TEST_F(Compile, JoinsSourcesAndHeadersInThreeLanguages) {
    write("include/a.cuh", "#pragma once\n#include \"b.cuh\"\nstruct A {};");
    write("include/b.cuh", R"(#pragma once
        #include <a.cuh>
        static __global__ void k() { printf("%s:%d ", __FILE__, __LINE__); }
        static void go() { k<<<1, 1>>>(); cudaDeviceSynchronize(); })");
    write("plain.c",
          "#include <stdlib.h>\nint* make(void) { int* new = calloc(1, 4); return new; }");
    write("plain.cpp",
          "struct float4 { int own; };\nint twice(int x) { return float4{2 * x}.own; }");
    settings.sources = {at("plain.c"), at("plain.cpp"), at("my.cu")};
    settings.include_dirs = {at("include")};
    settings.definitions = {"T=21", "FLAG"};
    const Simulation simulation = build_and_run(R"(
        #include <a.cuh>
        #include "include\A.cuh"
        extern "C" int* make();
        int twice(int);
        int main() { go(); printf("%d", twice(T) + FLAG + *make()); })");
    EXPECT_EQ(simulation.process.out, "include/b.cuh:3 43");
}

TEST_F(Compile, PutsTheEpilogueAfterTheFirstSource) {
    settings.epilogue = "int main() { printf(\"%d %s\", answer(), __FILE__); }";
    EXPECT_EQ(build_and_run("static int answer() { return 42; } // no newline").process.out,
              "42 <clinic>");
}

TEST_F(Compile, IgnoresARealToolkitAndUnusedLibraries) {
    for (const char* header : {"cuda_runtime.h", "cublas_v2.h", "thrust/sort.h", "vector_types.h"})
        write(std::string("cuda/include/") + header, "#error the real toolkit");
    settings.include_dirs = {at("cuda/include")};
    const Simulation simulation = build_and_run(R"(
        #include <cuda_runtime.h>
        #include "cuda/include/cuda_runtime.h"
        #include "device_launch_parameters.h"
        #include <vector_types.h>
        #include <cublas_v2.h>
        #include <thrust/sort.h>
        #if 0
        #include "missing.h"
        cublasHandle_t handle；
        #endif
        inline __device__ void unused() { asm("bar.sync 0;"); }
        int main() { printf("ran"); })");
    EXPECT_EQ(simulation.process.out, "ran");
}

TEST_F(Compile, RefusesARealToolkitThatAMacroLeadsTo) {
    write("cuda/include/cublas_v2.h", "");
    const std::string source = "#define QUOTED(x) #x\n#include QUOTED(cuda/include/cublas_v2.h)";
    EXPECT_TRUE(has(refusal<CannotRun>(source), "cublas_v2.h"));
}

TEST_F(Compile, TakesHabitsFromVisualStudioAndOpenMp) {
    const Simulation simulation = build_and_run(R"(
        #include "stdafx.h"
        #include <conio.h>
        #include <omp.h>
        const double start = omp_get_wtime();
        void main() { __int64 big = 1LL << 40; printf_s("%lld", big); getch(); system("pause"); })");
    EXPECT_EQ(simulation.process.out, "1099511627776");
    EXPECT_EQ(simulation.process.err, "");
}

TEST_F(Compile, TakesThoseHabitsInPlainCToo) {
    write("openmp.c", R"(
        #include <omp.h>
        double seconds(void) { return omp_get_wtime(); }
        int threads(void) { omp_set_num_threads(4); return later() * omp_get_max_threads(); }
        int later(void) { return 10; })");
    write("windows.c", R"(
        #include <conio.h>
        #include <windows.h>
        int slept(void) {
            const long long start = (LONGLONG)GetTickCount64();
            Sleep(20);
            printf_s("%d ", getch());
            return GetTickCount64() - start >= 20 && omp_get_thread_num() == 0;
        })");
    settings.sources = {at("openmp.c"), at("windows.c")};
    const Simulation simulation = build_and_run(R"(
        #include <omp.h>
        extern "C" { double seconds(); int threads(); int slept(); }
        int main() {
            const double before = omp_get_wtime(), between = seconds(), after = omp_get_wtime();
            printf("%d %d %d", slept(), threads(), before <= between && between <= after);
        })");
    EXPECT_EQ(simulation.process.out, "10 1 10 1");
}

TEST_F(Compile, LeavesACFileItsOwnFunctionOfSuchAName) {
    write("keys.c", "int key(void) { return getch(); }\nint getch(void) { return 7; }");
    settings.sources = {at("keys.c")};
    EXPECT_EQ(
        build_and_run(R"(extern "C" int key(); int main() { printf("%d", key()); })").process.out,
        "7");
}

struct Refused {
    const char* name;
    const char* source;
    const char* place;
    const char* cause;
};

class Mistake : public Compile, public testing::WithParamInterface<Refused> {};

TEST_P(Mistake, IsShownAtTheLearnersLine) {
    const std::string message = refusal<BadInput>(GetParam().source);
    EXPECT_TRUE(has(message, GetParam().place));
    EXPECT_TRUE(has(message, GetParam().cause));
}

INSTANTIATE_TEST_SUITE_P(
    Compile, Mistake,
    testing::Values(
        Refused{"Misspelling", "int main() {\n cudaMemCpy(0, 0, 0, cudaMemcpyDefault); }",
                "my.cu:2: error", "cudaMemCpy"},
        Refused{"Arguments",
                "__global__ void k(int*, int) {}\nint main() {\nk<<<1, 1>>>(1.5, 1); }",
                "my.cu:3: error", "do not fit the kernel"},
        Refused{"Configuration", "__global__ void k() {}\nint main() { k<<<1>>>(); }",
                "my.cu:2: error", "<<<grid, block>>>"},
        Refused{"OpenBrace", "int main() {\n if (1) {\n}", "my.cu:1: error", "never closed"},
        Refused{"CurlyQuote", "int main() {\n puts(“a”); }", "my.cu:2: error", "curly quote"},
        Refused{"MissingHeader", "\n#include \"cuda_utils.h\"", "my.cu:2: error", "cuda_utils.h"},
        Refused{"NoMain", "__global__ void k() {}", "my.cu", "no main function"},
        Refused{"NoDefinition", "\nvoid f(int);\nint main() { f(1); }", "my.cu:2", "f(int)"}),
    name_of_case);

TEST(MissingName, IsALimitOnlyIfCudaHasIt) {
    for (const char* name : {"cudaGraphLaunch", "curandStateSobol32", "cudaIpcGetMemHandle",
                             "cudaDeviceProp::maxTexture3D", "tex2D"})
        EXPECT_TRUE(has(explain_missing_name(name, {}), name));
    for (const char* name : {"cudaMemCpy", "cudaMaloc", "cudaDeviceSyncronize", "cudaErrorString",
                             "__syncthread", "half", "cub", "reduce", "float4", "threadIDx"})
        EXPECT_EQ(explain_missing_name(name, {}), "") << name;
    EXPECT_TRUE(has(explain_missing_name("cub", {"cub/cub.cuh"}), "CUB"));
    EXPECT_TRUE(has(explain_missing_name("cuda", {"cuda/barrier"}), "libcu++"));
}

TEST(Simulate, ExplainsAProgramThatLeavesNoResult) {
    const Simulation killed = simulate({.arguments = {"sh", "-c", "kill -KILL $$"}}, {});
    ASSERT_EQ(killed.result.findings.size(), 1U);
    EXPECT_EQ(killed.result.findings[0].kind, "crash");
}

TEST(Simulate, BlamesNoLoopIfTheProgramNeverStarted) {
    EXPECT_THROW(simulate({.arguments = {"sleep", "60"}, .timeout_seconds = 0.05}, {}), CannotRun);
}

}  // namespace
}  // namespace clinic::sim
