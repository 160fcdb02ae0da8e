/// @file
/// How the simulator says what happened. It judges nothing: that is for its observers, the checks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "simulator/runtime/launch.hpp"

namespace clinic::sim {

/// What an access does.
enum class Touch : std::uint8_t {
    read,    ///< A plain load.
    write,   ///< A plain store.
    land,    ///< An asynchronous copy arrives. It was a write when it started.
    update,  ///< An atomic read and write.
    swap,    ///< An atomic exchange or compare-and-swap.
};

/// How an access is made, where that matters to a check.
enum class Manner : std::uint8_t {
    plain,        ///< In no special way.
    as_volatile,  ///< Through a `volatile` pointer.
    matrix_row,   ///< As the row that a lane points at in `ldmatrix` or `stmatrix`.
    bulk,         ///< By TMA or wgmma, 16 bytes at a time and by no one lane.
};

/// One access to memory, just before it happens.
struct Access {
    std::uintptr_t address = 0;     ///< Its first byte.
    std::size_t bytes = 0;          ///< Its size.
    Region* region = nullptr;       ///< What it is in or nearest to. Null only for a Stray.
    std::uintptr_t code = 0;        ///< The instruction that makes it.
    Touch touch = Touch::read;      ///< What it does.
    Manner manner = Manner::plain;  ///< How it is made.

    /// Whether threads may be signalling through it.
    [[nodiscard]] bool is_volatile() const { return manner == Manner::as_volatile; }
};

/// Why an access is not a normal one.
enum class Stray {
    outside,      ///< It is before or past its region.
    wild,         ///< It is near no region.
    wrong_space,  ///< A kernel uses host memory, or the host uses device memory.
    freed,        ///< Its region has been freed.
    misaligned,   ///< Its address is no multiple of its size.
};

/// An index beyond the size that an array was declared with.
struct Subscript {
    std::uintptr_t code = 0;  ///< The instruction that uses it.
    std::int64_t index = 0;   ///< The index.
    std::string array_type;   ///< Such as "float [16]".
    int column = 0;           ///< About where in its line it stands, from 1.
};

/// A barrier, or a rendezvous of a warp's lanes, that some threads did not come to.
struct SplitBarrier {
    std::uintptr_t code = 0;         ///< Where the others wait.
    std::uint32_t present = 0;       ///< How many wait there.
    std::uint32_t absent = 0;        ///< The number of a thread that does not.
    std::uintptr_t absent_code = 0;  ///< Where that one waits instead; 0 if it has ended.
    bool warp = false;               ///< It is a warp's rendezvous.
    bool by_whole_warps = false;     ///< All threads wait, and those of each warp at one barrier.
};

/// An instruction for a whole warp that only part of one has come to.
struct SplitCollective {
    const char* name = "";           ///< Such as "mma_sync".
    std::uintptr_t code = 0;         ///< Where it is.
    unsigned present = 0;            ///< The lanes that came. The running thread is the first.
    std::uint32_t lanes = 0;         ///< How many the warp has. A block's last may be short.
    std::uintptr_t absent_code = 0;  ///< Where the first absent lane waits; 0 if it has ended.
};

/// What a launch can break.
enum class Limit {
    no_blocks,         ///< A side of the grid is 0.
    no_threads,        ///< A side of the block is 0.
    threads,           ///< The card's, on the threads in a block.
    launch_bounds,     ///< The kernel's own, on those.
    block_depth,       ///< On a block's z.
    grid,              ///< On a side of the grid.
    static_shared,     ///< On the arrays that the kernel declares.
    dynamic_shared,    ///< On the bytes that the launch asks for.
    registers,         ///< On those of all a block's threads.
    cluster_size,      ///< On the blocks in a cluster.
    cluster_grid,      ///< The grid is no whole number of clusters.
    cluster_declared,  ///< The kernel's `__cluster_dims__` say otherwise.
    stream,            ///< Its stream does not exist.
};

/// Why the device refuses a launch.
struct Objection {
    Limit limit = Limit::threads;  ///< What it breaks.
    std::string reason;            ///< The same in a sentence, with the numbers.
};

/// A call of the runtime.
struct Call {
    const char* name = "";             ///< Such as "cudaMemcpy", or launch_call.
    Site site;                         ///< Where it was made.
    cudaError_t status = cudaSuccess;  ///< What it returns.
    /// For a library's call: the name of what it returns when `status` is a failure.
    const char* library_failure = nullptr;
};

/// The Call::name of a launch.
inline constexpr const char* launch_call = "the launch";

/// An attempt to free what cannot be freed, or not by this call.
struct BadFree {
    const char* call = "";           ///< Such as "cudaFree".
    std::uintptr_t address = 0;      ///< What it was given.
    const Region* region = nullptr;  ///< What that points into, if anything.
};

/// The source or the destination of a copy.
struct CopySide {
    std::uintptr_t address = 0;   ///< Its first byte.
    std::size_t pitch = 0;        ///< The bytes from one row to the next.
    Region* region = nullptr;     ///< What it points into, if the simulator knows.
    std::size_t room = SIZE_MAX;  ///< The bytes from `address` to the end of its array, if known.
};

/// What is wrong with a side of a copy.
enum class CopyFlaw { none, null, freed, not_device, not_symbol, too_small, pitch };

/// A copy or a memset: `height` rows of `width` bytes.
struct Copy {
    CopySide to;                     ///< Where it writes.
    CopySide from;                   ///< Where it reads; unused in a memset.
    std::size_t width = 0;           ///< The bytes in a row.
    std::size_t height = 1;          ///< The number of rows.
    bool is_memset = false;          ///< It has no source.
    bool host_waits = false;         ///< The call returns only when the copy is complete.
    CopyFlaw flaw = CopyFlaw::none;  ///< What is wrong with it.
    bool source_at_fault = false;    ///< Which side has the flaw.

