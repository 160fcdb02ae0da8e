// Code that never runs may name anything, and what is not simulated stops the run where it stands.
#include "has.hpp"
#include "simulator/one_source.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

using NotSimulated = OneSource;

TEST_F(NotSimulated, StopsTheRunOnlyWhenItIsReached) {
    const std::string source = read_file(TEST_DIR "/driver/names_everything.cu.in");
    build(source);
    const Simulation whole = run();
    EXPECT_EQ(whole.process.out, "42 3\nend\n");
    EXPECT_EQ(whole.result.unsupported, "");

    // For each mode from 1 on: words of the line that it stops at, and of the reason.
    const std::vector<std::pair<std::string, std::string>> stops = {
        {"if (mode == 1)", "PTX instruction tcgen05.fence"},
        {"mode == 2", "%gridid"},
        {"case 3", "8 bits"},
        {"cudaGraph_t", "graphs"},
        {"void solve", "cuSPARSE"},
        {"thrust::sort(", "Thrust (thrust::sort)"},
        {"mode == 7", "cuSPARSE"},
        {"case CUSPARSE", "cuSPARSE"},
        {"cuInit", "driver API"},
    };
    int mode = 0;
    for (const auto& [words, reason] : stops) {
        const SimulationResult result = run(++mode).result;
        EXPECT_TRUE(has(result.unsupported, sformat("my.cu:{}: ", line_with(source, words))));
        EXPECT_TRUE(has(result.unsupported, reason));
        EXPECT_FALSE(has_error(result.findings)) << words;
    }
}

TEST_F(NotSimulated, NamesTheHelpersOfTheSamples) {
    build("#include <helper_cuda.h>\nint main() { checkCudaErrors(cudaFree(0)); }");
    EXPECT_TRUE(has(run().result.unsupported, "my.cu:2: checkCudaErrors comes from the helper"));
}

TEST_F(NotSimulated, NamesFragmentsOfFourBits) {
    build("#include <mma.h>\nint main() { nvcuda::wmma::experimental::precision::s4* nibbles; }");
    EXPECT_TRUE(has(run().result.unsupported, "WMMA on numbers of 4 bits"));
}

TEST_F(NotSimulated, DoesNotHideAMisspelling) {
    const std::string source = "void f() { cudaGraph_t g; }\nint main() { cudaMemCpy(); }";
    EXPECT_TRUE(has(refusal<BadInput>(source), "my.cu:2: error"));
}

TEST_F(NotSimulated, IsRefusedAtOnceWhereItCannotBeCutOut) {
    const std::string constructor =
        "struct S { int n;\n S() : n(cudaGraphSize) {} };\nint main() { S s; }";
    EXPECT_TRUE(has(refusal<CannotRun>(constructor), "my.cu:2: the simulator does not cover"));
    const std::string declared = "extern \"C\" int cuInit(int);\nint main() { cuInit(0); }";
    EXPECT_TRUE(has(refusal<CannotRun>(declared), "driver API"));
}

}  // namespace
}  // namespace clinic::sim
