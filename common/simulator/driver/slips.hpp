/// @file
/// What to do about the compile errors that first CUDA programs run into.
#pragma once

#include <string>
#include <string_view>

namespace clinic::sim {

/// Advice for this message of g++ or clang, about this line of source. Empty if the two do not show
/// one cause.
std::string advice_on_slip(std::string_view message, std::string_view line);

}  // namespace clinic::sim
