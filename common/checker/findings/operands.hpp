/// @file
/// The words for the operands of a library's call.
#pragma once

#include <string>

#include "simulator/libraries/work.hpp"

namespace clinic::checker {

/// The learner's name for an operand's buffer, or failing that its role in the call.
std::string name_of(const sim::LibraryOperand& operand);

/// "4×8, stored by columns that start 4 elements apart", and the like.
std::string layout_of(const sim::LibraryOperand& operand);

}  // namespace clinic::checker
