/// @file
/// Work that is too long to run. The program goes on without it, so that its later launches are
/// judged too. But its numbers are no longer its own, so nothing that it writes from then on is
/// shown or kept.
#pragma once

#include <string>
#include <vector>

#include "simulator/runtime/site.hpp"

namespace clinic::sim {

/// Takes note that work at this place was not run, and silences the program.
void leave_out(const Place& place, const std::string& what);

/// A signal handler sets this to a function that ends the program, since it has long had an error.
inline void (*volatile end_soon)() = nullptr;

/// Calls end_soon, if it is set. This is for places in the program's own code, where that is safe.
void end_if_asked();

/// A line for each place where work was left out.
const std::vector<std::string>& left_out();

}  // namespace clinic::sim
