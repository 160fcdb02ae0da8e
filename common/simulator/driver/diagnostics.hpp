/// @file
/// Turns what the compiler and the linker print into a short message about the learner's lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simulator/driver/source_line.hpp"

namespace clinic::sim {

/// One of the compiler's errors.
struct CompileError {
    SourceLine line;      ///< The learner's line that led to it, if one did.
    std::string message;  ///< The compiler's words.
    std::string reason;   ///< An addition to them, if a note names an argument that does not fit.
    std::string origin;   ///< The file's name and the line, as the compiler gave them.
    std::string missing_name;  ///< Set if it says that a name is not declared.
    bool of_compiler = false;  ///< It is about the compiler itself, and about no line of code.
    /// The compiler got as far as the learner's code, and could read on after it. A machine that is
    /// out of order gives no such error.
    bool ordinary = false;
};

/// The errors in the output of g++ or clang++. One that lies in a library's header gets the
/// learner's line that led there.
std::vector<CompileError> parse_errors(std::string_view output, const Sources& sources);

/// Why the simulator cannot take the line of this error, or nothing if the fault is the learner's.
std::string limit_behind(const CompileError& error, const Sources& sources);

/// Throws CannotRun if the compiler's output lists a header of a real toolkit. Only an include that
/// we cannot see, such as one in an installed library, can lead to one.
void refuse_real_toolkit(std::string_view output, const SourceFile& source);

/// Throws CannotRun if an error is due to something that is not simulated, and else BadInput with
/// the first few errors.
[[noreturn]] void throw_compile_errors(const std::vector<CompileError>& errors,
                                       const SourceFile& source, const Sources& sources);

/// The first function or variable that a linker's output calls undefined, if any.
std::string undefined_name(std::string_view output);

/// Throws CannotRun or BadInput, likewise, for the output of a linker that failed.
[[noreturn]] void throw_link_error(std::string_view output, const Sources& sources);

}  // namespace clinic::sim
