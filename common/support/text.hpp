/// @file
/// Text, line by line.
#pragma once

#include <string_view>
#include <vector>

namespace clinic {

/// The text's lines, without their newlines.
std::vector<std::string_view> split_lines(std::string_view text);

}  // namespace clinic
