/// @file
/// `std::vector`, compiled so that an optimised function can inline its subscripts.
#pragma once

#if defined(__cplusplus) && !defined(__clang__)
#pragma GCC push_options
#pragma GCC optimize("O1", "inline", "wrapv", "no-strict-aliasing", "no-delete-null-pointer-checks")
#include <vector>
#pragma GCC pop_options
#endif
