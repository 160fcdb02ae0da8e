#include "entries/launch_guesses.hpp"

#include <algorithm>

#include "support/format.hpp"

namespace clinic {
namespace {

constexpr std::int64_t warp = 32;

template <typename T>
void add_once(std::vector<T>& list, T item) {
    if (std::ranges::count(list, item) == 0) list.push_back(std::move(item));
}

/// The count of tiles that cover a size.
std::string tiles_over(const std::string& size, std::int64_t tile) {
    return tile == 1 ? size : sformat("({} + {}) / {}", size, tile - 1, tile);
}

/// Where one block reached the matrix's edge, its tile may be longer than was seen.
std::vector<std::int64_t> tile_sides(const TestSubject& subject, std::int64_t seen,
                                     std::int64_t side, unsigned threads) {
    if (seen < side || side == 1) return {seen};
    std::vector<std::int64_t> sides;
    if ((threads > side && !threads_cooperate(subject)) || subject.function.uses({"gridDim"}))
        sides.push_back(threads);
    const std::vector<std::int64_t> numbers = subject.numbers();
    for (const std::int64_t length : {side, 2 * side}) {
        if (std::ranges::count(numbers, length) > 0) add_once(sides, length);
    }
    add_once(sides, seen);
    return sides;
}

/// Whole warps. One comes early, since it suits every kernel whose warps work alone.
std::vector<std::string> blocks_of_warps(const TestSubject& subject) {
    const sim::DefinedFunction& kernel = subject.function;
    std::vector<std::int64_t> counts = {1, 4, 8, 2, 16, 32};
    for (const std::int64_t number : subject.numbers()) {
        if (number % warp == 0 && number <= most_threads_in_a_block)
            add_once(counts, number / warp);
    }
    for (const std::int64_t count : {3, 6, 12}) add_once(counts, count);
    std::vector<std::string> blocks;
    if (!kernel.uses({"threadIdx.y"})) {
        for (const std::int64_t count : counts) blocks.push_back(std::to_string(count * warp));
        return blocks;
    }
    for (const std::int64_t count : counts) {
        // Each way to lay the warps out in x and y, or in y and z.
        for (std::int64_t first = 1; first <= count; ++first) {
            if (count % first != 0) continue;
            blocks.push_back(kernel.uses({"threadIdx.z"})
                                 ? sformat("{}, {}, {}", warp, first, count / first)
                                 : sformat("{}, {}", first * warp, count / first));
        }
        if (count == 8) blocks.emplace_back("16, 16");
    }
    return blocks;
}

}  // namespace

bool threads_cooperate(const TestSubject& subject) {
    return subject.uses_tensor_cores() ||
           std::ranges::any_of(subject.function.words, [](const std::string& word) {
               return word == "__shared__" || word == "DynamicShared" || word.starts_with("__shfl");
           });
}

std::vector<std::string> block_guesses(const TestSubject& subject) {
    if (!subject.given.block.empty()) return {subject.given.block};
    if (const std::optional<Geometry>& own = subject.entry.geometry) {
        const auto [x, y, z] = own->block;
        return {z == 1 ? sformat("{}, {}", x, y) : sformat("{}, {}, {}", x, y, z)};
    }
    if (subject.uses_tensor_cores()) return blocks_of_warps(subject);
    if (!subject.function.uses({"threadIdx", "thread_rank", "thread_index"})) return {"1"};

    const bool flat = !subject.function.uses({"threadIdx.y"});
    std::vector<std::string> blocks;
    const auto add = [&](std::int64_t x, std::int64_t y) {
        if (x * y > most_threads_in_a_block) return;
        add_once(blocks, flat ? std::to_string(x * y) : sformat("{}, {}", x, y));
    };
    const std::vector<std::int64_t> numbers = subject.numbers();
    if (!threads_cooperate(subject)) add(16, 16);
    for (const std::int64_t number : numbers) {
        if (flat && number >= 32) add(number, 1);
        if (number >= 4) add(number, number);
    }
    for (const std::int64_t side : {16, 32, 8}) add(side, side);
    for (const std::int64_t x : numbers) {
        add(x, 1);
        for (const std::int64_t y : numbers) add(x, y);
    }
    for (const std::int64_t x : {32, 16, 8, 64, 4, 128, 256, 2, 1}) {
        for (const std::int64_t y : {8, 4, 16, 2, 32, 1, 64}) {
            if (x * y >= 16) add(x, y);
        }
    }
    return blocks;
}

std::vector<LaunchText> grid_guesses(const TestSubject& subject, const Attempt& one_block) {
    const std::string block = one_block.usage.launch.value_or(LaunchText{}).block;
    if (!subject.given.grid.empty()) return {{subject.given.grid, block}};
    if (!subject.function.uses({"blockIdx", "group_index", "this_grid"})) return {{"1", block}};

    const Xyz threads = block_of(subject, one_block.usage, one_block.shape);
    const unsigned down = threads.y > 1 ? threads.y : threads.x;
    const bool flat = !subject.function.uses({"blockIdx.y"});
    std::vector<LaunchText> launches;
    const auto add = [&](const std::string& grid) { add_once(launches, {grid, block}); };
    // A block may take the next cells, whichever rows they lie in.
    if (flat && one_block.shape.n > 1) add(tiles_over("$m * $n", one_block.rows * one_block.cols));
    for (const std::int64_t rows : tile_sides(subject, one_block.rows, one_block.shape.m, down)) {
        for (const std::int64_t cols :
             tile_sides(subject, one_block.cols, one_block.shape.n, threads.x)) {
            const std::string high = tiles_over("$m", rows);
            const std::string wide = tiles_over("$n", cols);
            if (flat) {
                add(high);
                add(wide);
                add(sformat("({}) * ({})", high, wide));
            } else {
                add(sformat("{}, {}", wide, high));
                add(sformat("{}, {}", high, wide));
            }
        }
    }
    if (flat && threads.y == 1) add(tiles_over("$m * $n", threads.x));
    return launches;
}

std::vector<LaunchText> growing_launches(const TestSubject& subject) {
    if (!subject.given.block.empty() || subject.uses_tensor_cores()) return {};
    const sim::DefinedFunction& kernel = subject.function;
    std::vector<LaunchText> launches;
    const auto add = [&](const char* grid, std::initializer_list<const char*> blocks) {
        for (const char* block : blocks)
            launches.push_back({subject.given.grid.empty() ? grid : subject.given.grid, block});
    };
    if (kernel.uses({"threadIdx.y"})) {
        if (!kernel.uses({"blockIdx"})) add("1", {"$n, $m", "$m, $n"});
    } else if (!kernel.uses({"blockIdx"})) {
        add("1", {"$m * $n", "$n", "$m"});
    } else if (kernel.uses({"blockIdx.y"})) {
        add("$n, $m", {"$k"});
        add("$m, $n", {"$k"});
    } else {
        add("$m", {"$n"});
        add("$n", {"$m"});
        add("$m * $n", {"$k"});
    }
    return launches;
}

}  // namespace clinic
