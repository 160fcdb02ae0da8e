/// @file
/// A line of the learner's, for findings that are made while a program is built.
#pragma once

#include <string>
#include <string_view>

#include "protocol/finding.hpp"
#include "simulator/driver/sources.hpp"

namespace clinic::sim {

/// One line of one file.
struct SourceLine {
    const SourceFile* file = nullptr;  ///< Null if it is not the learner's.
    int number = 0;                    ///< From 1.

    /// As the learner wrote it. Empty if there is no such line.
    [[nodiscard]] std::string_view text() const;
    /// A finding here.
    [[nodiscard]] Finding finding(Severity severity, std::string kind, std::string message,
                                  std::string advice) const;
};

}  // namespace clinic::sim
