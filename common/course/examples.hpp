/// @file
/// Trials that several lessons share: the inputs of the programs that they retell, awkward shapes,
/// and the counts of their exercises.
#pragma once

#include <vector>

#include "course/lesson.hpp"
#include "protocol/lessons.hpp"

namespace clinic {

/// 2×3 times 3×4, small enough to check by hand.
inline Trial small_whole_numbers() {
    return {.label = "small whole numbers",
            .shape = {2, 4, 3},
            .a = [](int row, int col) { return 3.0 * row + col + 1; },
            .b = [](int row, int col) { return 4.0 * row + col + 1; }};
}

/// Post A: 4×8 times 8×2, where each number shows its own row and column.
inline Trial forum_a() {
    return {.label = "numbers that show their place",
            .shape = {4, 2, 8},
            .a = [](int row, int col) { return (row + 1) + 0.01 * (col + 1); },
            .b = [](int row, int col) { return (row + 1) + 0.001 * (col + 1); },
            .zeroed = true};
}

/// Post B: 3×3, ones times twos.
inline Trial forum_b() {
    return {
        .label = "ones times twos", .shape = {3, 3, 3}, .a = all<1>, .b = all<2>, .zeroed = true};
}

/// Post D: twos times threes, which it posted at a size of 30.
inline Trial forum_d(int size) {
    return {.label = "twos times threes",
            .shape = {size, size, size},
            .a = all<2>,
            .b = all<3>,
            .zeroed = true};
}

/// Post E: a 3×3 matrix and a vector.
inline Trial forum_e() {
    return {.label = "a small matrix and a vector",
            .shape = {3, 1, 3},
            .a = [](int row, int col) { return 3.0 * row + col + 1; },
            .b = [](int row, int /*col*/) { return row == 2 ? -1.0 : 1.0 / (row + 1); }};
}

/// Random inputs of this shape.
inline Trial random_trial(std::int64_t m, std::int64_t n, std::int64_t k) {
    return {.label = "random numbers", .shape = {m, n, k}};
}

/// A result that takes over 1024 blocks of any size. A launch that has the grid and the block the
/// wrong way round works on every smaller one, and is refused here.
inline Trial many_blocks() {
    return {.label = "more blocks than a block has threads", .shape = {1031, 1027, 1}};
}

/// Post B's inputs, with the GPU hidden.
inline Trial no_gpu() {
    Trial trial = forum_b();
    trial.label = "a machine with no GPU";
    trial.condition = Condition::no_device;
    return trial;
}

/// A run for each CUDA call, in which that call fails.
inline Trial failing_calls(const Shape& shape) {
    return {.label = "each CUDA call fails in turn",
            .shape = shape,
            .condition = Condition::failing_calls};
}

/// These trials, then the shapes that break a kernel which is right only for some: primes, one
/// cell, one row, one column.
inline std::vector<Trial> on_any_shape(std::vector<Trial> trials) {
    trials.insert(trials.end(), {random_trial(37, 19, 53), random_trial(1, 1, 1),
                                 random_trial(1, 43, 5), random_trial(41, 1, 7)});
    return trials;
}

/// The same for a kernel with large tiles: one small enough to draw cell by cell, then over a
/// tile's edge, with rows that are not 16-byte aligned and with rows that are.
inline std::vector<Trial> on_large_tiles() {
    return on_any_shape(
        {random_trial(64, 64, 32), random_trial(131, 259, 35), random_trial(132, 264, 40)});
}

/// The same for a source that chooses its tile, and splits k, by the shape and the card.
inline std::vector<Trial> on_any_card() {
    return on_any_shape({
        random_trial(64, 64, 32),
        random_trial(67, 131, 35),
        {.label = "a long k, split", .shape = {33, 36, 701}},
        {.label = "a card of one multiprocessor", .shape = {128, 255, 41}, .multiprocessors = 1},
        {.label = "a card of two", .shape = {125, 252, 67}, .multiprocessors = 2},
    });
}

/// The same for halves, whose rows are 16-byte aligned if their length is a multiple of 8. Over a
/// tile's edge: with no row aligned, with all, and with only a's or only b's. Then a k of many
/// steps.
inline std::vector<Trial> on_tiles_of_halves() {
    return on_any_shape({random_trial(64, 64, 32), random_trial(131, 133, 67),
                         random_trial(133, 136, 72), random_trial(19, 36, 40),
                         random_trial(35, 24, 20), random_trial(17, 40, 328)});
}

/// The same for tiles that TMA brings, which can address only aligned rows: with none, all, or
/// only a's or b's. Then a k that takes a ring of four stages round more than twice.
inline std::vector<Trial> on_a_ring_of_stages() {
    return on_any_shape({random_trial(64, 64, 32), random_trial(131, 133, 67),
                         random_trial(133, 264, 72), random_trial(19, 36, 40),
                         random_trial(35, 24, 20), random_trial(17, 40, 600)});
}

/// What tells a kernel with shared tiles, even of 5×5, from one with none.
inline Goal through_tiles(const Shape& shape) {
    return {shape, {{Measure::global_loads, 0.5}, {Measure::shared_share, 0.5}}};
}

/// The goal of a speed exercise: these targets, and those that no fast kernel misses. The shape
/// holds whole tiles of up to 128×256, and two steps of up to 32 terms.
inline Goal speed_goal(std::vector<Target> targets) {
    targets.insert(targets.end(), {{Measure::stores, 8}, {Measure::blocks, 2}});
    return {{256, 256, 64}, targets, true};
}

/// The same for a kernel on mma.sync, which must do all the multiply-adds, from shared tiles. Its
/// steps may have up to 64 terms.
inline Goal mma_goal(std::vector<Target> targets) {
    targets.insert(
        targets.end(),
        {{Measure::mma_share, 1}, {Measure::global_loads, 0.01}, {Measure::shared_loads, 0.05}});
    Goal goal = speed_goal(targets);
    goal.shape.k = 128;
    return goal;
}

}  // namespace clinic
