/// @file
/// The programs that the arguments of `clinic check` stand for: files, a folder or a notebook.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "simulator/driver/compile.hpp"

namespace clinic {

/// One thing to check.
struct Program {
    sim::Build build;                         ///< Its sources, with `-I` and `-D`.
    std::vector<std::string> arguments = {};  ///< For its `main`.
    int cell = 0;                             ///< The notebook's cell that it starts in, from 1.

    /// What findings call its first source.
    [[nodiscard]] std::string name() const;
};

/// Whether a name ends as a source's or a header's does.
bool looks_like_source(const std::filesystem::path& path);

/// Whether a text has a function called `main`, macros aside.
bool defines_main(const std::string& text);

/// A folder stands for its sources: one program, or one for each file if none has a `main`. A
/// notebook's cells are written into `scratch`. Throws BadInput.
std::vector<Program> programs_in(const Program& given, const std::filesystem::path& scratch);

}  // namespace clinic
