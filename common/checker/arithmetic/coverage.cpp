#include "checker/arithmetic/coverage.hpp"

#include <algorithm>

#include "checker/arithmetic/bisect.hpp"
#include "protocol/lessons.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

std::optional<std::int64_t> first_cell(const Footprint& footprint) {
    return footprint[2].empty() ? std::nullopt : std::optional(footprint[2].front());
}

}  // namespace

std::int64_t OutputCoverage::Travel::pace() const {
    return block_step && *block_step > 0 && *block_step % unit == 0 ? *block_step / unit : 0;
}

std::int64_t OutputCoverage::Travel::blocks_needed() const {
    return pace() == 0 ? 1 : (length + pace() - 1) / pace();
}

std::int64_t OutputCoverage::Travel::reach() const {
    return !block_step || pace() == threads ? blocks * threads : threads;
}

std::string OutputCoverage::Travel::formula() const {
    return sformat("blockIdx.{0} * blockDim.{0} + threadIdx.{0}", axis);
}

OutputCoverage::OutputCoverage(const Footprints& footprints)
    : footprints_(footprints),
      output_(footprints.name(2)),
      first_block_(footprints.of_block(0, 0)[2]),
      first_thread_(footprints.of_thread(0, 0)[2]) {
    const dim3& grid = footprints.launch.configuration.grid;
    const dim3& block = footprints.launch.configuration.block;
    auto& [x, y] = travels_;
    x = {'x', grid.x, block.x};
    y = {'y', grid.y, block.y};
    // With no step known, no question has an answer.
    if (first_thread_.empty() || first_thread_.front() != 0) return;
    if (block.x > 1) x.thread_step = first_cell(footprints.of_thread(1, 0));
    if (block.y > 1) y.thread_step = first_cell(footprints.of_thread(0, 1));
    x.block_step = first_cell(footprints.of_block(1, 0));
    y.block_step = first_cell(footprints.of_block(0, 1));
    orient();
    for (Travel& travel : travels_) {
        // In a flat block, one index may stand for both the row and the column.
        const bool is_plain = block.y > 1 ||
                              travel.unit * travel.length == footprints.matrices[2].size() ||
                              travel.pace() == travel.threads;
        travel.one_each =
            first_thread_.size() == 1 && is_plain &&
            travel.thread_step.value_or(travel.pace() == 1 ? travel.unit : 0) == travel.unit;
    }
}

/// Decides which of x and y goes down the rows.
void OutputCoverage::orient() {
    const std::int64_t m = footprints_.shape.m;
    const std::int64_t n = footprints_.shape.n;
    auto& [x, y] = travels_;
    if (y.blocks * y.threads == 1 && y.block_step == 0 && x.thread_step == 1 &&
        first_block_.runs().size() == 1 && first_block_.size() <= x.threads) {
        x.noun = "cell";
        x.length = m * n;
        return;
    }
    // The lanes of a warp share a fragment, so their steps say nothing about the grid's.
    const bool flat = y.threads == 1 || footprints_.launch.tensor;
    const auto step = [&](const Travel& travel) {
        const std::int64_t of_thread = travel.thread_step.value_or(0);
        return of_thread == 0 || (flat && travel.block_step > 0) ? travel.block_step.value_or(0)
                                                                 : of_thread;
    };
    const auto goes_down = [&](const Travel& travel) { return step(travel) % n == 0; };
    bool x_down = step(x) > step(y);
    if (step(y) == 0) x_down = step(x) != 0 && goes_down(x);
    if (step(x) == 0) x_down = step(y) != 0 && !goes_down(y);
    Travel& down = x_down ? x : y;
    down.noun = "row";
    down.length = m;
    down.unit = n;
    (x_down ? y : x).length = n;
    if (footprints_.by_columns) std::swap(x.noun, y.noun);
}

/// The rows or columns that a block covers; 0 if unknown.
std::int64_t OutputCoverage::extent(const Travel& travel) const {
    if (travel.one_each) return travel.threads;
    if (first_block_.stride() != footprints_.shape.n) return 0;
    return travel.unit == 1 ? first_block_.runs().front().end : std::ssize(first_block_.runs());
}

/// A thread with no cell has work to do if it helps to load a tile.
bool OutputCoverage::works(std::int64_t x, std::int64_t y) const {
    const auto [a, b, c] = footprints_.of_thread(x, y);
    return !c.empty() || (!footprints_.has_tiles() && !(a.empty() && b.empty()));
}

/// How many threads along an axis get past the guard.
std::int64_t OutputCoverage::working_threads(const Travel& travel) const {
    const auto is_stopped = [&](std::int64_t at) {
        return travel.axis == 'x' ? !works(at, 0) : !works(0, at);
    };
    return static_cast<std::int64_t>(bisect(1, travel.reach(), is_stopped));
}

std::string OutputCoverage::output_size() const {
    const auto [m, n, k] = footprints_.shape;
    return footprints_.by_columns ? sformat("{}×{}", n, m) : sformat("{}×{}", m, n);
}

