/// @file
/// The functions that a compiler calls before each access when given `-fsanitize=thread`, and at a
/// bad index or pointer when given `-fsanitize=bounds` or `alignment`. The program is linked with
/// these instead of the sanitizers' own libraries.
#include <algorithm>
#include <cstring>
#include <utility>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/atomics.hpp"

namespace clinic::sim {
namespace {

/// The last object that a thread was about to use off the boundary that its type asks for.
struct {
    const void* address = nullptr;
    std::size_t alignment = 1;
} misplaced;

/// An access to that whole object is a wide one, and needs the boundary. Others need the `usual`.
std::size_t alignment_for(const void* address, std::size_t bytes, std::size_t usual) {
    if (address != misplaced.address || bytes < misplaced.alignment) return usual;
    misplaced.address = nullptr;
    return misplaced.alignment;
}

/// A compiler reports a struct of two doubles as one access, though it is not a wide one.
[[gnu::always_inline]] inline std::size_t alignment_of(const void* address, std::size_t bytes) {
    return bytes <= 8 ? bytes : alignment_for(address, bytes, 8);
}

/// Threads may be signalling through volatile memory, so each such access lets the others run.
void touch_volatile(void* address, std::size_t bytes, Touch how, void* code) {
    if (running != nullptr && !on_thread_stack(address_of(address))) {
        yield();
        acquire_release();
    }
    touch(address, bytes, alignment_of(address, bytes), how, code, Manner::as_volatile);
}

void touch_range(const void* address, std::size_t bytes, Touch how, void* code) {
    if (bytes != 0) touch(address, bytes, alignment_for(address, bytes, 1), how, code);
}

void* move_bytes(void* to, const void* from, std::size_t bytes, void* code) {
    touch_range(from, bytes, Touch::read, code);
    touch_range(to, bytes, Touch::write, code);
    return std::memmove(to, from, bytes);
}

/// What the compiler passes about a bad index.
struct BoundsData {
    struct Type {
        std::uint16_t kind;
        std::uint16_t info;  // For an integer: twice the logarithm of its bits, plus 1 if signed.
        char name[1];        // NOLINT(modernize-avoid-c-arrays): it runs on past the struct.
    };
    const char* file;
    std::uint32_t line;
    std::uint32_t column;
    const Type* array_type;
    const Type* index_type;
};

/// What the compiler passes about a pointer that is not aligned.
struct AlignmentData {
    static constexpr std::uint8_t member_access = 3;
    const char* file;
    std::uint32_t line;
    std::uint32_t column;
    const void* type;
    std::uint8_t log_alignment;
    std::uint8_t use;
};

}  // namespace

void copy_vector(void* to, const void* from, std::size_t bytes) {
    const std::size_t alignment = std::min<std::size_t>(bytes, 16);
    touch(from, bytes, alignment, Touch::read, __builtin_return_address(0));
    touch(to, bytes, alignment, Touch::write, __builtin_return_address(0));
    std::memmove(to, from, bytes);
}

#pragma GCC visibility push(default)
// NOLINTBEGIN(bugprone-reserved-identifier): the compiler and the linker choose these names.
extern "C" {

#define CLINIC_CALLER __builtin_return_address(0)

#define CLINIC_HOOKS(verb, bytes)                                                        \
    void __tsan_##verb##bytes(void* address) {                                           \
        touch(address, bytes, alignment_of(address, bytes), Touch::verb, CLINIC_CALLER); \
    }                                                                                    \
    void __tsan_unaligned_##verb##bytes(void* address) {                                 \
        touch_range(address, bytes, Touch::verb, CLINIC_CALLER);                         \
    }                                                                                    \
    void __tsan_volatile_##verb##bytes(void* address) {                                  \
        touch_volatile(address, bytes, Touch::verb, CLINIC_CALLER);                      \
    }                                                                                    \
    void __tsan_unaligned_volatile_##verb##bytes(void* address) {                        \
        touch_range(address, bytes, Touch::verb, CLINIC_CALLER);                         \
    }
#define CLINIC_ALL_HOOKS(verb)                                     \
    CLINIC_HOOKS(verb, 1)                                          \
    CLINIC_HOOKS(verb, 2)                                          \
    CLINIC_HOOKS(verb, 4)                                          \
    CLINIC_HOOKS(verb, 8)                                          \
    CLINIC_HOOKS(verb, 16)                                         \
    void __tsan_##verb##_range(void* address, std::size_t bytes) { \
        touch_range(address, bytes, Touch::verb, CLINIC_CALLER);   \
    }
CLINIC_ALL_HOOKS(read)
CLINIC_ALL_HOOKS(write)

