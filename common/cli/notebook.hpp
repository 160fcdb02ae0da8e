/// @file
/// The CUDA programs in a Jupyter notebook.
#pragma once

#include "cli/programs.hpp"

namespace clinic {

/// One for each `%%writefile` or `%%cuda` cell that is compiled, with the words of the `!nvcc` line
/// that names it. The notebook is `given`'s one source. Nothing in it is run. Throws BadInput.
std::vector<Program> programs_in_notebook(const Program& given,
                                          const std::filesystem::path& scratch);

}  // namespace clinic
