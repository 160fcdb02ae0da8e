/// @file
/// Registers that outlive a statement: the special ones, and those declared outside all braces.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace clinic::sim::ptx {

/// What reads a special register, such as "%laneid". Empty if the simulator has none of that name.
std::function<std::uint64_t()> special_register(const std::string& name);

/// A declared register's values, by Thread::seat. Null if no statement has declared it yet, and
/// this one does not.
std::uint64_t* lasting_register(const std::string& name, bool declare);

}  // namespace clinic::sim::ptx
