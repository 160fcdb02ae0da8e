// We refuse what nvcc refuses, and take what it takes. If the build has one, it must agree.
#include <optional>

#include "has.hpp"
#include "simulator/one_source.hpp"

namespace clinic::sim {
namespace {

/// What nvcc makes of a source. Nothing in a build without CUDA.
std::optional<ProcessResult> ask_nvcc(const std::filesystem::path& source) {
    if (std::string_view(TEST_NVCC).empty()) return std::nullopt;
    return run_process(
        {.arguments = {TEST_NVCC, "-arch=sm_90", "-c", source}, .directory = source.parent_path()});
}

class NvccRefuses : public JudgedProgram {};

TEST_P(NvccRefuses, AndSoDoWe) {
    std::string verdict;
    try {
        verdict = complaints(build_and_run(GetParam().source));
    } catch (const BadInput& error) {
        verdict = error.what();
    }
    EXPECT_TRUE(has(verdict, GetParam().expected));
    if (const auto nvcc = ask_nvcc(at("my.cu"))) {
        EXPECT_NE(nvcc->exit_status, 0);
    }
}

const JudgedCase refused_cases[] = {
    {"LaunchOfNoKernel", "void k() {}\nint main() { k<<<1, 1>>>(); }", "2: error nvcc-refuses"},
    {"KernelCalledPlainly", "template <int N> __global__ void k() {}\nint main() { k<2>(); }",
     "the kernel k is called like a plain function"},
    {"KernelWithResult", "float __global__ k() { return 1; }\nint main() {}",
     "1: error nvcc-refuses"},
    {"DeviceFunctionOnHost", "__device__ int at(int i) { return i; }\nint main() { return at(0); }",
     "host code calls at"},
    {"HostFunctionOnDevice", R"(int twice(int i) { return 2 * i; }
        __device__ int helper() { return twice(1); }
        __global__ void k(int* p) { *p = helper(); }
        int main() {})",
     "2: error nvcc-refuses"},
    {"HostVariableOnDevice", R"(int rows = 2, n = 4;
        __global__ void k(int* p, int row) { p[row * n] = 1; }
        int main() {})",
     "device code uses n"},
    {"HostLibraryOnDevice", "__global__ void k(int* p) { *p = rand(); }\nint main() {}",
     "uses rand"},
    {"ArrayOfRunTimeLength", R"(__global__ void k(float* p, int n) {
            float row[n];
            *p = row[0] = 1;
        }
        int main() {})",
     "2: error nvcc-refuses"},
    {"SharedInitializer", "__global__ void k() {\n__shared__ float a, t[2] = {}; }\nint main() {}",
     "2: error nvcc-refuses"},
    {"TooMuchConstantData",
     "__constant__ float a[9000];\n__constant__ float b[9000];\nint main() {}",
     "2: error nvcc-refuses"},
    {"AtomicOfAnotherType", "__global__ void k(float* p) { atomicMax(p, 1.f); }", "atomicMax"},
    {"DynamicSharedOfTwoTypes",
     R"(template <class T> __global__ void k() { extern __shared__ T tile[]; }
        int main() { k<int><<<1, 1>>>(); k<float><<<1, 1>>>(); })",
     "array tile has two types"},
    {"NoStdio", "#include <stdlib.h>\nint main() { printf(\"x\"); }", "2: warning nvcc-refuses"},
    {"NoAssert", "#include <iostream>\nint main() { assert(1); }", "without <assert.h>"},
    {"NoStdint", "#include <vector>\nuint32_t x;\nint main() {}", "without <stdint.h>"},
    {"OldPrefetch", "int main(int n, char** p) {\nif (n < 0) cudaMemPrefetchAsync(p, 1, 0); }",
     "2: warning removed-api"},
    {"OldAdvice",
     "void f(int* p) { cudaMemAdvise(p, 1, cudaMemAdviseSetReadMostly, 0); }\nint main() {}",
     "1: warning removed-api"},
};
INSTANTIATE_TEST_SUITE_P(Nvcc, NvccRefuses, testing::ValuesIn(refused_cases), name_of_case);

class NvccTakes : public JudgedProgram {};

TEST_P(NvccTakes, AndSoDoWe) {
    const Simulation simulation =
        build_and_run(std::string("#include <stdio.h>\n") + GetParam().source);
    EXPECT_EQ(complaints(simulation), "");
    EXPECT_EQ(simulation.process.out, GetParam().expected);
    if (const auto nvcc = ask_nvcc(at("my.cu"))) {
        EXPECT_EQ(nvcc->exit_status, 0) << nvcc->err;
    }
}

