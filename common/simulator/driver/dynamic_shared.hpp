/// @file
/// Rewrites `extern __shared__ T name[];` as a reference to the simulator's memory.
#pragma once

#include "simulator/driver/tokens.hpp"

namespace clinic::sim {

/// Rewrites the declarations in a file's code or in a macro's body. Other shared arrays only lose
/// their `alignas`.
void rewrite_dynamic_shared(Tokens tokens, bool in_macro, Edits& edits);

}  // namespace clinic::sim
