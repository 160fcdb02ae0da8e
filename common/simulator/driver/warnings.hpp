/// @file
/// The few warnings of the host's compiler that become findings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simulator/driver/source_line.hpp"

namespace clinic::sim {

/// A warning about one of the learner's lines.
struct Warning {
    SourceLine line;           ///< Where.
    std::string message;       ///< The compiler's words.
    bool in_template = false;  ///< It may hold for only one instance, in a branch that never runs.
};

/// The warnings in the output of g++ or clang++.
std::vector<Warning> parse_warnings(std::string_view output, const Sources& sources);

/// That output without the warnings and their notes.
std::string without_warnings(std::string_view output);

/// `format`, where a `printf` would print garbage, and `removed-api`, for a call's old arguments.
std::vector<Finding> findings_in(const std::vector<Warning>& warnings);

/// The lines that have an array whose length is not a constant.
std::vector<SourceLine> variable_length_arrays(const std::vector<Warning>& warnings);

}  // namespace clinic::sim
