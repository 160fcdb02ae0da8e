/// @file
/// Atomics and fences: how threads hand data to each other with no barrier.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clinic::sim {

/// The running thread uses an atomic or a volatile. After a fence, that releases what came before;
/// and it acquires what others have released.
void acquire_release();

/// Like begin_atomic(), for the instruction at `code`.
std::uint64_t begin_atomic_at(void* address, std::size_t bytes, bool swap, void* code);

}  // namespace clinic::sim
