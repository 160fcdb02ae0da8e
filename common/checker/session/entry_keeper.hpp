/// @file
/// Lists the functions that a later run can call on other sizes, and makes such a call.
#pragma once

#include <array>

#include "checker/product/judge_launch.hpp"
#include "protocol/entry.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Keeps the first launch of each kernel whose product is right. It finds the result of each
/// launch in `product`.
sim::Observer* entry_keeper(const ProductResult& product);

/// Calls or launches an entry, on the arrays A, B and C.
void call_entry(const Entry& entry, const std::array<void*, 3>& arrays);

}  // namespace clinic::checker