// The C++ library's own atomics, as in a shared_ptr. There is one host thread, so plain code does.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define CLINIC_HOST_UPDATE(bits, T, name, expression)          \
    T __tsan_atomic##bits##_##name(T* address, T value, int) { \
        const T old = *address;                                \
        *address = static_cast<T>(expression);                 \
        return old;                                            \
    }
#define CLINIC_HOST_EXCHANGE(bits, T, strength)                                                  \
    int __tsan_atomic##bits##_compare_exchange_##strength(T* address, T* expected, T value, int, \
                                                          int) {                                 \
        const T wanted = std::exchange(*expected, *address);                                     \
        if (*expected == wanted) *address = value;                                               \
        return *expected == wanted;                                                              \
    }
#define CLINIC_HOST_ATOMICS(bits, T)                                                          \
    T __tsan_atomic##bits##_load(const T* address, int) {                                     \
        return *address;                                                                      \
    }                                                                                         \
    CLINIC_HOST_UPDATE(bits, T, store, value)                                                 \
    CLINIC_HOST_UPDATE(bits, T, exchange, value)                                              \
    CLINIC_HOST_UPDATE(bits, T, fetch_add, old + value)                                       \
    CLINIC_HOST_UPDATE(bits, T, fetch_sub, old - value)                                       \
    CLINIC_HOST_UPDATE(bits, T, fetch_and, (old & value))                                     \
    CLINIC_HOST_UPDATE(bits, T, fetch_or, old | value)                                        \
    CLINIC_HOST_UPDATE(bits, T, fetch_xor, old ^ value)                                       \
    CLINIC_HOST_UPDATE(bits, T, fetch_nand, ~(old & value))                                   \
    CLINIC_HOST_EXCHANGE(bits, T, strong)                                                     \
    CLINIC_HOST_EXCHANGE(bits, T, weak)                                                       \
    T __tsan_atomic##bits##_compare_exchange_val(T* address, T expected, T value, int, int) { \
        __tsan_atomic##bits##_compare_exchange_strong(address, &expected, value, 0, 0);       \
        return expected;                                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)
CLINIC_HOST_ATOMICS(8, std::uint8_t)
CLINIC_HOST_ATOMICS(16, std::uint16_t)
CLINIC_HOST_ATOMICS(32, std::uint32_t)
CLINIC_HOST_ATOMICS(64, std::uint64_t)
CLINIC_HOST_ATOMICS(128, __uint128_t)

void __tsan_atomic_thread_fence(int /*order*/) {}
void __tsan_atomic_signal_fence(int /*order*/) {}
void __tsan_init() {}
void __tsan_vptr_read(void** /*address*/) {}
void __tsan_vptr_update(void** /*address*/, void* /*value*/) {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}

// Older compilers leave these to the linker's --wrap; newer ones call the __tsan forms.
#define CLINIC_BULK_HOOKS(prefix)                                          \
    void* prefix##memcpy(void* to, const void* from, std::size_t bytes) {  \
        return move_bytes(to, from, bytes, CLINIC_CALLER);                 \
    }                                                                      \
    void* prefix##memmove(void* to, const void* from, std::size_t bytes) { \
        return move_bytes(to, from, bytes, CLINIC_CALLER);                 \
    }                                                                      \
    void* prefix##memset(void* to, int value, std::size_t bytes) {         \
        touch_range(to, bytes, Touch::write, CLINIC_CALLER);               \
        return std::memset(to, value, bytes);                              \
    }
CLINIC_BULK_HOOKS(__wrap_)
CLINIC_BULK_HOOKS(__tsan_)

void __ubsan_handle_out_of_bounds(const BoundsData* data, std::uintptr_t raw_index) {
    const bool is_int = data->index_type->info == 2 * 5 + 1;
    const std::int64_t index =
        is_int ? static_cast<std::int32_t>(raw_index) : static_cast<std::int64_t>(raw_index);
    notify(&Observer::on_subscript,
           Subscript{address_of(CLINIC_CALLER), index, data->array_type->name,
                     static_cast<int>(data->column)});
}

void __ubsan_handle_type_mismatch_v1(const AlignmentData* data, const void* address) {
    // A GPU has no wider access than 16 bytes.
    if (running != nullptr && data->use != AlignmentData::member_access)
        misplaced = {address, std::size_t{1} << std::min<int>(data->log_alignment, 4)};
}

// A broken promise of alignment does harm only at an access.
void __ubsan_handle_alignment_assumption() {}

int pthread_create(pthread_t* /*thread*/, const pthread_attr_t* /*attributes*/,
                   void* (* /*start*/)(void*), void* /*argument*/) noexcept {
    give_up("host threads are not simulated");
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim
// NOLINTEND(bugprone-reserved-identifier)
