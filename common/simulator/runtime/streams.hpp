/// @file
/// Streams. Each launch and copy runs at once, but counts as pending until the host has waited for
/// it, so that the checks can tell what a GPU would have been free to do later.
#pragma once

#include <list>
#include <string>

#include "simulator/runtime/block.hpp"
#include "simulator/runtime/lifespan.hpp"
#include "simulator/runtime/vector_clock.hpp"

namespace clinic::sim {

/// A launch or a copy.
struct Operation {
    std::string what;                 ///< Such as "kernel matmul".
    Site site;                        ///< Where it was queued.
    Agent stream = 0;                 ///< The id of its stream.
    Time began = 0;                   ///< The first Time of its accesses.
    Time ended = 0;                   ///< The last.
    double finish_seconds = 0;        ///< When it ends, by the made-up clock.
    cudaError_t fault = cudaSuccess;  ///< What waiting for it brings to light.

    /// Its place in its stream.
    [[nodiscard]] Epoch epoch() const { return {stream, began}; }
};

/// What is complete once a stream has come to some place in its queue.
struct StreamProgress {
    Epoch end;  ///< That place: the stream's id, and when the program had queued this much.
    PersistentVectorClock clock;  ///< For each stream, how far it has come by then.
    Time settled = 0;             ///< All operations that began before this are complete by then.
};

/// A queue of operations.
struct Stream {
    Agent id = 0;                         ///< Counts up. The default stream's is 0.
    bool blocking = true;                 ///< It takes turns with the default stream.
    Lifespan lifespan;                    ///< Whether the program may still use it.
    std::list<const Operation*> pending;  ///< Those that the host has not waited for.
    Time awaited = 0;         ///< How far the host has waited for this stream in particular.
    StreamProgress progress;  ///< What will be complete when it is.
};

/// Makes a stream.
Stream& create_stream(bool blocking);

/// The stream with this handle. Null if there is none.
Stream* find_stream(cudaStream_t handle);

/// What must be complete before the next thing in this stream starts.
const StreamProgress& next_in(Stream& stream);

/// Queues an epoch with no work in it, as recording an event does.
const StreamProgress& mark(Stream& stream);

/// Makes a stream's later operations wait for this as well.
void wait_in(Stream& stream, const StreamProgress& progress);

/// Starts an operation, and sets `order` for its accesses.
void begin_operation(Stream& stream, std::string what, const Site& site);

/// Ends it. It takes that long by the made-up clock.
void end_operation(double seconds, cudaError_t fault = cudaSuccess);

/// Makes the host wait. Returns a fault that this brings to light.
cudaError_t wait_for(const StreamProgress& progress);

/// Asks whether this is complete. Pending work is not at the first asking, and is at the second,
/// which then counts as a wait.
cudaError_t poll(const StreamProgress& progress);

/// Whether the host has waited for all the operations in this.
bool has_waited_for(const StreamProgress& progress);

/// Whether the host has waited for a stream to come this far.
bool has_waited_for(Epoch epoch);

/// Whether the current operation is sure to start after this.
bool precedes_operation(Epoch epoch);

/// Makes the host wait for everything.
cudaError_t wait_for_device();

/// The made-up clock's reading when all that is queued has ended.
double device_seconds();

/// The operation that was running at that time, if the current operation need not wait for it.
const Operation* concurrent_operation_at(Time time);

/// The operation that was running at that time, if the host has not waited for it.
const Operation* pending_operation_at(Time time);

/// The oldest operation that the host has not waited for. Null if there is none.
const Operation* oldest_pending_operation();

}  // namespace clinic::sim
