/// @file
/// The guard that every command puts before the files that it is told to write.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace clinic {

/// A file that a command is told to write.
struct OutputFile {
    std::string option;          ///< The option that names it, such as `--report`.
    std::filesystem::path path;  ///< Empty if that was not given.
};

/// Files that a command reads.
struct InputFiles {
    std::string role;  ///< What a message calls one of them, such as "the file of --a".
    std::vector<std::filesystem::path> paths;  ///< They need not exist.
};

/// Throws BadInput if an output cannot be written, or would take the place of an input, of another
/// output, or of anything that is named as a source, a header or a notebook. Any other file may be
/// replaced. A command calls it before any work.
void guard_outputs(const std::vector<OutputFile>& outputs, std::vector<InputFiles> inputs = {});

}  // namespace clinic
