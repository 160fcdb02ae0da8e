/// @file
/// The functions that device code has on top of `<math.h>`. The fast approximate ones are exact
/// here, so their last digits may differ from a GPU's.
#pragma once

#include <limits.h>
#include <math.h>

#include "vectors.h"

/// @cond
// These win over std::min, being more specialised, and give way to a program's own functions.
#define CLINIC_MIN_MAX(A, B)            \
    template <int = 0>                  \
    auto min(A a, B b) {                \
        return b < a || a != a ? b : a; \
    }                                   \
    template <int = 0>                  \
    auto max(A a, B b) {                \
        return a < b || a != a ? b : a; \
    }
#define CLINIC_MIN_MAX_PAIR(A, B) \
    CLINIC_MIN_MAX(A, A) CLINIC_MIN_MAX(B, B) CLINIC_MIN_MAX(A, B) CLINIC_MIN_MAX(B, A)
CLINIC_MIN_MAX_PAIR(int, unsigned)
CLINIC_MIN_MAX_PAIR(long, unsigned long)
CLINIC_MIN_MAX_PAIR(long long, unsigned long long)
CLINIC_MIN_MAX_PAIR(float, double)
inline unsigned umin(unsigned a, unsigned b) {
    return min(a, b);
}
inline unsigned umax(unsigned a, unsigned b) {
    return max(a, b);
}

inline float rsqrtf(float x) {
    return 1 / sqrtf(x);
}
inline double rsqrt(double x) {
    return 1 / sqrt(x);
}
inline float sinpif(float x) {
    return float(sin(M_PI * x));
}
inline float cospif(float x) {
    return float(cos(M_PI * x));
}
inline float norm3df(float x, float y, float z) {
    return sqrtf(x * x + y * y + z * z);
}
inline float fdividef(float x, float y) {
    return x / y;
}
inline float __fdividef(float x, float y) {
    return x / y;
}
inline float __saturatef(float x) {
    return fminf(fmaxf(x, 0), 1);
}

// The C library declares these names, and does not provide them.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf

#define CLINIC_ARITHMETIC(T, letter)        \
    inline T __##letter##add_rn(T a, T b) { \
        return a + b;                       \
    }                                       \
    inline T __##letter##sub_rn(T a, T b) { \
        return a - b;                       \
    }                                       \
    inline T __##letter##mul_rn(T a, T b) { \
        return a * b;                       \
    }                                       \
    inline T __##letter##div_rn(T a, T b) { \
        return a / b;                       \
    }                                       \
    inline T __##letter##rcp_rn(T a) {      \
        return 1 / a;                       \
    }                                       \
    inline T __##letter##sqrt_rn(T a) {     \
        return sqrt(a);                     \
    }
CLINIC_ARITHMETIC(float, f)
CLINIC_ARITHMETIC(double, d)
inline float __frsqrt_rn(float x) {
    return rsqrtf(x);
}
inline float __fmaf_rn(float a, float b, float c) {
    return fmaf(a, b, c);
}
inline double __fma_rn(double a, double b, double c) {
    return fma(a, b, c);
}

// A conversion to an integer saturates, and gives 0 for NaN.
#define CLINIC_CONVERSION(name, To, lowest, highest, round)                            \
    inline To name(double x) {                                                         \
        return x == x ? To(fmin(fmax(round(x), double(lowest)), double(highest))) : 0; \
    }
