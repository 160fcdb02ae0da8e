/// @file
/// Atomic operations, and loads and stores with cache hints.
#pragma once

#include <type_traits>

#include "threads.h"

namespace clinic::sim {

/// T, if it is one of the others. CUDA has each atomic operation for only a few types.
template <typename T, typename... Types>
using OneOf = std::enable_if_t<(std::is_same_v<T, Types> || ...), T>;

}  // namespace clinic::sim

/// @cond
// Being templates, ours give way to an old program's own atomicAdd for doubles.
#define CLINIC_ATOMIC_FORM(name, swap, expression, ...)                          \
    template <typename T>                                                        \
    CLINIC_INLINE T name(T* address, clinic::sim::OneOf<T, __VA_ARGS__> value) { \
        using namespace clinic::sim;                                             \
        const T old = from_bits<T>(begin_atomic(address, sizeof(T), swap));      \
        end_atomic(address, sizeof(T), to_bits<T>(expression));                  \
        return old;                                                              \
    }
#define CLINIC_ATOMIC(name, ...)                  \
    CLINIC_ATOMIC_FORM(name, __VA_ARGS__)         \
    CLINIC_ATOMIC_FORM(name##_block, __VA_ARGS__) \
    CLINIC_ATOMIC_FORM(name##_system, __VA_ARGS__)
#define CLINIC_WORDS int, unsigned, unsigned long long
CLINIC_ATOMIC(atomicAdd, false, (old + value), CLINIC_WORDS, float, double)
CLINIC_ATOMIC(atomicSub, false, (old - value), int, unsigned)
CLINIC_ATOMIC(atomicMin, false, (value < old ? value : old), CLINIC_WORDS, long long)
CLINIC_ATOMIC(atomicMax, false, (value > old ? value : old), CLINIC_WORDS, long long)
CLINIC_ATOMIC(atomicInc, false, (old >= value ? 0 : old + 1), unsigned)
CLINIC_ATOMIC(atomicDec, false, (old == 0 || old > value ? value : old - 1), unsigned)
CLINIC_ATOMIC(atomicAnd, false, (old & value), CLINIC_WORDS, long long)
CLINIC_ATOMIC(atomicOr, false, (old | value), CLINIC_WORDS, long long)
CLINIC_ATOMIC(atomicXor, false, (old ^ value), CLINIC_WORDS, long long)
CLINIC_ATOMIC(atomicExch, true, value, CLINIC_WORDS, float)

template <typename T>
CLINIC_INLINE T atomicCAS(T* address, clinic::sim::OneOf<T, CLINIC_WORDS, unsigned short> expected,
                          clinic::sim::Undeduced<T> value) {
    using namespace clinic::sim;
    const T old = from_bits<T>(begin_atomic(address, sizeof(T), true));
    end_atomic(address, sizeof(T), to_bits(old == expected ? value : old));
    return old;
}

#define CLINIC_LOAD(name)                    \
    template <typename T>                    \
    CLINIC_INLINE T name(const T* address) { \
        return *address;                     \
    }
CLINIC_LOAD(__ldg)
CLINIC_LOAD(__ldca)
CLINIC_LOAD(__ldcg)
CLINIC_LOAD(__ldcs)
CLINIC_LOAD(__ldlu)
CLINIC_LOAD(__ldcv)

#define CLINIC_STORE(name)                                                 \
    template <typename T>                                                  \
    CLINIC_INLINE void name(T* address, clinic::sim::Undeduced<T> value) { \
        *address = value;                                                  \
    }
CLINIC_STORE(__stwb)
CLINIC_STORE(__stcg)
CLINIC_STORE(__stcs)
CLINIC_STORE(__stwt)
/// @endcond
