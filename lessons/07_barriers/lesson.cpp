#include "course/examples.hpp"
#include "harness/limits.hpp"
#include "support/format.hpp"

namespace clinic {

Lesson lesson_07_barriers() {
    const auto loads_saved = [](const TrialResult& fixed) {
        const std::int64_t loads = fixed.simulation.launches.at(0).global_loads;
        const double plain = 2 * multiply_adds(fixed.simulated);
        return sformat(
            "It loads from global memory {} times. Without tiles that would be {:.0f}, or {:.0f} "
            "times as many.",
            loads, plain, plain / static_cast<double>(loads));
    };
    return {
        .title = "Shared tiles need two barriers",
        .range = {.multiple = 16, .lifted_by = lesson_on::tile_bounds},
        .question =
            "The threads of a block read the same numbers from global memory again and again, and "
            "that is slow. So let them share: each thread copies one element of a and one of b "
            "into tiles in fast shared memory, all use the tiles, and then they move on to the "
            "next pair.",
        .scenes = {{"buggy", random_trial(16, 16, 16), "With k = 16 the tiles are filled once:"},
                   {"buggy", random_trial(32, 32, 64), "With k = 64 they are filled four times:"}},
        .explanation =
            "Threads do not run in step. __syncthreads() is a barrier: no thread of the block "
            "passes it until all have reached it. The first barrier keeps a fast thread from "
            "reading a tile that is not yet full. Nothing keeps it from going round the loop and "
            "refilling a tile that slower threads are still reading. That is a race, and a GPU may "
            "get away with it for many runs.",
        .afterword = loads_saved,
        .moral =
            "A shared tile needs a barrier between writing and reading, and another between "
            "reading and writing again.",
        .trials = {random_trial(16, 16, 16), random_trial(32, 32, 64), random_trial(16, 48, 80)},
        .traced_trial = 1,
        .task =
            "Make multiply right, in whatever order the threads run, when m, n and k are multiples "
            "of 16. Keep the shared tiles.",
        .goal = through_tiles({64, 64, 64}),
        .hints =
            {"It is right when the loop over the tiles runs once, and wrong when it runs again.",
             "Picture one thread far ahead of the others. It has finished its inner loop. What "
             "does it do next, and what are the others still doing?",
             "Every thread must finish reading the tiles before any thread refills them. That "
             "takes a second __syncthreads()."},
    };
}

}  // namespace clinic
