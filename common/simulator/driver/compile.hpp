/// @file
/// Builds unchanged CUDA source into a program for the simulator.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace clinic::sim {

/// What to build.
struct Build {
    std::vector<std::filesystem::path> sources{};       ///< Findings name them as given here.
    std::vector<std::filesystem::path> include_dirs{};  ///< As `-I`.
    std::vector<std::string> definitions{};             ///< As `-D`: `NAME` or `NAME=VALUE`.
    /// Text compiled as if it stood at the end of the first source. It is not the learner's code,
    /// so no finding points into it.
    std::string epilogue{};
    std::vector<std::filesystem::path> objects{};  ///< Objects and archives to link as they are.
    /// Findings name the sources that lie below this folder relative to it, if it is set.
    std::filesystem::path names_relative_to{};
    /// Also judge the text: what nvcc would refuse, and formats that do not fit. The program then
    /// reports that when it starts, and asks nvcc about registers where they may run short.
    bool judge_text = false;
    /// For a file that was taken out of its project: a header in quotes that is nowhere counts as
    /// empty, and a function that nothing defines becomes `clinic_missing_function`.
    bool forgive_missing = false;
    bool debug = false;  ///< Keep all that a debugger needs.
    /// What findings call a file, where that is not its path: a notebook's cell.
    std::map<std::filesystem::path, std::string> names{};
};

/// All compiled, but there is no `main`.
struct NoMain : BadInput {
    using BadInput::BadInput;
};

/// The learner's files that a build would read: the sources and their headers. It writes nothing.
std::vector<std::filesystem::path> files_of(const Build& build);

struct Contents;

/// The functions of the first source and its headers. Throws as compile() does.
Contents read_contents(const Build& build);

/// The folder that holds the simulator's library, its headers and `link.rsp`.
std::filesystem::path simulator_folder();

/// Compiles and links. Throws BadInput with the compiler's messages if the source does not compile,
/// CannotRun with one line if it uses something that the simulator lacks, and MachineFault if no
/// source could be built here. Returns the learner's files that it read.
std::vector<std::filesystem::path> compile(const Build& build,
                                           const std::filesystem::path& executable);

}  // namespace clinic::sim
