/// @file
/// What the rewriter turns inline PTX into, and the conversions of addresses that go with it.
#pragma once

#include <type_traits>

#include "entry.h"

#pragma GCC visibility push(default)
namespace clinic::sim {

/// Runs an `asm` statement. After the text come a constraint and 64 bits for each operand, and then
/// a null pointer. If the statement is in a function that only wraps it, `caller` is that
/// function's return address.
void run_ptx(void* caller, const char* text, ...);

/// Ends the run, because the simulator does not cover this use of what its headers declare.
[[noreturn]] void not_covered_call(const char* what);

/// The 32-bit address that PTX has for a place in shared memory.
uint32_t to_shared_address(const volatile void* pointer);
/// The reverse of to_shared_address(). Null if no shared array is there.
void* from_shared_address(uint32_t address);
/// Whether a pointer leads into the running block's shared memory.
bool is_in_shared(const void* pointer);
/// Whether it leads into global memory.
bool is_in_global(const void* pointer);

}  // namespace clinic::sim
#pragma GCC visibility pop

namespace clinic::sim {

/// Stops the build unless a constraint takes an operand of this type, as nvcc does.
template <char letter, typename T>
constexpr bool check_ptx_operand() {
    constexpr bool is_float = std::is_floating_point_v<T>;
    static_assert(letter != 'r' || !std::is_pointer_v<T>,
                  "the constraint r takes 32 bits, and a pointer has 64: use l, or for shared "
                  "memory pass (unsigned)__cvta_generic_to_shared(pointer)");
    static_assert(letter != 'r' || std::is_pointer_v<T> || (sizeof(T) == 4 && !is_float),
                  "the constraint r takes an integer of 32 bits");
    static_assert(letter != 'h' || (sizeof(T) == 2 && std::is_scalar_v<T>),
                  "the constraint h takes an integer of 16 bits");
    static_assert(letter != 'l' || (sizeof(T) == 8 && !is_float),
                  "the constraint l takes a pointer or an integer of 64 bits");
    static_assert(letter != 'f' || (sizeof(T) == 4 && is_float), "the constraint f takes a float");
    static_assert(letter != 'd' || (sizeof(T) == 8 && is_float), "the constraint d takes a double");
    return true;
}

/// The bits of an input.
template <char letter, typename T>
CLINIC_INLINE uint64_t ptx_input(T value) {
    static_assert(check_ptx_operand<letter, T>());
    if constexpr (std::is_floating_point_v<T>) {
        return __builtin_bit_cast(std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>, value);
    } else {
        return (uint64_t)value;
    }
}

/// The address of an output.
template <char letter, typename T>
CLINIC_INLINE uint64_t ptx_output(T& variable) {
    static_assert(check_ptx_operand<letter, T>());
    return (uint64_t)&variable;
}

}  // namespace clinic::sim

/// @cond
// NOLINTBEGIN(bugprone-reserved-identifier, performance-no-int-to-ptr): these are CUDA's own.
CLINIC_INLINE size_t __cvta_generic_to_shared(const void* pointer) {
    return clinic::sim::to_shared_address(pointer);
}
CLINIC_INLINE void* __cvta_shared_to_generic(size_t address) {
    return clinic::sim::from_shared_address((uint32_t)address);
}
CLINIC_INLINE size_t __cvta_generic_to_global(const void* pointer) {
    return (size_t)pointer;
}
CLINIC_INLINE void* __cvta_global_to_generic(size_t address) {
    return (void*)address;
}
// What CUTLASS and its imitators declare for themselves.
extern "C" inline uint32_t __nvvm_get_smem_pointer(void* pointer) {
    return clinic::sim::to_shared_address(pointer);
}
CLINIC_INLINE unsigned __isShared(const void* pointer) {
    return clinic::sim::is_in_shared(pointer);
}
CLINIC_INLINE unsigned __isGlobal(const void* pointer) {
    return clinic::sim::is_in_global(pointer);
}
// NOLINTEND(bugprone-reserved-identifier, performance-no-int-to-ptr)
/// @endcond
