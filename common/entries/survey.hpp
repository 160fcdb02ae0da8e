/// @file
/// Tries a function on many shapes.
#pragma once

#include <vector>

#include "entries/search.hpp"

namespace clinic {

/// How many shapes to try.
enum class Breadth {
    brief,  ///< A few rectangles of whole tiles, and a few odd ones.
    full,   ///< Square, rectangular, tiny, prime, tile-sized, one-over and long ones.
};

/// The attempts of the usage that is right most often, among the fit's own and its rivals, the
/// smallest shape first. A shape on which our launch may be at fault counts as not possible.
std::vector<Attempt> survey(TestSubject& subject, const Fit& fit, Breadth breadth);

}  // namespace clinic