#define CLINIC_CONVERSIONS(name, To, lowest, highest)        \
    CLINIC_CONVERSION(name##_rn, To, lowest, highest, rint)  \
    CLINIC_CONVERSION(name##_rz, To, lowest, highest, trunc) \
    CLINIC_CONVERSION(name##_ru, To, lowest, highest, ceil)  \
    CLINIC_CONVERSION(name##_rd, To, lowest, highest, floor)
CLINIC_CONVERSIONS(__float2int, int, INT_MIN, INT_MAX)
CLINIC_CONVERSIONS(__double2int, int, INT_MIN, INT_MAX)
CLINIC_CONVERSIONS(__float2uint, unsigned, 0, UINT_MAX)
inline float __int2float_rn(int x) {
    return float(x);
}
inline float __uint2float_rn(unsigned x) {
    return float(x);
}
inline float __ll2float_rn(long long x) {
    return float(x);
}
inline float __double2float_rn(double x) {
    return float(x);
}
inline double __int2double_rn(int x) {
    return x;
}

inline int __float_as_int(float x) {
    return __builtin_bit_cast(int, x);
}
inline unsigned __float_as_uint(float x) {
    return __builtin_bit_cast(unsigned, x);
}
inline float __int_as_float(int x) {
    return __builtin_bit_cast(float, x);
}
inline float __uint_as_float(unsigned x) {
    return __builtin_bit_cast(float, x);
}
inline long long __double_as_longlong(double x) {
    return __builtin_bit_cast(long long, x);
}
inline double __longlong_as_double(long long x) {
    return __builtin_bit_cast(double, x);
}

inline int __popc(unsigned x) {
    return __builtin_popcount(x);
}
inline int __popcll(unsigned long long x) {
    return __builtin_popcountll(x);
}
inline int __ffs(int x) {
    return __builtin_ffs(x);
}
inline int __ffsll(long long x) {
    return __builtin_ffsll(x);
}
inline int __clz(int x) {
    return x == 0 ? 32 : __builtin_clz(x);
}
inline int __clzll(long long x) {
    return x == 0 ? 64 : __builtin_clzll(x);
}
inline unsigned __brev(unsigned x) {
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; ++bit) reversed |= (x >> bit & 1) << (31 - bit);
    return reversed;
}
inline int __mul24(int a, int b) {
    return (a << 8 >> 8) * (b << 8 >> 8);
}
inline unsigned __umul24(unsigned a, unsigned b) {
    return (a & 0xffffff) * (b & 0xffffff);
}
inline int __mulhi(int a, int b) {
    return int(1LL * a * b >> 32);
}
inline unsigned __umulhi(unsigned a, unsigned b) {
    return unsigned(1ULL * a * b >> 32);
}
inline unsigned __sad(int a, int b, unsigned sum) {
    return sum + (a < b ? b - a : a - b);
}
inline int __hadd(int a, int b) {
    return int((1LL * a + b) >> 1);
}
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned choices) {
    unsigned chosen = 0;
    for (int i = 0; i < 4; ++i) {
        const unsigned choice = choices >> 4 * i & 7;
        chosen |= ((choice < 4 ? low : high) >> choice % 4 * 8 & 0xff) << 8 * i;
    }
    return chosen;
}

// Dot products of bytes with bytes, or with 16-bit numbers. The bytes are in a word or in a vector.
#define CLINIC_DOT_PRODUCTS(Word, Byte, Short, Bytes, Shorts)                \
    inline Word __dp4a(Word a, Word b, Word sum) {                           \
        for (int shift = 0; shift < 32; shift += 8)                          \
            sum += (Byte)(a >> shift) * (Byte)(b >> shift);                  \
        return sum;                                                          \
    }                                                                        \
    inline Word __dp2a_lo(Word a, Word b, Word sum) {                        \
        return sum + (Short)a * (Byte)b + (Short)(a >> 16) * (Byte)(b >> 8); \
    }                                                                        \
    inline Word __dp2a_hi(Word a, Word b, Word sum) {                        \
        return __dp2a_lo(a, b >> 16, sum);                                   \
    }                                                                        \
    CLINIC_DOT_OF_VECTORS(__dp4a, Word, Bytes, Bytes)                        \
    CLINIC_DOT_OF_VECTORS(__dp2a_lo, Word, Shorts, Bytes)                    \
    CLINIC_DOT_OF_VECTORS(__dp2a_hi, Word, Shorts, Bytes)
#define CLINIC_DOT_OF_VECTORS(name, Word, Left, Right)                 \
    CLINIC_INLINE Word name(const Left& a, const Right& b, Word sum) { \
        return name(*(const Word*)&a, *(const Word*)&b, sum);          \
    }
CLINIC_DOT_PRODUCTS(int, signed char, short, char4, short2)
CLINIC_DOT_PRODUCTS(unsigned, unsigned char, unsigned short, uchar4, ushort2)
#if !defined(__clang__)
#define __builtin_assume(condition) ((void)0)
#endif
/// @endcond
