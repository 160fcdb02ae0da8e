/// @file
/// Stand-ins for the harmless parts of Windows and OpenMP that programs use around their kernels.
#pragma once

#include <string_view>
#include <vector>

#include "simulator/driver/diagnostics.hpp"
#include "simulator/driver/warnings.hpp"

namespace clinic::sim {

/// Whether a program can do without this header, unless it has its own.
bool is_dispensable_header(std::string_view name);

/// Code that defines a name which the compiler did not find, or nothing if we have no stand-in.
/// Only a program that lacks a name gets it, so it never clashes with the program's own.
std::string_view stand_in_for(std::string_view name);

/// C only warns of a call of an undeclared function, and takes it to return an int. Where we have a
/// stand-in for the function, this makes an error of the warning, as C++ would.
std::vector<CompileError> calls_that_need_stand_ins(const std::vector<Warning>& warnings);

}  // namespace clinic::sim
