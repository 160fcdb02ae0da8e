#include "entries/search.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <tuple>

#include "entries/launch_guesses.hpp"
#include "entries/roles.hpp"

namespace clinic {
namespace {

/// Small enough for a kernel that has a single block.
constexpr std::int64_t small_side = 8;

/// The greater, the closer an attempt came. One on pointers of the wrong side came nowhere, and a
/// few cells are right by chance.
auto closeness(const Attempt& attempt) {
    return std::tuple(attempt.passed(), attempt.possible && !attempt.refused(),
                      !attempt.has_error("wrong-space copy"),
                      static_cast<int>(10 * attempt.right_share()),
                      attempt.missed == 0 && !attempt.wrote_outside(), attempt.written > 0,
                      !attempt.read_outside(), !attempt.has_error("uninitialized out-of-bounds"),
                      !attempt.has_error());
}

const Attempt& closest_of(const std::vector<Attempt>& attempts) {
    return *std::ranges::max_element(attempts, {}, closeness);
}

void keep_closer(std::optional<Fit>& best, std::optional<Fit> fit) {
    if (fit && (!best || closeness(fit->closest) > closeness(best->closest))) best = std::move(fit);
}

Task task_on(const Usage& usage, std::int64_t side) {
    return {usage, usage.fit({side, side, side})};
}

Usage launched_with(Usage usage, LaunchText launch) {
    usage.launch = std::move(launch);
    return usage;
}

/// Squares that are whole tiles for some kernel with these numbers.
std::vector<std::int64_t> sides_to_try(const TestSubject& subject, const Usage& usage) {
    if (usage.only) return {0};
    const std::vector<std::int64_t> numbers = subject.numbers();
    const auto has = [&](std::int64_t number) { return std::ranges::count(numbers, number) > 0; };
    std::vector<std::int64_t> sides = {64, 128};
    if (has(128) && threads_cooperate(subject)) std::swap(sides[0], sides[1]);
    if (has(256)) sides.push_back(256);
    if (subject.uses_tensor_cores() && !subject.entry.geometry) {
        // On less than a whole tile, too few warps can seem enough.
        sides = {256, 512};
        if (has(48) || has(96) || has(192)) sides.insert(sides.begin() + 1, 384);
        return subject.function.uses({"blockIdx"}) ? sides : std::vector<std::int64_t>{64, 32, 16};
    }
    for (const std::int64_t number : numbers) {
        if (number <= 100 && !std::has_single_bit(static_cast<std::uint64_t>(number)))
            sides.push_back(number * ((number + 31) / number + (number <= 32 ? 0 : 1)));
    }
    return sides;
}

/// Whether another size might do better: with this one it did not stay within whole tiles.
bool size_may_be_to_blame(const Attempt& attempt) {
    return attempt.missed > 0 || attempt.read_outside() || attempt.wrote_outside() ||
           attempt.has_error("uninitialized out-of-bounds misaligned");
}

/// Tries launches on one square. Those that do as well as the best are its rivals.
Fit fit_launches(TestSubject& subject, const Usage& usage, const std::vector<LaunchText>& launches,
                 std::int64_t side) {
    std::vector<Task> tasks;
    tasks.reserve(launches.size());
    for (const LaunchText& launch : launches)
        tasks.push_back(task_on(launched_with(usage, launch), side));
    const std::vector<Attempt> attempts = attempt_each(subject, tasks, &Attempt::passed);
    Fit fit{closest_of(attempts)};
    for (std::size_t i = attempts.size(); i < launches.size(); ++i)
        fit.rivals.push_back(launched_with(fit.closest.usage, launches[i]));
    return fit;
}

/// One block shows the tile that a block computes, and so the grid.
Fit fit_block(TestSubject& subject, const Usage& usage, const Attempt& one_block,
              std::int64_t side) {
    const std::int64_t tile = std::lcm(one_block.rows, one_block.cols);
    const std::int64_t whole = tile > 2 * side ? side : (side + tile - 1) / tile * tile;
    return fit_launches(subject, usage, grid_guesses(subject, one_block), whole);
}

std::optional<Fit> fit_kernel(TestSubject& subject, const Usage& usage, std::int64_t side) {
    std::vector<Task> tasks;
    for (const std::string& block : block_guesses(subject))
        tasks.push_back(task_on(launched_with(usage, {"1", block}), side));
    const auto writes_elsewhere = [](const Attempt& attempt) {
        return attempt.written == 0 && !attempt.has_error() &&
               std::ranges::any_of(attempt.run.result.launches, &LaunchSummary::global_stores);
    };
    const auto is_clean = [](const Attempt& attempt) {
        return attempt.written > 0 && !attempt.has_error();
    };
    // Threads that work alone compute the same in any block, right or wrong.
    const auto is_promising = [&](const Attempt& attempt) {
        return is_clean(attempt) && (attempt.spoilt == 0 || !threads_cooperate(subject));
    };
    const auto is_decisive = [&](const Attempt& attempt) {
        return is_promising(attempt) || writes_elsewhere(attempt) ||
               (attempt.has_error("timeout") && !subject.uses_tensor_cores());
    };

    // Too few warps often compute a part of the tile rightly.
    const int most_followed = subject.uses_tensor_cores() ? 16 : 6;
    std::optional<Fit> best;
    std::vector<Attempt> others;
    for (int followed = 0; !tasks.empty() && followed < most_followed; ++followed) {
        std::vector<Attempt> attempts = attempt_each(subject, tasks, is_decisive);
        tasks.erase(tasks.begin(), tasks.begin() + std::ssize(attempts));
        const Attempt last = attempts.back();
        if (is_promising(last)) {
            attempts.pop_back();
            keep_closer(best, fit_block(subject, usage, last, side));
            if (best && !size_may_be_to_blame(best->closest) && !best->closest.has_error())
                return best;
        } else if (is_decisive(last)) {
            return best.value_or(Fit{last});
        }
        others.insert(others.end(), attempts.begin(), attempts.end());
    }

    // No block was right. Follow those whose faults are least likely to come from their size.
    std::ranges::stable_sort(others, std::greater(), [](const Attempt& attempt) {
        return std::tuple(attempt.written > 0, !attempt.refused(),
                          !attempt.has_error("uninitialized launch"), !attempt.wrote_outside(),
                          attempt.spoilt == 0, !attempt.has_error("out-of-bounds"));
    });
    for (std::size_t i = 0; i < std::min<std::size_t>(others.size(), 3); ++i) {
        keep_closer(best, others[i].written > 0 ? fit_block(subject, usage, others[i], side)
                                                : Fit{others[i]});
    }
    return best;
}

/// A block for each cell does not suit a kernel whose blocks compute tiles, and would take minutes.
bool suits_grid(const Fit& fit, const std::string& grid) {
    const auto has_it = [&](const Usage& usage) {
        return usage.launch && usage.launch->grid == grid;
    };
    return has_it(fit.closest.usage) || std::ranges::any_of(fit.rivals, has_it);
}

std::optional<Fit> fit_usage(TestSubject& subject, const Usage& usage) {
    const bool is_kernel = subject.function.is_kernel;
    const auto fit_side = [&](std::int64_t side) -> std::optional<Fit> {
        if (!is_kernel) return Fit{attempt_each(subject, {task_on(usage, side)}).front()};
        if (!subject.given.is_complete()) return fit_kernel(subject, usage, side);
        return fit_launches(subject, usage, {subject.given}, side);
    };
    std::optional<Fit> best;
    for (const std::int64_t side : sides_to_try(subject, usage)) {
        if (best && (!size_may_be_to_blame(best->closest) ||
                     best->closest.has_error("wrong-space timeout")))
            break;
        // So large a square takes long, and mends only a tile that hung over the edge.
        if (best && side > 256 && !best->closest.read_outside() && !best->closest.wrote_outside() &&
            (is_kernel || best->closest.missed == 0))
            break;
        keep_closer(best, fit_side(side));
    }
    const std::vector<LaunchText> growing =
        is_kernel ? growing_launches(subject) : std::vector<LaunchText>{};
    if (best && best->closest.passed()) {
        for (const LaunchText& launch : growing) {
            if (suits_grid(*best, launch.grid))
                best->rivals.push_back(launched_with(best->closest.usage, launch));
        }
    } else if (!growing.empty()) {
        keep_closer(best, fit_launches(subject, usage, growing, small_side));
    } else if (!usage.only && (!is_kernel || !subject.given.grid.empty())) {
        // A fixed launch suits one size or a few.
        for (const std::int64_t side : {32, 16, 8, 4}) {
            std::optional<Fit> fit = fit_side(side);
            if (fit && fit->closest.passed()) return fit;
        }
    }
    return best;
}

/// Halves some sizes of a shape that passed, for as long as it still passes.
Shape shrunk(TestSubject& subject, const Usage& usage, const Shape& shape, std::string_view sizes) {
    const std::vector<Attempt> halves = halves_of(subject, {usage, shape}, sizes, &Attempt::passed);
    return halves.empty() ? shape : halves.front().shape;
}

/// Each choice of roles with each launch that suits a square.
std::vector<Task> tasks_on(const Shape& shape, const std::vector<Usage>& usages,
                           const Fit& square) {
    std::vector<Task> tasks;
    for (Usage usage : usages) {
        tasks.push_back({usage, usage.fit(shape)});
        for (const Usage& rival : square.rivals) {
            usage.launch = rival.launch;
            tasks.push_back({usage, usage.fit(shape)});
        }
    }
    return tasks;
}

}  // namespace

std::optional<Fit> fit_square(TestSubject& subject) {
    std::optional<Fit> best;
    for (const Usage& usage : square_usages(subject)) {
        // Once an array has been written, it is the result.
        if (best && best->closest.written > 0 &&
            usage.roles.find('c') != best->closest.usage.roles.find('c'))
            continue;
        keep_closer(best, fit_usage(subject, usage));
        if (best && (best->closest.passed() || best->closest.has_error("timeout"))) break;
    }
    // Some functions have alpha and beta only to look like BLAS, and insist on 1 and 0.
    if (best && best->closest.refused() &&
        best->closest.usage.roles.find('x') != std::string::npos) {
        Usage unscaled = best->closest.usage;
        unscaled.convention.reset();
        std::ranges::replace(unscaled.roles, 'x', '1');
        std::ranges::replace(unscaled.roles, 'y', '0');
        keep_closer(best, fit_usage(subject, unscaled));
    }
    return best;
}

std::optional<Fit> fit_given(TestSubject& subject, const Shape& shape) {
    constexpr std::size_t most_tried = 4;
    std::vector<Usage> usages;
    for (const Usage& square : square_usages(subject)) {
        const std::vector<Usage> rectangular = rectangular_usages(subject, square);
        Usage usage = rectangular.empty() ? square : rectangular.front();
        if (usage.fit(shape) != shape || usages.size() == most_tried) continue;
        usage.only = shape;
        usages.push_back(usage);
    }
    std::optional<Fit> best;
    for (const Usage& usage : usages) {
        keep_closer(best, fit_usage(subject, usage));
        if (best && best->closest.written > 0) break;
    }
    return best;
}

Shape tile_of(const Fit& fit) {
    const std::int64_t least = fit.closest.shape.k < 12 ? 2 : 12;
    Shape tile = fit.unit;
    for (const char size : {'m', 'n', 'k'}) {
        while (size_in(tile, size) < least) size_in(tile, size) *= 2;
    }
    return tile;
}

Fit fit_sizes(TestSubject& subject, Fit square) {
    if (square.closest.usage.only) return square;
    square.unit = shrunk(subject, square.closest.usage, square.closest.shape, "mnk");
    const std::vector<Usage> usages = rectangular_usages(subject, square.closest.usage);
    if (usages.empty()) return square;

    const std::int64_t side = tile_of(square).m;
    const std::vector<Task> tasks = tasks_on({2 * side, 3 * side, side}, usages, square);
    std::vector<Attempt> attempts = attempt_each(subject, tasks, &Attempt::passed);
    const std::size_t tried = attempts.size();
    if (!attempts.back().passed()) {
        if (!surely_takes_rectangles(subject, usages.front())) return square;
        // With more than three sizes it is their names that make us sure.
        if (usages.size() > 6) attempts.resize(square.rivals.size() + 1);
    }
    Fit fit{closest_of(attempts), {}, square.unit};
    for (const char* size : {"k", "m", "n"}) {
        if (fit.closest.passed() && fit.closest.usage.ties == "mnk")
            fit.unit = shrunk(subject, fit.closest.usage, fit.unit, size);
    }
    // A size that only a guard uses can be mistaken, if there are more than three.
    for (const Task& task : std::span(tasks).subspan(tried)) {
        if (task.usage.roles == fit.closest.usage.roles ||
            (usages.size() > 6 && task.usage.launch == fit.closest.usage.launch))
            fit.rivals.push_back(task.usage);
    }
    return fit;
}

Usage fit_shape(TestSubject& subject, const Fit& square, const Shape& shape) {
    std::vector<Usage> usages = rectangular_usages(subject, square.closest.usage);
    std::erase_if(usages, [&](const Usage& usage) { return usage.fit(shape) != shape; });
    if (usages.empty() || square.closest.usage.fit(shape) == shape) return square.closest.usage;
    // Its numbers are wrong anyway, so only where it reads and writes can tell the sizes apart.
    const Shape small = subject.uses_tensor_cores() ? shape : Shape{6, 10, 4};
    const auto strays = [](const Attempt& one) {
        return std::tuple(one.wrote_outside(), one.read_outside(), one.missed > 0);
    };
    return std::ranges::min(attempt_each(subject, tasks_on(small, usages, square)), {}, strays)
        .usage;
}

std::vector<Attempt> halves_of(TestSubject& subject, const Task& task, std::string_view sizes,
                               const std::function<bool(const Attempt&)>& alike) {
    std::vector<Task> tasks;
    for (Shape half = task.shape; size_of(half, sizes.front()) % 2 == 0;) {
        for (const char size : sizes) size_in(half, size) = (size_of(half, size) + 1) / 2;
        tasks.push_back({task.usage, task.usage.fit(half)});
    }
    std::vector<Attempt> halves = attempt_each(subject, tasks, std::not_fn(alike));
    std::erase_if(halves, std::not_fn(alike));
    std::ranges::reverse(halves);
    return halves;
}

Attempt shrink_failure(TestSubject& subject, Attempt failure, const Shape& step) {
    for (const char size : {'m', 'n', 'k'}) {
        const std::int64_t unit = size_of(step, size);
        std::int64_t passes = 0;
        for (std::int64_t fails = size_of(failure.shape, size) / unit; fails - passes > 1;) {
            const std::int64_t middle = (passes + fails) / 2;
            Shape shape = failure.shape;
            size_in(shape, size) = middle * unit;
            if (failure.usage.fit(shape) == failure.shape) break;
            Attempt smaller =
                attempt_each(subject, {{failure.usage, failure.usage.fit(shape)}}).front();
            const bool alike = smaller.fails_like(failure);
            (alike ? fails : passes) = middle;
            if (alike) failure = std::move(smaller);
        }
    }
    return failure;
}

}  // namespace clinic