    /// The bytes from the first to the last that it touches on one side.
    [[nodiscard]] std::size_t span(const CopySide& side) const {
        return (height - 1) * side.pitch + width;
    }
};

struct BadAddress;      // See ptx/addresses.hpp.
struct AbsentBlock;     // See cluster.hpp.
struct LibraryWork;     // See libraries/work.hpp.
struct LibraryRefusal;  // Likewise.
struct BulkCopy;        // See bulk_copies.hpp.
enum class BulkFlaw;    // Likewise.
struct Wgmma;           // See ptx/warpgroups.hpp.
struct Mma;             // See tensor_core.hpp.
struct FragmentMove;    // See fragments.hpp.

struct PhasedBarrier;  // See phased_barrier.hpp.
struct Arrival;        // Likewise.
struct BarrierMisuse;  // Likewise.
struct AsyncWork;      // See asynchronous.hpp.
struct EarlySums;      // Likewise.
struct StuckThread;    // See waiting.hpp.

/// Hears of everything but ordinary accesses, which are too many for virtual calls: see Watchers.
class Observer {
public:
    virtual ~Observer() = default;

    /// The program, as it starts, has told more of its text. See source_facts.hpp.
    virtual void on_source_fact() {}
    /// A call of the runtime has ended.
    virtual void on_call(const Call& /*call*/) {}
    /// The program has fetched a failure from `cudaGetLastError`, or asked for its name.
    virtual void on_error_noticed() {}
    /// An allocation was too large.
    virtual void on_refused_allocation(Space /*space*/, std::size_t /*bytes*/) {}
    /// A region has been freed.
    virtual void on_release(const Region& /*region*/) {}
    /// A free has been refused, or was not the one that goes with the allocation.
    virtual void on_bad_free(const BadFree& /*attempt*/) {}
    /// The current operation frees a region.
    virtual void on_queued_free(const Region& /*region*/) {}
    /// The current call was given a "stream" or an "event" that an earlier one has destroyed.
    virtual void on_dead_handle(const char* /*noun*/, const Call& /*destroyer*/) {}
    /// The current call takes the time of an event that the host has not waited for.
    virtual void on_unawaited_event() {}
    /// A copy has a flaw.
    virtual void on_flawed_copy(const Copy& /*copy*/) {}
    /// A copy has been made.
    virtual void on_copy(const Copy& /*copy*/) {}
    /// A library has turned a call down.
    virtual void on_refused_call(const LibraryRefusal& /*refusal*/) {}
    /// A library is about to read and write the device's memory, as an operation in a stream.
    virtual void on_library_work(const LibraryWork& /*work*/) {}
    /// The device has refused a launch.
    virtual void on_refused_launch(const Launch& /*launch*/, const Objection& /*objection*/) {}
    /// A launch is about to run.
    virtual void on_launch_begin(const Launch& /*launch*/) {}
    /// The blocks of a cluster change turns, and a shared array's contents are about to move.
    virtual void on_shared_move(const Region& /*from*/, const Region& /*to*/) {}
    /// A thread uses the shared memory of a block that may not be there.
    virtual void on_absent_block(const AbsentBlock& /*access*/) {}
    /// A block has run, or all those of a cluster.
    virtual void on_block_end(const Launch& /*launch*/, std::uint64_t /*block*/) {}
    /// A launch is over, though perhaps not Launch::finished.
    virtual void on_launch_end(Launch& /*launch*/) {}
    /// The running thread, or the host, is about to make an access that breaks a rule.
    virtual void on_stray(const Access& /*access*/, Stray /*why*/) {}
    /// The running thread, or the host, is about to use an index beyond an array's size.
    virtual void on_subscript(const Subscript& /*subscript*/) {}
    /// The running thread has given an instruction of PTX an address that it cannot use.
    virtual void on_bad_address(const BadAddress& /*address*/) {}
    /// Only some threads have come to a barrier.
    virtual void on_split_barrier(const SplitBarrier& /*barrier*/) {}
    /// The running thread's shuffle, at `code`, reads a lane that took no part in it.
    virtual void on_absent_lane(std::uintptr_t /*code*/, int /*lane*/) {}
    /// Only some lanes have come to an instruction that needs all.
    virtual void on_split_collective(const SplitCollective& /*split*/) {}
    /// The running warp is about to multiply on the tensor cores, at `code`.
    virtual void on_tensor_product(const Mma& /*mma*/, std::uintptr_t /*code*/) {}
    /// The running warp is about to load or store a WMMA fragment.
    virtual void on_fragment_move(const FragmentMove& /*move*/) {}
    /// The running thread, or its copy, has been counted in a barrier's present phase, at `code`.
    /// If that completes the phase, it ends next.
    virtual void on_arrival(const PhasedBarrier& /*barrier*/, const Arrival& /*arrival*/,
                            std::uintptr_t /*code*/) {}
    /// The running thread's wait at `code` ends: it finds the phase before the present one over.
    virtual void on_phase_awaited(const PhasedBarrier& /*barrier*/, std::uintptr_t /*code*/) {}
    /// The running thread has misused an mbarrier or a named barrier.
    virtual void on_barrier_misuse(const BarrierMisuse& /*misuse*/) {}
    /// No thread can go on, and these poll for what will never come.
    virtual void on_deadlock(const std::vector<StuckThread>& /*threads*/) {}
    /// The running thread starts an asynchronous operation.
    virtual void on_async_work(const AsyncWork& /*work*/) {}
    /// The running thread is about to use sums that a wgmma still has.
    virtual void on_early_sums(const EarlySums& /*use*/) {}
    /// The running thread is about to have TMA copy a box, or plain bytes.
    virtual void on_bulk_copy(const BulkCopy& /*copy*/) {}
    /// It asks TMA for a copy that a GPU cannot make.
    virtual void on_flawed_bulk_copy(const BulkCopy& /*copy*/, BulkFlaw /*flaw*/) {}
    /// The running lane starts a wgmma. Of a warp, lane 0 tells of it, and those that differ.
    virtual void on_wgmma(const Wgmma& /*wgmma*/) {}
    /// The running thread has failed an assertion or trapped.
    virtual void on_trap(const std::string& /*what*/) {}
    /// The host has read a clock.
    virtual void on_clock_read() {}
    /// Work has been left out. See left_out.hpp.
    virtual void on_left_out() {}
    /// The run is being stopped, wherever it is.
    virtual void on_cut_off() {}
    /// The program has ended by itself.
    virtual void on_exit() {}
};

/// The functions that see each access that lies inside a region.
struct Watchers {
    void (*device)(const Access&) = [](const Access&) {};  ///< For the running thread's.
    void (*host)(const Access&) = [](const Access&) {};    ///< For the host's.
    /// Whether accesses like this one can go unseen, as long as they read nothing unwritten. The
    /// answer must hold until the next launch or copy.
    bool (*ignores)(const Access&) = [](const Access&) { return false; };
};

/// Who sees accesses.
extern Watchers watchers;

/// Goes up with each step towards an end, of a kind that no endless loop can go on making.
extern std::uint64_t progress_made;

/// Who hears events, in this order.
std::vector<Observer*>& observers();

/// Tells every observer of an event.
template <typename... Parameters, typename... Arguments>
void notify(void (Observer::*event)(Parameters...), Arguments&&... arguments) {
    for (Observer* observer : observers()) (observer->*event)(arguments...);
}

/// Sets what give_up() calls. It must end the process.
void set_limit_handler(void (*handler)(const std::string& reason));

/// Ends the run, because the program has met a limit of the simulator.
[[noreturn]] void give_up(const std::string& reason);

/// Gives up at a part of CUDA that is not simulated.
[[noreturn]] void not_covered(const std::string& what);

}  // namespace clinic::sim
