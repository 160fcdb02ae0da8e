/// @file
/// The difference between two sources.
#pragma once

#include <string>

namespace clinic {

/// One side of a diff.
struct NamedText {
    std::string name;  ///< For the diff's heading.
    std::string text;  ///< Lines that end in a newline.
};

/// A shortest unified diff, with this many unchanged lines around each change. `patch` accepts it.
/// Empty if the texts are the same. Runs `diff`, and throws CannotRun if that fails.
std::string unified_diff(const NamedText& before, const NamedText& after, int context, bool colour);

}  // namespace clinic
