/// @file
/// What a thread knows of itself, and how it meets the others.
#pragma once

#include "entry.h"
#include "vectors.h"

// The library writes these as it switches threads. As constants, they need no watching.
extern "C" const uint3 threadIdx, blockIdx, blockDim, gridDim;
inline constexpr int warpSize = 32;

namespace clinic::sim {

/// The bytes of a value of up to eight bytes, as a number.
template <typename T>
__attribute__((no_sanitize("thread"))) uint64_t to_bits(T value) {
    static_assert(sizeof(T) <= sizeof(uint64_t));
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    return bits;
}

/// The reverse of to_bits().
template <typename T>
__attribute__((no_sanitize("thread"))) T from_bits(uint64_t bits) {
    T value;
    __builtin_memcpy((void*)&value, &bits, sizeof value);
    return value;
}

/// The value of lane `source`. A lane whose source is beyond its group of `width` keeps its own.
template <typename T>
CLINIC_INLINE T shuffle_within(unsigned mask, T value, int source, int width,
                               bool look_back = false) {
    const int first = lane() / width * width;
    const bool inside = source < first + width && source >= (look_back ? 0 : first);
    return from_bits<T>(shuffle(mask, to_bits(value), inside ? source : lane()));
}

/// Folds the values of the lanes in `mask`.
template <typename T, typename Fold>
CLINIC_INLINE T reduce_lanes(unsigned mask, T value, Fold fold) {
    const unsigned lanes = match(mask, 0, 0);
    T total = from_bits<T>(shuffle(lanes, to_bits(value), __builtin_ctz(lanes)));
    for (unsigned rest = lanes & (lanes - 1); rest != 0; rest &= rest - 1) {
        total = fold(total, from_bits<T>(shuffle(lanes, to_bits(value), __builtin_ctz(rest))));
    }
    return total;
}

}  // namespace clinic::sim

/// @cond
CLINIC_INLINE void __syncthreads() {
    clinic::sim::block_barrier(false);
}
CLINIC_INLINE int __syncthreads_count(int predicate) {
    return clinic::sim::block_barrier(predicate != 0);
}
CLINIC_INLINE int __syncthreads_or(int predicate) {
    return clinic::sim::block_barrier(predicate != 0) != 0;
}
CLINIC_INLINE int __syncthreads_and(int predicate) {
    return clinic::sim::block_barrier(predicate == 0) == 0;
}
CLINIC_INLINE void __syncwarp(unsigned mask = ~0U) {
    clinic::sim::warp_barrier(mask);
}
inline void __threadfence() {
    clinic::sim::fence();
}
inline void __threadfence_block() {
    clinic::sim::fence();
}
inline void __threadfence_system() {
    clinic::sim::fence();
}
inline void __nanosleep(unsigned /*nanoseconds*/) {}
inline long long clock64() {
    return clock();
}
CLINIC_INLINE void __trap() {
    clinic::sim::trap();
}

CLINIC_INLINE unsigned __activemask() {
    return clinic::sim::match(0, 0, 0);
}
CLINIC_INLINE unsigned __ballot_sync(unsigned mask, int predicate) {
    return clinic::sim::match(mask, predicate != 0, 1);
}
CLINIC_INLINE int __any_sync(unsigned mask, int predicate) {
    return __ballot_sync(mask, predicate) != 0;
}
CLINIC_INLINE int __all_sync(unsigned mask, int predicate) {
    return __ballot_sync(mask, !predicate) == 0;
}
template <typename T>
CLINIC_INLINE unsigned __match_any_sync(unsigned mask, T value) {
    return clinic::sim::match(mask, clinic::sim::to_bits(value), clinic::sim::to_bits(value));
}

template <typename T>
CLINIC_INLINE T __shfl_sync(unsigned mask, T value, int source, int width = 32) {
    const int first = clinic::sim::lane() / width * width;
    return clinic::sim::shuffle_within(mask, value, first + (source & (width - 1)), width);
}
template <typename T>
CLINIC_INLINE T __shfl_up_sync(unsigned mask, T value, unsigned by, int width = 32) {
    return clinic::sim::shuffle_within(mask, value, clinic::sim::lane() - int(by % 32), width);
}
template <typename T>
CLINIC_INLINE T __shfl_down_sync(unsigned mask, T value, unsigned by, int width = 32) {
    return clinic::sim::shuffle_within(mask, value, clinic::sim::lane() + int(by % 32), width);
}
template <typename T>
CLINIC_INLINE T __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32) {
    return clinic::sim::shuffle_within(mask, value, clinic::sim::lane() ^ (bits % 32), width, true);
}

#define CLINIC_REDUCTION(name, expression)                                                  \
    template <typename T>                                                                   \
    CLINIC_INLINE T __reduce_##name##_sync(unsigned mask, T value) {                        \
        return clinic::sim::reduce_lanes(mask, value, [](T a, T b) { return expression; }); \
    }
CLINIC_REDUCTION(add, (a + b))
CLINIC_REDUCTION(min, (a < b ? a : b))
CLINIC_REDUCTION(max, (a < b ? b : a))
CLINIC_REDUCTION(and, (a & b))
CLINIC_REDUCTION(or, (a | b))
CLINIC_REDUCTION(xor, (a ^ b))

// CUDA has removed the forms with no mask. They are here so that old programs run.
#define CLINIC_UNMASKED(name)                         \
    template <typename... Arguments>                  \
    CLINIC_INLINE auto name(Arguments... arguments) { \
        return name##_sync(0, arguments...);          \
    }
CLINIC_UNMASKED(__shfl)
CLINIC_UNMASKED(__shfl_up)
CLINIC_UNMASKED(__shfl_down)
CLINIC_UNMASKED(__shfl_xor)
CLINIC_UNMASKED(__ballot)
CLINIC_UNMASKED(__any)
CLINIC_UNMASKED(__all)
/// @endcond
