/// @file
/// Calls a function whose matrices are structs, each of a pointer and its sizes, or whose arguments
/// are all in one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simulator/driver/contents.hpp"

namespace clinic {

/// Stands in for such a function, and takes three arrays, m, n and k, and any strides.
struct StructAdapter {
    std::string lambda;                   ///< Its C++.
    std::vector<std::string> parameters;  ///< The learner's names for those: `A`, ..., `A.width`.
};

/// Nothing unless the function takes one struct with three pointers, or three structs with no
/// member in use that we cannot fill.
std::optional<StructAdapter> struct_adapter_for(const sim::DefinedFunction& function);

}  // namespace clinic