std::string OutputCoverage::grid_beside_output() const {
    return sformat("{} is {}; {}", output_, output_size(),
                   geometry_of(footprints_.launch.configuration));
}

std::optional<Explanation> OutputCoverage::flat_launch() const {
    const auto& [x, y] = travels_;
    if (y.blocks * y.threads > 1 || x.threads == 1) return std::nullopt;
    dim3& block = footprints_.launch.configuration.block;
    block.y = 2;
    const bool uses_y = first_cell(footprints_.of_thread(0, 1)).value_or(0) > 0;
    block.y = 1;
    if (!uses_y) return std::nullopt;
    return Explanation{
        sformat("the launch is flat: {}, so threadIdx.y and blockIdx.y are always 0",
                geometry_of(footprints_.launch.configuration)),
        "a plain number gives one dimension only: make the block and the grid with dim3(x, y)",
        lesson_on::launch_config};
}

std::optional<Explanation> OutputCoverage::unused_index() const {
    const auto& [x, y] = travels_;
    if (x.threads * y.threads == 1 && x.block_step == 0 && y.block_step == 0) {
        return Explanation{
            sformat("{}, and the kernel takes its cell from threadIdx alone", grid_beside_output()),
            "every block has just one thread: the grid comes first in <<<grid, block>>>",
            lesson_on::launch_config};
    }
    for (const Travel& travel : travels_) {
        if (travel.thread_step != 0) continue;
        return Explanation{
            sformat("threads that differ only in threadIdx.{} store to the same cell", travel.axis),
            sformat("take the {} from {}", travel.noun, travel.formula()), lesson_on::first_kernel};
    }
    const auto ignores_block = [](const Travel& travel) {
        return travel.block_step == 0 &&
               (travel.blocks > 1 || (travel.one_each && travel.threads < travel.length));
    };
    const auto* const travel = std::ranges::find_if(travels_, ignores_block);
    if (travel == travels_.end()) return std::nullopt;
    const bool both = x.block_step == 0 && y.block_step == 0 && y.one_each;
    Explanation explanation{sformat("the kernel ignores {}, so every block {} the same cells",
                                    both ? "blockIdx" : sformat("blockIdx.{}", travel->axis),
                                    travel->blocks > 1 ? "computes" : "would compute"),
                            sformat("threadIdx counts within one block only: take the {} from {}",
                                    travel->noun, travel->formula()),
                            lesson_on::launch_config};
    if (!travel->one_each) {
        explanation.advice = sformat("start each block's {}s at blockIdx.{} times the tile's size",
                                     travel->noun, travel->axis);
    } else if (both) {
        explanation.advice += sformat(", and the {} likewise", (travel == &x ? y : x).noun);
    }
    return explanation;
}

std::optional<Explanation> OutputCoverage::wrong_step() const {
    const auto [m, n, k] = footprints_.shape;
    const auto& [x, y] = travels_;
    std::int64_t stride = first_block_.stride();
    if (x.thread_step == 1 && y.thread_step) stride = *y.thread_step;
    if (y.thread_step == 1 && x.thread_step) stride = *x.thread_step;
    const bool by_threads = x.thread_step == 1 && y.thread_step == 1;
    if (!footprints_.by_columns && stride != n && (stride == m || stride == k || by_threads)) {
        return Explanation{sformat("the rows of {} are {} long, but the store's index steps by {}",
                                   output_, n, stride),
                           stride_advice(output_, n), lesson_on::index_math};
    }
    for (const Travel& travel : travels_) {
        const auto is_next = [&](std::int64_t cell) { return cell == travel.thread_step; };
        if (first_thread_.find(is_next) > 0) {
            return Explanation{
                sformat("a thread stores {} cells, and the next one in {} starts among them",
                        first_thread_.size(), travel.axis),
                "a thread must store just the cells whose terms it added; if those are one patch, "
                "multiply its place by the size of its patch",
                lesson_on::register_tiles};
        }
        const std::int64_t covered = extent(travel);
        const std::int64_t pace = travel.pace();
        if (travel.blocks == 1 || covered == 0 || pace == 0 || pace == covered) continue;
        return Explanation{
            sformat("a block covers {}, but the next one in {} starts {} further on",
                    counted(covered, travel.noun), travel.axis, pace),
            travel.one_each
                ? sformat("multiply blockIdx.{} by the block's size: take the {} from {}",
                          travel.axis, travel.noun, travel.formula())
                : sformat("a block must cover just as many {}s as blockIdx.{} is multiplied by",
                          travel.noun, travel.axis),
            lesson_on::launch_config};
    }
    return std::nullopt;
}

std::optional<Explanation> OutputCoverage::swapped_grid() const {
    const auto& [x, y] = travels_;
    if (x.blocks == y.blocks || x.blocks_needed() != y.blocks || y.blocks_needed() != x.blocks ||
        x.block_step == 0 || y.block_step == 0 || !(x.block_step || y.block_step))
        return std::nullopt;
    return Explanation{
        sformat("{}, and the kernel takes its {} from x", grid_beside_output(), x.noun),
        sformat("the grid's two sides are swapped: x must cover the {} and y the {}, so it takes "
                "{}×{} blocks",
                counted(x.length, x.noun), counted(y.length, y.noun), y.blocks, x.blocks),
        lesson_on::launch_config};
}

