/// @file
/// Operations that go on after their instruction: bulk copies and wgmma. Their data moves at once.
/// But each has an epoch at which it is complete, and until a thread knows of that, the checks
/// take the operation to be still at work.
#pragma once

#include "simulator/runtime/phased_barrier.hpp"

namespace clinic::sim {

/// What makes an operation, and so how it is waited for.
enum class Engine : std::uint8_t {
    bulk_load,    ///< TMA, into shared memory. It completes on an mbarrier.
    thread_copy,  ///< `cp.async`, where it completes on an mbarrier.
    bulk_store,   ///< TMA, out of shared memory. It is in a group of its thread.
    wgmma,        ///< One warp's part of a wgmma. It is in a group of its warpgroup.
};

/// What is known of an operation.
struct AsyncWork {
    Engine engine = Engine::bulk_load;  ///< What makes it.
    ThreadEvent start;                  ///< Its instruction.
    Epoch done;                         ///< When it is complete.
    PhasedBarrier* barrier = nullptr;   ///< What it completes on, if it is in no group.
    /// A `cp.async` is complete once its thread has waited for it in the usual way, too.
    std::optional<Epoch> or_done = {};

    /// Whether someone who knows this much knows that it is complete.
    [[nodiscard]] bool is_done_for(const DenseVectorClock& known) const {
        return known.has(done) || (or_done && known.has(*or_done));
    }
};

/// While it lives, the running thread's accesses are those of an operation that it starts.
class AsyncOperation {
public:
    /// One that joins the thread's open group.
    AsyncOperation(Engine engine, void* code);
    /// One that completes on the mbarrier at this address.
    AsyncOperation(Engine engine, void* code, const void* barrier);
    ~AsyncOperation();
    AsyncOperation(const AsyncOperation&) = delete;
    AsyncOperation& operator=(const AsyncOperation&) = delete;

    /// Tells its mbarrier that so many bytes have come.
    void complete(std::size_t bytes) const;

private:
    AsyncWork work_;
};

/// The operation that accesses now belong to, or null.
extern const AsyncWork* async_work;

/// Closes the running thread's open group.
void commit_group(Engine engine);

/// Waits for all its closed groups but the newest `keep`. For wgmma, its whole warp must call this.
void wait_for_groups(Engine engine, std::size_t keep, void* code);

/// Whether the group of an operation has been closed.
bool is_committed(const AsyncWork& work);

/// `wgmma.fence`.
void fence_sums();

/// Whether the running thread has passed a `wgmma.fence`.
bool has_fenced_sums();

/// These local bytes hold sums of the wgmma that the running thread starts at `code`. They are not
/// the thread's to use until it has waited.
void lend_sums(const void* sums, std::size_t bytes, void* code);

/// Sees an access to a local variable, once sums have been lent.
void check_for_lent_sums(std::uintptr_t address, std::size_t bytes, bool writes,
                         std::uintptr_t code);

/// The running thread uses sums that a wgmma still has.
struct EarlySums {
    std::uintptr_t code = 0;   ///< Where.
    bool writes = false;       ///< It overwrites them.
    std::uintptr_t wgmma = 0;  ///< Where that was started.
    bool committed = false;    ///< Its group has been closed.
    std::uintptr_t wait = 0;   ///< The last wait since then, which left it out; or 0.
};

}  // namespace clinic::sim
