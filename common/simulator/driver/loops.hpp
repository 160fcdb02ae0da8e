/// @file
/// Prepares loops for large sizes. A kernel's loops learn to end early, the host's counting loops
/// to skip rounds, and the host's functions with deep loops are optimised. See clinic/loops.h.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "simulator/driver/edits.hpp"

namespace clinic::sim {

/// Rewrites the loops of one program, and numbers them.
class LoopRewriter {
public:
    /// Rewrites a macro's body.
    void rewrite_macro(std::string_view name, Tokens body, Edits& edits);

    /// Rewrites a file's code.
    void rewrite_code(Tokens tokens, Edits& edits);

private:
    [[nodiscard]] bool is_device_code(Tokens tokens) const;
    void rewrite_device_loops(Tokens tokens, Edits& edits);
    void rewrite_host_function(Tokens head, Tokens body, Edits& edits);

    /// These words, and the macros that hold one, show that a function is the device's.
    std::set<std::string, std::less<>> device_words_{"__global__", "__device__", "threadIdx",
                                                     "blockIdx"};
    unsigned loops_ = 0;
};

/// Whether rewritten code has an optimised function.
bool has_optimized_function(std::string_view code);

}  // namespace clinic::sim
