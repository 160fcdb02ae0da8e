/// @file
/// Copies to shared memory that a thread has started and not yet waited for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace clinic::sim {

/// Like copy_later(), for a `cp.async` at `code`.
void start_copy(void* to, const void* from, std::size_t bytes, std::size_t zeros, void* code);

/// Lands all the running thread's copies, committed or not.
void land_all_copies();

/// Forgets the running thread's copies, as it ends.
void drop_async_copies();

/// Whether any thread of the block has a copy that has not landed.
bool has_copies_in_flight();

/// Whether a copy that was started before the last barrier has landed since.
bool copy_landed_across_barrier();

/// A copy that has not landed.
struct CopyInFlight {
    std::uintptr_t code = 0;  ///< The instruction that started it.
    bool by_ptx = false;      ///< That is a `cp.async`, not a pipeline primitive.
    std::size_t commits = 0;  ///< How many batches its thread has committed since.
};

/// The copy that is on its way to this address, if there is one.
std::optional<CopyInFlight> copy_in_flight_to(std::uintptr_t address);

}  // namespace clinic::sim
