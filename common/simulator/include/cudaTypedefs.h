/// @file
/// The types of the functions that `cudaGetDriverEntryPoint` finds.
#pragma once

#include "cuda.h"

/// @cond
using PFN_cuGetErrorName_v6000 = decltype(&cuGetErrorName);
using PFN_cuGetErrorString_v6000 = decltype(&cuGetErrorString);
using PFN_cuTensorMapEncodeTiled_v12000 = decltype(&cuTensorMapEncodeTiled);
using PFN_cuTensorMapEncodeTiled = PFN_cuTensorMapEncodeTiled_v12000;  // Up to CUDA 12.
/// @endcond
