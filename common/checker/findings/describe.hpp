/// @file
/// The words that findings share: the learner's names for memory and threads.
#pragma once

#include <string>

#include "checker/arithmetic/cells.hpp"
#include "checker/arithmetic/explanation.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// The learner's name for a region, or failing that a description.
std::string name_of(const sim::Region& region);

/// "d_a has 32 floats (line 41)". `access_bytes` stands in for an element's size if that is
/// unknown.
std::string size_of(const sim::Region& region, std::size_t access_bytes);

/// Which element of its region an access is to. It is negative in front of the region.
std::int64_t element_of(const sim::Access& access);

/// That element as the source would index it: "12", or in a shared array of rows "[1][4]".
std::string element_name(const sim::Access& access);

/// "thread (4,0,0) of block (0,0,0)", in the current launch.
std::string thread_name(std::uint32_t number);

/// The running thread's name, or "the host".
std::string actor_name();

/// "read", "wrote" or "updated".
const char* past_tense(sim::Touch touch);

/// "line 41", with the file if it is not the main one.
std::string line_name(const sim::Place& place);

/// "line 15", or in a helper "line 15, called from line 44".
std::string line_and_caller(const sim::Site& site);

/// The learner's line for an instruction; for one in a library, the current launch's.
sim::Place place_of(std::uintptr_t code);

/// "16 to 19", "3, 7 and 9 to 12": ascending numbers as ranges, cut short if there are many.
std::string ranges_of(const Cells& numbers);

}  // namespace clinic::checker
