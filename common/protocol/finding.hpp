/// @file
/// A finding: one cause of trouble in a program, at one line.
#pragma once

#include <string>
#include <vector>

namespace clinic {

/// How much a finding matters. Only an error fails a program.
enum class Severity { error, warning, note };

/// What happened, in the learner's own names, and what to do about it.
struct Finding {
    std::string kind;                     ///< Such as "out-of-bounds".
    Severity severity = Severity::error;  ///< How much it matters.
    std::string file;                     ///< The source file, as the learner named it.
    int line = 0;                         ///< From 1; 0 if unknown.
    std::string message;                  ///< One line.
    std::string source;                   ///< The text of that line of the source.
    std::vector<std::string> details;     ///< The evidence: which thread, how many.
    std::string advice;                   ///< What to do; may be empty.
    std::string lesson;                   ///< The lesson that teaches it; may be empty.
};

/// "error", "warning" or "note".
const char* name_of(Severity severity);

/// Whether any of the findings is an error.
bool has_error(const std::vector<Finding>& findings);

}  // namespace clinic
