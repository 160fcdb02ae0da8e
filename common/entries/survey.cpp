#include "entries/survey.hpp"

#include <algorithm>

#include "entries/launch_guesses.hpp"
#include "harness/limits.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// A shape with each of its sizes changed in turn.
template <typename Change>
void add_each_side(std::vector<Shape>& shapes, const Shape& shape, Change change) {
    const auto [m, n, k] = shape;
    shapes.insert(shapes.end(), {{change(m), n, k}, {m, change(n), k}, {m, n, change(k)}});
}

std::vector<Shape> shapes_for(const Fit& fit, Breadth breadth) {
    const Shape tile = tile_of(fit);
    const auto [m, n, k] = tile;
    const std::int64_t side = std::max({m, n, k});
    const Shape over = {fit.unit.m + 1, fit.unit.n + 1, fit.unit.k + 1};
    const auto twice = [](std::int64_t size) { return 2 * size; };
    const auto one_more = [](std::int64_t size) { return size + 1; };
    const auto one_less = [](std::int64_t size) { return size == 2 ? 3 : size - 1; };
    std::vector<Shape> shapes = {fit.unit, {3, 5, 7}, {side, side, side}, {m + 1, n + 1, k + 1}};
    add_each_side(shapes, fit.unit, twice);
    add_each_side(shapes, tile, twice);
    add_each_side(shapes, tile, one_more);
    add_each_side(shapes, over, one_less);
    if (breadth == Breadth::brief) return shapes;

    shapes.insert(shapes.end(), {{1, 1, 1},
                                 {2, 2, 2},
                                 {2, 3, 4},
                                 {4, 2, 3},
                                 {7, 3, 5},
                                 {17, 13, 19},
                                 {32, 32, 32},
                                 {33, 33, 33},
                                 {32, 64, 96},
                                 {37, 43, 29},
                                 {67, 31, 71},
                                 {m - 1, n - 1, k - 1},
                                 {2 * m, 2 * n, 2 * k},
                                 {2 * m, n, 3 * k},
                                 {100, 100, 100},
                                 {129, 65, 9},
                                 {65, 257, 5},
                                 {128, 128, 32}});
    const Shape small = fit.unit == Shape{1, 1, 1} ? over : fit.unit;
    add_each_side(shapes, small, [](std::int64_t size) { return size + (size + 1) / 2; });
    for (const std::int64_t length : {300, 1100})
        add_each_side(shapes, small, [&](std::int64_t size) { return (length / size + 1) * size; });
    return shapes;
}

std::vector<Task> tasks_for(const TestSubject& subject, const Fit& fit, const Usage& usage,
                            Breadth breadth) {
    // A term costs less on tensor cores, and their tiles are larger.
    const double most_work =
        (subject.uses_tensor_cores() && breadth == Breadth::full ? 4 : 1) *
        std::max(1.2e6, (usage.ties == "mmm" ? 8 : 2) * multiply_adds(fit.unit));
    std::vector<Shape> shapes;
    std::vector<Shape> wishes = shapes_for(fit, breadth);
    // A pipeline may take one and a half units, and not half of one.
    if (subject.uses_tensor_cores())
        add_each_side(wishes, fit.unit, [](std::int64_t size) { return (size + 1) / 2; });
    for (const Shape& wish : wishes) {
        // With fewer free sizes, each that was changed still gets its turn.
        for (const Shape& shape : {usage.fit(wish), usage.fit({wish.k, wish.n, wish.m})}) {
            if (std::ranges::count(shapes, shape) == 0 && multiply_adds(shape) <= most_work &&
                multiply_adds(shape) > 0)
                shapes.push_back(shape);
            if (usage.ties == "mnk") break;
        }
    }
    std::ranges::stable_sort(shapes, {}, multiply_adds);
    std::vector<Task> tasks;
    tasks.reserve(shapes.size());
    for (const Shape& shape : shapes) tasks.push_back({usage, shape});
    return tasks;
}

