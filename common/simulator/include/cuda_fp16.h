/// @file
/// `__half`, the 16-bit float of IEEE 754, and `__half2`, a pair of them.
#pragma once

#include "clinic/short_entry.h"
#include "cuda_runtime.h"

/// @cond
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
struct __half;
struct __nv_bfloat16;

#define CLINIC_ONE __half
#define CLINIC_TWO __half2
#define CLINIC_OTHER __nv_bfloat16
#define CLINIC_NAME half
#define CLINIC_FORMAT ::clinic_sim::ShortFormat::float16
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define CLINIC_WITH_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define CLINIC_WITH_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define CLINIC_WITH_PAIR_OPERATORS
#endif
#include "clinic/short_float.h"

#ifndef CUDA_NO_HALF
using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;
#endif

#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7FFF)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
/// @endcond
