/// @file
/// Finds out how to call a function, by calling it.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "entries/attempt.hpp"

namespace clinic {

/// How a function is best called.
struct Fit {
    Attempt closest;  ///< The call that came closest. If it passed, its usage is one that works.
    /// Other launches, or other roles for the sizes, which the calls so far do not rule out.
    std::vector<Usage> rivals = {};
    Shape unit = {1, 1, 1};  ///< How far the sizes could be halved with it still being right.
};

/// Looks for a call that gives the product of two squares. Nothing if none could be made.
std::optional<Fit> fit_square(TestSubject& subject);

/// The same on one given shape, for a function that may take no square.
std::optional<Fit> fit_given(TestSubject& subject, const Shape& shape);

/// Goes on from a square that passed: finds the unit, and which parameter is which size. If no
/// choice works and the function may be meant for squares, the result is still for squares.
Fit fit_sizes(TestSubject& subject, Fit square);

/// Goes on from a square that failed: the call that comes closest on this shape, if it may take it.
Usage fit_shape(TestSubject& subject, const Fit& square, const Shape& shape);

/// Halves some sizes of a task, such as "mnk", for as long as the attempts are `alike`. Returns
/// those attempts, the smallest first.
std::vector<Attempt> halves_of(TestSubject& subject, const Task& task, std::string_view sizes,
                               const std::function<bool(const Attempt&)>& alike);

/// A smaller shape that fails as this one does, or else itself. Sizes stay multiples of `step`.
Attempt shrink_failure(TestSubject& subject, Attempt failure, const Shape& step);

/// A multiple of the unit that is large enough to stand for a tile.
Shape tile_of(const Fit& fit);

}  // namespace clinic
