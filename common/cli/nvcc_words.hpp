/// @file
/// The words of an nvcc command line, pasted after `clinic check` or found in a notebook.
#pragma once

#include <string>
#include <vector>

namespace clinic {

/// Whether a word is the compiler's own name, with or without its folder.
bool is_nvcc(const std::string& word);

/// The words without `nvcc` itself, and without the options that only matter to a GPU's build.
/// Those for headers and macros become `-I` and `-D`. All that is not nvcc's stays.
std::vector<std::string> without_nvcc_options(const std::vector<std::string>& words);

/// Whether they cap a thread's registers, so that no block can run short of them.
bool caps_registers(const std::vector<std::string>& words);

}  // namespace clinic
