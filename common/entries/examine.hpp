/// @file
/// The verdict on one function that has no `main` to call it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "entries/attempt.hpp"

namespace clinic {

/// All that there is to say of one function.
struct EntryResult {
    KernelResult summary;                ///< Under the function's name.
    std::vector<Finding> findings = {};  ///< Errors first.
    /// The call to trace or to debug: the smallest that fails, or else a small one.
    std::optional<Task> shown = {};
    std::vector<std::string> kernels = {};  ///< Those that it launched, the busiest first.
    std::int64_t launches = 0;              ///< In all the shapes that were tried.
};

/// Works out how to call it, and judges it on many shapes or on one. `command` is `clinic check`
/// with the files, for the findings to say how to repeat them. Throws CannotRun or BadInput.
EntryResult examine(TestSubject subject, const std::optional<Shape>& size,
                    const std::string& command);

}  // namespace clinic