/// A hang takes seconds, so one is enough.
std::vector<Attempt> survey_of(TestSubject& subject, const Fit& fit, const Usage& usage,
                               Breadth breadth) {
    return attempt_each(subject, tasks_for(subject, fit, usage, breadth),
                        [](const Attempt& attempt) { return attempt.has_error("timeout"); });
}

/// Whether a rival is right on one of a few shapes that failed. On tiny ones chance would be.
bool is_worth_a_survey(TestSubject& subject, const Usage& rival,
                       const std::vector<Attempt>& attempts) {
    constexpr std::size_t few = 3;
    std::vector<Shape> failed;
    for (const Attempt& attempt : attempts) {
        if (!attempt.passed() && attempt.shape.m > 1 && attempt.shape.k > 1)
            failed.push_back(attempt.shape);
    }
    std::vector<Task> tasks;
    for (std::size_t i = 0; i < std::min(few, failed.size()); ++i)
        tasks.push_back(
            {rival, rival.fit(failed[i * failed.size() / std::min(few, failed.size())])});
    return !tasks.empty() && attempt_each(subject, tasks, &Attempt::passed).back().passed();
}

/// On a small matrix, a block that we guessed may have been right with too few threads or too many.
std::vector<Usage> with_other_blocks(const TestSubject& subject, const Attempt& passed) {
    Usage usage = passed.usage;
    if (!usage.launch || !subject.given.block.empty() || subject.entry.geometry ||
        !threads_cooperate(subject) || subject.uses_tensor_cores())
        return {};
    const Xyz block = block_of(subject, usage, passed.shape);
    const bool flat = !subject.function.uses({"threadIdx.y"});
    std::vector<Usage> others;
    for (const unsigned quarters : {8U, 2U, 16U, 1U}) {
        const unsigned x = std::max(1U, block.x * quarters / 4);
        usage.launch->block = flat ? std::to_string(x) : sformat("{}, {}", x, block.y);
        others.push_back(usage);
        usage.launch->block = sformat("{}, {}", block.x, std::max(1U, block.y * quarters / 4));
        if (!flat) others.push_back(usage);
    }
    return others;
}

/// Where more blocks mend a result, it was our grid that fell short.
void excuse_short_grids(TestSubject& subject, std::vector<Attempt>& attempts) {
    for (Attempt& attempt : attempts) {
        if (!attempt.failed() || attempt.missed == 0 || attempt.has_error()) continue;
        Task generous = attempt;
        generous.usage.grid_factor = 4;
        const Attempt again = attempt_each(subject, {generous}).front();
        attempt.possible = again.has_error() || again.right_share() <= attempt.right_share();
    }
}

}  // namespace

std::vector<Attempt> survey(TestSubject& subject, const Fit& fit, Breadth breadth) {
    if (fit.closest.usage.only) return {fit.closest};
    const auto passes = [](const std::vector<Attempt>& attempts) {
        return std::ranges::count_if(attempts, &Attempt::passed);
    };
    std::vector<Attempt> best = survey_of(subject, fit, fit.closest.usage, breadth);
    bool own = true;
    std::vector<Usage> rivals = with_other_blocks(subject, fit.closest);
    rivals.insert(rivals.begin(), fit.rivals.begin(), fit.rivals.end());
    for (const Usage& rival : rivals) {
        if (best.back().has_error("timeout") || !is_worth_a_survey(subject, rival, best)) continue;
        std::vector<Attempt> attempts = survey_of(subject, fit, rival, breadth);
        if (passes(attempts) <= passes(best)) continue;
        best = std::move(attempts);
        own = false;
    }
    if (own && std::ranges::count(best, fit.closest.shape, &Attempt::shape) == 0)
        best.push_back(fit.closest);
    std::ranges::stable_sort(best, {}, [](const Attempt& one) { return multiply_adds(one.shape); });
    if (subject.function.is_kernel && subject.given.grid.empty()) excuse_short_grids(subject, best);
    return best;
}

}  // namespace clinic