const JudgedCase taken_cases[] = {
    {"QualifiersInMacros", R"(
        #define BOTH __host__ __device__
        #define KERNEL __global__ void
        BOTH int one() { return 1; }
        KERNEL k() { printf("%d", one()); }
        int main() { k<<<one(), 1>>>(); cudaDeviceSynchronize(); })",
     "1"},
    {"CodeForTheDevicePassAlone", R"(
        __device__ int on_device() { return 1; }
        int main() {
        #ifdef __CUDA_ARCH__
            on_device();
        #endif
        })",
     ""},
    {"CodeThatIsLeftOut", R"(
        __device__ int one() { return 1; }
        int two() { return 2; }
        template <int N> __global__ void never(int* p) { *p = two(); }
        inline __device__ int unused() { return two(); }
        int main() {
        #if 0
            one();
        #endif
            printf("%d", int(sizeof(one())));
        })",
     "4"},
    {"NamesThatAreHidden", R"(
        #include <algorithm>
        using namespace std;
        int n = 1, width = 2, row[2];
        const int size = 3;
        int index_of(int i) { return i; }
        __device__ void swap(float& a, float& b) { a = b; }
        struct Box { int row; __device__ int index_of(int i) { return i; } };
        __global__ void k(int n) {
            int a = 0, width = n, *row = &a;
            Box box{1};
            const auto index_of = [](int i) { return i; };
            printf("%d", n + width + row[0] + size + box.row + box.index_of(1) + index_of(1));
        }
        void kernel() {}
        template <typename K> void start(K kernel) { kernel<<<1, 1>>>(1); }
        int main() { swap(n, width); int lengths[n]; start(k); cudaDeviceSynchronize(); })",
     "8"},
    {"DynamicSharedOfOneType", R"(
        __global__ void a() { extern __shared__ float s[]; }
        __global__ void b() { extern __shared__ float s[]; }
        namespace other { __global__ void c() { extern __shared__ int s[]; } }
        int main() {})",
     ""},
    {"VectorsAsAggregates", R"(
        union Pack { float4 v; float f[4]; };
        Pack packed(float4 v) { Pack pack = {v}; return pack; }
        int main() {
            float2 pairs[2] = {1, 2, 3, 4};
            float4 zero = {0};
            Pack pack;
            pack = packed(make_float4(5, 6, 7, 8));
            printf("%g %g %g", pairs[1].x, zero.w, pack.f[1]);
        })",
     "3 0 6"},
    {"NamesOfCpp20", R"(
        #include <functional>
        using namespace std;
        float lerp(float a, float b, float t) { return a + t * (b - a); }
        int identity = 1, concept = 2, requires = 3;
        int main() { printf("%g", lerp(identity, concept + requires, 0.5f)); })",
     "3"},
    {"MacrosWithOurNames", R"(
        #define sim 1
        #define clinic 2
        #define launch(kernel) kernel<<<sim, 1, 4>>>()
        #define pass(x) 3
        __global__ void __launch_bounds__(32) k() { __shared__ int a; extern __shared__ int b[]; }
        int main() { int* p; cudaMalloc(&p, 4); launch(k); cudaFree(p); })",
     ""},
    {"NullForADeducedKernel", R"(
        template <class T> __global__ void k(T value, const float* bias) { printf("%d", value + !bias); }
        template <class T> __global__ void j(T* p, int* bias, float x) { printf("%g", x + !bias); }
        int main() { k<<<1, 1>>>(1, NULL); j<<<1, 1>>>((int*)0, 0, 2); cudaDeviceSynchronize(); })",
     "23"},
    {"HostAtomics", R"(
        #include <atomic>
        int main() {
            std::atomic<short> x{6};
            x |= 1; x &= 5; x ^= 12;
            short seen = 0;
            while (!x.compare_exchange_weak(seen, seen + 1)) {}
            printf("%d", x.load());
        })",
     "10"},
    {"NewPrefetch", R"(int main() {
            int* p;
            cudaMallocManaged(&p, 4);
            const cudaMemLocation place{cudaMemLocationTypeDevice, 0};
            printf("%d", cudaMemPrefetchAsync(p, 4, place, 0));
            cudaFree(p);
        })",
     "0"},
};
INSTANTIATE_TEST_SUITE_P(Nvcc, NvccTakes, testing::ValuesIn(taken_cases), name_of_case);

using Dialects = JudgedProgram;

TEST_F(Dialects, IncludeCpp20) {
    const Simulation simulation = build_and_run(R"(
        #include <concepts>
        #include <cstdio>
        template <std::integral T> __global__ void k(T x) { printf("%d", x); }
        int main() { k<<<1, 1>>>(7); cudaDeviceSynchronize(); })");
    EXPECT_EQ(simulation.process.out, "7");
}

using TextOfAProgram = JudgedProgram;

TEST_F(TextOfAProgram, IsJudgedOnlyOnRequest) {
    settings.judge_text = false;
    EXPECT_EQ(complaints(build_and_run("void k() {}\nint main() { k<<<1, 1>>>(); }")), "");
}

TEST_F(TextOfAProgram, GivesAWarningForAFormatThatPrintsGarbage) {
    const std::string found = complaints(build_and_run(R"(#include <stdio.h>
        typedef float real;
        template <class T> void show(T x) { sizeof x == 4 ? printf("%d", x) : printf("%f", x); }
        __global__ void k(real* p) { printf("%d", *p); }
        void f(int i) { fprintf(stderr, "%f", i); }
        void g(int i) { printf("%d %d", i); }
        void h(int i) { printf("%d %ld %u %x %p", sizeof i, i, i, &i, i); show(i); }
        int main() {})"));
    for (const char* line : {"4: warning format", "5: warning format", "6: warning format"})
        EXPECT_TRUE(has(found, line));
    EXPECT_EQ(std::count(found.begin(), found.end(), '\n'), 3) << found;
}

}  // namespace
}  // namespace clinic::sim
