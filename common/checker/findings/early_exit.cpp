#include "checker/findings/early_exit.hpp"

#include <algorithm>

#include "checker/findings/describe.hpp"
#include "checker/findings/source_code.hpp"
#include "protocol/lessons.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// The only `return` between the start of a kernel and this line of it.
std::optional<sim::Place> only_return_before(const sim::Place& barrier) {
    const sim::Tokens body = kernel_around(barrier);
    const auto line = sim::tokens_within(body, barrier.text()).begin();
    if (std::count(body.begin(), line, "return") != 1) return std::nullopt;
    return place_at(*barrier.file, *std::find(body.begin(), line, "return"));
}

}  // namespace

Explanation explain_early_exit(const sim::SplitBarrier& barrier) {
    const sim::Place place = place_of(barrier.code);
    const std::uint32_t threads = sim::current_launch->block_threads();
    const std::optional<sim::Place> exit = only_return_before(place);
    return {sformat("{} of the block's {} threads end before the barrier at {}, and so do not fill "
                    "their part of the tile",
                    threads - barrier.present, threads, line_name(place)),
            exit ? sformat("a thread with no cell still has to load: remove the return at {}, and "
                           "guard only the loads and the store",
                           line_name(*exit))
                 : "a thread with no cell still has to load: keep every thread in the loop, and "
                   "guard only the loads and the store",
            lesson_on::tile_bounds};
}

}  // namespace clinic::checker
