/// @file
/// The standard headers that a host's long loops depend on, optimised: `std::vector`, so that an
/// optimised function can inline its subscripts, and the generators of random numbers.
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
#ifdef CLINIC_USES_RANDOM
#include <random>
#endif
#pragma GCC pop_options
#endif