std::optional<Explanation> OutputCoverage::short_grid() const {
    const auto& [x, y] = travels_;
    for (const Travel& travel : travels_) {
        const std::int64_t pace = travel.pace();
        if (travel.blocks >= travel.blocks_needed()) continue;
        const std::string evidence =
            sformat("{}, which reaches {} of its {}", grid_beside_output(), travel.blocks * pace,
                    counted(travel.length, travel.noun));
        const std::int64_t in_x = std::max(x.blocks, x.blocks_needed());
        const std::int64_t in_y = std::max(y.blocks, y.blocks_needed());
        const std::string grid =
            in_y * y.threads == 1 ? sformat("{}", in_x) : sformat("{}×{}", in_x, in_y);
        return Explanation{
            evidence,
            travel.blocks == travel.length / pace
                ? sformat("round the grid up, as in ({} + {}) / {}: it takes {} blocks",
                          travel.length, pace - 1, pace, grid)
                : sformat(
                      "work the grid out from the matrix, as in ({} + {}) / {}: it takes {} blocks",
                      travel.length, pace - 1, pace, grid),
            lesson_on::launch_config};
    }
    return std::nullopt;
}

std::optional<Explanation> OutputCoverage::swapped_guard() const {
    const auto& [x, y] = travels_;
    const auto stops_at = [&](const Travel& travel, std::int64_t limit) {
        return travel.one_each && working_threads(travel) == std::min(limit, travel.reach());
    };
    const Travel& longer = x.length > y.length ? x : y;
    const Travel& shorter = x.length > y.length ? y : x;
    if (x.length == y.length || longer.reach() <= shorter.length ||
        shorter.reach() <= shorter.length || !stops_at(x, y.length) || !stops_at(y, x.length))
        return std::nullopt;
    return Explanation{
        sformat("{} has {}, but the guard stops at {} {}, which is its number of {}s", output_,
                counted(longer.length, longer.noun), longer.noun, shorter.length, shorter.noun),
        "the guard has its two sizes swapped: compare the row with the number of rows, and the "
        "column with the number of columns",
        lesson_on::bounds_guard};
}

std::optional<Explanation> OutputCoverage::tight_guard() const {
    for (const Travel& travel : travels_) {
        if (!travel.one_each) continue;
        const std::int64_t working = working_threads(travel);
        if (working >= std::min(travel.length, travel.reach())) continue;
        return Explanation{
            sformat("the grid has threads for all {} of {}, but from {} {} on they store nothing",
                    counted(travel.length, travel.noun), output_, travel.noun, working),
            sformat("the guard must let every {} below {} through", travel.noun, travel.length),
            lesson_on::bounds_guard};
    }
    return std::nullopt;
}

std::optional<Explanation> OutputCoverage::loose_guard() const {
    const auto& [x, y] = travels_;
    const auto leaks = [&](const Travel& travel) {
        return travel.one_each && working_threads(travel) > travel.length;
    };
    if (leaks(x) && leaks(y) && !works(x.length, y.length)) {
        return Explanation{
            sformat("{} is {}, and the guard stops only the threads that are past both of its "
                    "edges",
                    output_, output_size()),
            "a thread past either edge has no cell: return if row >= rows || col >= columns",
            lesson_on::bounds_guard};
    }
    const auto* const travel = std::ranges::find_if(travels_, leaks);
    if (travel == travels_.end()) return std::nullopt;
    const std::int64_t working = working_threads(*travel);
    const std::string evidence =
        sformat("{} has {}, but threads go on to {} {}", output_,
                counted(travel->length, travel->noun), travel->noun, working - 1);
    std::string advice =
        sformat("the guard must stop every {} from {} on", travel->noun, travel->length);
    if (working == travel->reach()) {
        const bool is_linear = y.length == 1 && x.noun == std::string_view("cell");
        advice = is_linear ? sformat(
                                 "the launch has more threads than there are cells: return if "
                                 "the index is {} or more",
                                 travel->length)
                           : "the launch has more threads than there are cells: return at once if "
                             "row >= rows || col >= columns";
        if (footprints_.has_tiles())
            advice = "a tile hangs over the edge: store only if row < rows && col < columns";
    } else if (working == travel->length + 1) {
        advice = sformat("{}s count from 0, so the guard must stop {} {} too", travel->noun,
                         travel->noun, travel->length);
    }
    return Explanation{evidence, advice,
                       footprints_.has_tiles() ? lesson_on::tile_bounds : lesson_on::bounds_guard};
}

bool OutputCoverage::overhangs() const {
    return std::ranges::any_of(travels_, [](const Travel& travel) {
        return travel.blocks * travel.pace() > travel.length;
    });
}

}  // namespace clinic::checker
