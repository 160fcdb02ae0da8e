/// @file
/// `__nv_bfloat16`, which is the upper half of a float, and `__nv_bfloat162`, a pair of them.
#pragma once

#include "cuda_fp16.h"

/// @cond
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define CLINIC_ONE __nv_bfloat16
#define CLINIC_TWO __nv_bfloat162
#define CLINIC_OTHER __half
#define CLINIC_NAME bfloat16
#define CLINIC_FORMAT ::clinic_sim::ShortFormat::bfloat16
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CLINIC_WITH_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define CLINIC_WITH_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define CLINIC_WITH_PAIR_OPERATORS
#endif
#include "clinic/short_float.h"

CLINIC_INLINE __half::__half(const __nv_bfloat16& other)
    : __half(__float2half(__bfloat162float(other))) {}
CLINIC_INLINE __nv_bfloat16::__nv_bfloat16(const __half& other)
    : __nv_bfloat16(__float2bfloat16(__half2float(other))) {}

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7FFF)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80)
/// @endcond
