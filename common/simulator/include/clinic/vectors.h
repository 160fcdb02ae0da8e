/// @file
/// `float4` and its kin, and `dim3`.
#pragma once

#include "entry.h"

#ifndef CLINIC_PLAIN_VECTORS
/// Compilers do not report a struct that is passed or returned by value, and may split a copy into
/// narrow accesses. So a wide vector type makes its copies through the library. No constructor
/// takes one number: a list that an aggregate would take in another way must not compile.
#define CLINIC_WIDE_MEMBERS(Name, ...)                          \
    Name() = default;                                           \
    CLINIC_INLINE constexpr Name __VA_ARGS__ {}                 \
    CLINIC_INLINE Name(const Name& other) {                     \
        *this = other;                                          \
    }                                                           \
    CLINIC_INLINE Name& operator=(const Name& other) {          \
        ::clinic::sim::copy_vector(this, &other, sizeof(Name)); \
        return *this;                                           \
    }
#else
/// A program that needs them to be aggregates with trivial copies, as in CUDA, gets these. Only the
/// store of a function's result, which a compiler may not report, goes through the library.
#define CLINIC_WIDE_MEMBERS(Name, ...)                          \
    Name& operator=(const Name&) = default;                     \
    template <int = 0>                                          \
    CLINIC_INLINE Name& operator=(Name&& other) {               \
        ::clinic::sim::copy_vector(this, &other, sizeof(Name)); \
        return *this;                                           \
    }
#endif

/// Defines the four vector types of one element type.
#define CLINIC_VECTORS(name, T)                                                             \
    struct name##1 {                                                                        \
        T x;                                                                                \
    };                                                                                      \
    struct alignas(2 * sizeof(T)) name##2 {                                                 \
        T x, y;                                                                             \
        CLINIC_WIDE_MEMBERS(name##2, (T a, T b) : x(a), y(b))                               \
    };                                                                                      \
    struct name##3 {                                                                        \
        T x, y, z;                                                                          \
    };                                                                                      \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {                            \
        T x, y, z, w;                                                                       \
        CLINIC_WIDE_MEMBERS(name##4, (T a, T b, T c = 0, T d = 0) : x(a), y(b), z(c), w(d)) \
    };                                                                                      \
    inline name##1 make_##name##1(T x) {                                                    \
        return {x};                                                                         \
    }                                                                                       \
    inline name##2 make_##name##2(T x, T y) {                                               \
        return {x, y};                                                                      \
    }                                                                                       \
    inline name##3 make_##name##3(T x, T y, T z) {                                          \
        return {x, y, z};                                                                   \
    }                                                                                       \
    inline name##4 make_##name##4(T x, T y, T z, T w) {                                     \
        return {x, y, z, w};                                                                \
    }                                                                                       \
    template <>                                                                             \
    inline constexpr const char* clinic::sim::element_name<name##2> = element_name<T>;      \
    template <>                                                                             \
    inline constexpr const char* clinic::sim::element_name<name##4> = element_name<T>;

/// @cond
CLINIC_VECTORS(char, signed char)
CLINIC_VECTORS(uchar, unsigned char)
CLINIC_VECTORS(short, short)
CLINIC_VECTORS(ushort, unsigned short)
CLINIC_VECTORS(int, int)
CLINIC_VECTORS(uint, unsigned)
CLINIC_VECTORS(long, long)
CLINIC_VECTORS(ulong, unsigned long)
CLINIC_VECTORS(longlong, long long)
CLINIC_VECTORS(ulonglong, unsigned long long)
CLINIC_VECTORS(float, float)
CLINIC_VECTORS(double, double)
/// @endcond

/// The size of a grid or a block.
struct dim3 {
    unsigned x, y, z;
    /// A dimension that is left out is 1.
    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
        : x(width), y(height), z(depth) {}
    /// Converts both ways.
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    /// Converts both ways.
    constexpr operator uint3() const { return {x, y, z}; }
};
