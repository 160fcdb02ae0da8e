/// @file
/// Rewrites `extern __shared__ T name[];` as a reference to the simulator's memory.
#pragma once

#include <string>
#include <string_view>

#include "simulator/driver/edits.hpp"

namespace clinic::sim {

/// Rewrites the declarations in a file's code or in a macro's body. Other shared arrays lose
/// their `alignas`, and get companions from which the simulator reads their dimensions.
void rewrite_dynamic_shared(Tokens tokens, bool in_macro, Edits& edits);

/// A compiler's error in the learner's terms, if it is about one such array with two types.
/// Otherwise the error as it is.
std::string explain_dynamic_shared(std::string_view message);

}  // namespace clinic::sim
