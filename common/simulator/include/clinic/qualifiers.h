/// @file
/// CUDA's keywords, for a host compiler.
#pragma once

#include "entry.h"

#define __CUDACC__ 1
// There is one pass, not one for the host and one for the device. Kernels matter more.
#define __CUDA_ARCH__ 900
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__

#define __global__
#define __device__
#define __host__
#define __constant__
#define __grid_constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __managed__ __attribute__((section("clinic_managed")))

/// Nothing else is thread-local, so the executable's symbol table lists the shared arrays with
/// their names and sizes. The alignment leaves a gap after each, where an overrun does no harm.
#define __shared__ __attribute__((aligned(::clinic_sim::shared_spacing))) thread_local

/// Being initialised, this comes before all shared arrays, and gives the first a gap in front.
__attribute__((used)) static __shared__ char clinic_shared_guard = 1;
