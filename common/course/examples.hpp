/// @file
/// Trials that several lessons share: the forum posts' own inputs, and awkward shapes.
#pragma once

#include <vector>

#include "course/lesson.hpp"

namespace clinic {

/// Post A: 4×8 times 8×2, where each number shows its own row and column.
inline Trial forum_a() {
    return {.label = "forum post A's example",
            .shape = {4, 2, 8},
            .a = [](int row, int col) { return (row + 1) + 0.01 * (col + 1); },
            .b = [](int row, int col) { return (row + 1) + 0.001 * (col + 1); },
            .zeroed = true};
}

/// Post B: 3×3, ones times twos.
inline Trial forum_b() {
    return {.label = "forum post B's example",
            .shape = {3, 3, 3},
            .a = all<1>,
            .b = all<2>,
            .zeroed = true};
}

/// Post D: twos times threes, which it posted at a size of 30.
inline Trial forum_d(int size) {
    return {.label = size == 30 ? "forum post D's example" : "post D's example, resized",
            .shape = {size, size, size},
            .a = all<2>,
            .b = all<3>,
            .zeroed = true};
}

/// Post E: a 3×3 matrix and a vector.
inline Trial forum_e() {
    return {.label = "forum post E's example",
            .shape = {3, 1, 3},
            .a = [](int row, int col) { return 3.0 * row + col + 1; },
            .b = [](int row, int /*col*/) { return row == 2 ? -1.0 : 1.0 / (row + 1); },
            .file = "3  1 2 3  4 5 6  7 8 9  1 0.5 -1"};
}

/// Random inputs of this shape.
inline Trial random_trial(std::int64_t m, std::int64_t n, std::int64_t k) {
    return {.label = "random numbers", .shape = {m, n, k}};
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

}  // namespace clinic
