#include "simulator/runtime/kernel_loops.hpp"

#include <algorithm>
#include <array>

#include "simulator/runtime/block.hpp"

#pragma GCC visibility push(default)
extern "C" {
int clinic_cutting = 0;
}
#pragma GCC visibility pop

namespace clinic::sim {
namespace {

constexpr std::uint64_t loads_of_a_long_block = 4'000'000;
constexpr std::uint64_t loads_of_a_long_round = 16;

/// How things stood as a loop's current round began.
struct Round {
    Time block = 0;
    std::uint32_t thread = 0;
    std::uint64_t accesses = 0;
    std::uint64_t loads = 0;
    std::uintptr_t last_store = 0;
    int long_rounds = 0;
};

LoopCut loops_to_cut = LoopCut::none;
std::uint32_t spared = 0;
std::uint64_t block_loads = 0;
std::uintptr_t last_store = 0;
std::array<Round, 1024> rounds;

}  // namespace

void cut_loops(LoopCut which, std::uint32_t spared_thread) {
    spared = spared_thread;
    loops_to_cut = which;
    clinic_cutting = 0;
}

void start_counting_rounds() {
    block_loads = 0;
    clinic_cutting =
        loops_to_cut != LoopCut::none && loops_to_cut != LoopCut::cells_if_long ? 1 : 0;
}

void stop_cutting_loops() {
    if (runs_alone()) return;
    clinic_cutting = 0;
    block_loads = std::max(block_loads, loads_of_a_long_block);
}

void count_for_rounds(const Access& access) {
    if (access.touch != Touch::read) {
        last_store = access.address;
    } else if (++block_loads == loads_of_a_long_block && loops_to_cut == LoopCut::cells_if_long) {
        clinic_cutting = 1;
    }
}

#pragma GCC visibility push(default)
extern "C" {

int clinic_loop_ended(unsigned loop) {
    rounds[loop % rounds.size()].block = 0;
    return 0;
}

int clinic_next_round(unsigned loop) {
    if (running == nullptr) return 1;
    Round& last = rounds[loop % rounds.size()];
    Round next{order.block, running->number, current_launch->accesses, block_loads, last_store};
    // If another thread has been here since, the loop has a barrier, and all must stay in it.
    if (last.block == next.block && last.thread == next.thread) {
        const bool stored = next.last_store != last.last_store;
        const bool only_loaded = !stored && next.accesses != last.accesses;
        if (loops_to_cut == LoopCut::terms) {
            if (only_loaded) return clinic_loop_ended(loop);
        } else if (loops_to_cut == LoopCut::of_bystanders) {
            if (only_loaded && next.loads == last.loads && next.thread != spared)
                return clinic_loop_ended(loop);
        } else if (stored && next.loads - last.loads >= loads_of_a_long_round) {
            next.long_rounds = last.long_rounds + 1;
        }
    }
    if (next.long_rounds == 2) {
        current_launch->trimmed = true;
        return clinic_loop_ended(loop);
    }
    last = next;
    return 1;
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim
