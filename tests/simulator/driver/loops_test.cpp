// What the rewriter adds to loops must change nothing that a program does.
#include "simulator/one_source.hpp"

namespace clinic::sim {
namespace {

using Loops = OneSource;

TEST_F(Loops, OfEveryFormStillCompileAndRun) {
    write("plain.c", R"(
int in_c(int n) {
    int i, j, count = 0;
    for (i = 0; i < n; i++) for (j = 0; j < n; j++) for (float x = 0; x < 1; x += 0.5f) count++;
    return count;
})");
    settings.sources = {at("plain.c")};
    build(R"(#include <cstdio>
#include <vector>
#define BOTH __host__ __device__
#define EACH(i, n) for (int i = 0; i < (n); ++i)
extern "C" int in_c(int n);
constexpr int folded(int n) { int s = 0; for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j) ++s; return s; }
BOTH constexpr int halvings(int n) { int s = 0; while (n > 1) n /= 2, ++s; return s; }
static_assert(folded(3) + halvings(8) == 12);
enum Side { left, right, sides };
int calls = 0;
int bound() { return ++calls < 4 ? 9 : 0; }
int lacks_a_return(int* out) { for (int i = 0; i < 2; ++i) for (int j = 0; j < 2; ++j) for (int k = 0; k < 2; ++k) ++*out; }
struct Grid {
    std::vector<int> cells{1, 2, 3, 4};
public:
    int& at(int row, int col) { return cells[row * 2 + col]; }
    template <int Rounds> void add(int& sum) { for (int r = 0; r < Rounds; ++r) for (int i = 0; i < 2; ++i) for (int j = 0; j < 2; ++j) sum += at(i, j); }
};
__global__ void count(int* out) {
    int left = 3;
    while (int rest = left--) *out += rest;
    do { ++*out; } while (*out < 8);
    EACH(i, 2) for (const int step : {1, 2}) *out += step;
    for (;;) if (++*out > 14) break;
}
int main() {
    int sum = 0;
    Grid grid;
    grid.add<2>(sum);
    lacks_a_return(&sum);
    for (int i = 0; i < bound(); ++i) for (int j = 0; j < 1; ++j) ++sum;
    for (auto it = grid.cells.begin(); it < grid.cells.end(); ++it) for (int j = 0; j < 1; ++j) sum += *it;
    for (int *p = &grid.at(0, 0), *end = p + 2; p < end; ++p) for (int j = 0; j < 1; ++j) sum += *p;
    for (Side s = left; s < sides; s = Side(s + 1)) for (int j = 0; j < 1; ++j) ++sum;
    for (double x = 0.25; x < 1; x += 0.25) for (unsigned char j = 0; j <= 1; ++j) ++sum;
    int* out;
    cudaMallocManaged(&out, sizeof *out);
    *out = 0;
    count<<<1, 1>>>(out);
    cudaDeviceSynchronize();
    printf("%d %d %d %d", sum, calls, *out, in_c(3));
    cudaFree(out);
})");
    SimulationRequest request;
    request.may_sample = true;
    const Simulation simulation = simulate({.arguments = {at("program")}}, request);
    EXPECT_EQ(simulation.process.out, "52 4 15 18");
    EXPECT_FALSE(has_error(simulation.result.findings));
}

TEST_F(Loops, LeaveAnArrayOnTheirLineItsName) {
    build(R"(
__global__ void k(float* out) { float first[4] = {}, second[2] = {}; for (int i = 0; i < 3; ++i) *out = first[i] + second[i]; }
int main() { float* out; cudaMalloc(&out, 4); k<<<1, 1>>>(out); cudaFree(out); })");
    EXPECT_EQ(run().result.findings.at(0).message, "an index is outside second");
}

}  // namespace
}  // namespace clinic::sim
