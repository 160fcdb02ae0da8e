/// @file
/// `std::vector`, compiled so that an optimised function can inline its subscripts.
#pragma once

#if defined(__cplusplus) && !defined(__clang__)
/// @cond
#define CLINIC_PRAGMA_TEXT(...) _Pragma(#__VA_ARGS__)
#define CLINIC_PRAGMA(...) CLINIC_PRAGMA_TEXT(__VA_ARGS__)
/// @endcond
#pragma GCC push_options
// g++ inlines only between functions whose options are the same.
CLINIC_PRAGMA(GCC CLINIC_OPTIMIZATION)
#include <vector>
#pragma GCC pop_options
#endif
