// Lesson 22 with the choice taken out of its hands: the environment names the tiling and the split.
#include <cuda_pipeline.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>

// The namespace keeps the lesson's `launch` apart from ours.
namespace lesson {
#include "../../lessons/22_last_wave/kernel.cu"  // NOLINT(bugprone-suspicious-include)

template <typename T>
void run_forced(const float* a, const float* b, float* c, int m, int n, int k) {
    const int tiles = ceil_div(m, T::BLOCK_M) * ceil_div(n, T::BLOCK_N);
    const int split = min(tiles, atoi(getenv("SPLIT_TILES")));
    const Plan plan = {tiles - split, split, split == 0 ? k : 2 * T::BLOCK_K, 0};
    (n % 4 == 0 ? run<T, 4> : run<T, 1>)(a, b, c, m, n, k, plan);
}

}  // namespace lesson

cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
    const char tiling = *getenv("TILING");
    if (tiling == 'L') lesson::run_forced<lesson::Large>(a, b, c, m, n, k);
    if (tiling == 'T') lesson::run_forced<lesson::Tall>(a, b, c, m, n, k);
    if (tiling == 'C') lesson::run_forced<lesson::Compact>(a, b, c, m, n, k);
    if (tiling == 'M') lesson::run_forced<lesson::Medium>(a, b, c, m, n, k);
    if (tiling == 'W') lesson::run_forced<lesson::Wide>(a, b, c, m, n, k);
    if (tiling == 'S') lesson::run_forced<lesson::Small>(a, b, c, m, n, k);
    return cudaGetLastError();
}
