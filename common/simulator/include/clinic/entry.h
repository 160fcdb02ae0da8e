/// @file
/// The functions of the simulator's library that its headers call. No CUDA program names them.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// For wrappers. Inlined even without optimisation, they leave the learner's line on each access.
#define CLINIC_INLINE inline __attribute__((always_inline))

#pragma GCC visibility push(default)
namespace clinic::sim {

/// The distance between shared arrays: more than the largest that CUDA allows.
inline constexpr size_t shared_spacing = 65536;

/// What an array of T is made of, by its name in the library's table of element types. It is empty
/// for what is no number, and null for `void`. Vector types add their own cases.
template <typename T>
inline constexpr const char* element_name = "";
template <typename T>
inline constexpr const char* element_name<const T> = element_name<T>;
template <typename T, size_t N>
inline constexpr const char* element_name<T[N]> = element_name<T>;
template <typename T, size_t N>
inline constexpr const char* element_name<const T[N]> = element_name<T>;
/// @cond
#define CLINIC_ELEMENT(T, name) \
    template <>                 \
    inline constexpr const char* element_name<T> = name;
CLINIC_ELEMENT(void, nullptr)
CLINIC_ELEMENT(float, "float")
CLINIC_ELEMENT(double, "double")
CLINIC_ELEMENT(char, "char")
CLINIC_ELEMENT(signed char, "char")
CLINIC_ELEMENT(unsigned char, "unsigned char")
CLINIC_ELEMENT(short, "short")
CLINIC_ELEMENT(unsigned short, "unsigned short")
CLINIC_ELEMENT(int, "int")
CLINIC_ELEMENT(unsigned, "unsigned int")
CLINIC_ELEMENT(long, "long")
CLINIC_ELEMENT(unsigned long, "long")
CLINIC_ELEMENT(long long, "long")
CLINIC_ELEMENT(unsigned long long, "long")
/// @endcond

/// Tells the library the text of one of the learner's files.
struct SourceText {
    /// Both strings live as long as the program.
    SourceText(const char* name, const char* text);
};

/// Describes the allocation that the next call makes: `spelling` is the text of its arguments.
void name_next_allocation(const char* spelling);
/// Says what the allocation that the next call makes will hold.
void type_next_allocation(const char* element);
/// Says that the next call is given this array, whose size only the compiler knows.
void note_array(const void* array, size_t bytes);

/// The block's dynamic shared memory, which findings will call `name`.
void* dynamic_shared(const char* name);

/// Copies a vector type with one wide load and one wide store.
void copy_vector(void* to, const void* from, size_t bytes);

/// Starts an atomic operation and returns the old bits. A `swap` is an exchange.
uint64_t begin_atomic(void* address, size_t bytes, bool swap);
/// Ends the atomic operation by storing the new bits.
void end_atomic(void* address, size_t bytes, uint64_t bits);
/// A memory fence.
void fence();

/// Waits for the whole block, and returns how many of its threads passed `true`.
int block_barrier(bool predicate);

/// The calling thread's lane in its warp.
int lane();
/// Waits for the lanes in `mask` (with a mask of 0, for those that come to the same place), and
/// returns what lane `source` passed.
uint64_t shuffle(unsigned mask, uint64_t bits, int source);
/// Waits like shuffle(), and returns the lanes that passed `wanted`.
unsigned match(unsigned mask, uint64_t bits, uint64_t wanted);
/// Waits like shuffle(), and orders those lanes' accesses to memory, as no other warp operation
/// does.
void warp_barrier(unsigned mask);

/// Starts a copy to shared memory. It lands in wait_for_copies().
void copy_later(void* to, const void* from, size_t bytes, size_t zeros);
/// Closes the calling thread's current batch of copies.
void commit_copies();
/// Lands all but the newest `keep` batches.
void wait_for_copies(size_t keep);

/// Ends the launch, as `__trap()` does.
[[noreturn]] void trap();

/// The most threads that a block of this kernel may have.
int most_threads_of(const void* kernel);

/// Holds a type.
template <typename T>
struct TypeHolder {
    using Type = T;  ///< The type.
};
/// T, for a parameter that takes no part in deducing it.
template <typename T>
using Undeduced = typename TypeHolder<T>::Type;

}  // namespace clinic::sim
#pragma GCC visibility pop

/// For what is expanded in the learner's code, where `clinic` or `sim` may be a macro.
namespace clinic_sim = clinic::sim;
