#include "simulator/runtime/streams.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_set>
#include <utility>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/clocks.hpp"
#include "simulator/runtime/printing.hpp"

namespace clinic::sim {
namespace {

struct Device {
    std::deque<Stream> streams = std::deque<Stream>(1);
    std::unordered_set<const void*> handles;
    std::unordered_set<Agent> ahead_of_default;  // Blocking streams with news for it.
    std::deque<Operation> operations;            // All there have been.
    std::map<Time, const Operation*> pending;    // Not waited for; by when they began.
    std::unordered_set<Time> polled;             // See poll().
    Time all_awaited = 0;                        // The host has waited for every stream up to here.
    Stream* active = nullptr;                    // That of the current operation.
    double seconds = 0;
};

Device& device() {
    static auto* state = new Device;
    return *state;
}

/// Moves a stream's end to a new epoch.
void advance(Stream& stream) {
    StreamProgress& progress = stream.progress;
    progress.end = {stream.id, ++order.now};
    progress.clock.add(progress.end);
    const auto& pending = device().pending;
    auto oldest = pending.lower_bound(progress.settled);
    while (oldest != pending.end() && progress.clock.has(oldest->second->epoch())) ++oldest;
    progress.settled = oldest == pending.end() ? order.now : oldest->first;
    if (stream.blocking && stream.id != 0) device().ahead_of_default.insert(stream.id);
}

bool has_pending(const Stream& stream, Time time) {
    return !stream.pending.empty() && stream.pending.front()->began <= time;
}

/// The host waits for a stream up to a time. Keeps in `faulted` the earliest that faulted.
void retire(Stream& stream, Time time, const Operation*& faulted) {
    stream.awaited = std::max(stream.awaited, time);
    for (; has_pending(stream, time); stream.pending.pop_front()) {
        const Operation& operation = *stream.pending.front();
        device().pending.erase(operation.began);
        wait_until(operation.finish_seconds);
        if (operation.fault != cudaSuccess &&
            (faulted == nullptr || operation.began < faulted->began))
            faulted = &operation;
    }
}

cudaError_t end_wait(const Operation* faulted) {
    flush_device_output();
    if (faulted == nullptr) return cudaSuccess;
    break_device(faulted->fault);
    return faulted->fault;
}

}  // namespace

Stream& create_stream(bool blocking) {
    Stream& stream = device().streams.emplace_back();
    stream.id = static_cast<Agent>(device().streams.size() - 1);
    stream.blocking = blocking;
    device().handles.insert(&stream);
    return stream;
}

Stream* find_stream(cudaStream_t handle) {
    // With one host thread, its own stream differs too little from the default one to model.
    constexpr std::uintptr_t last_special_handle = 2;
    if (address_of(handle) <= last_special_handle) return &device().streams.front();
    auto* stream = reinterpret_cast<Stream*>(handle);
    return device().handles.contains(stream) && stream->lifespan.check("stream") ? stream : nullptr;
}

const StreamProgress& next_in(Stream& stream) {
    if (stream.id == 0) {
        for (const Agent id : std::exchange(device().ahead_of_default, {}))
            wait_in(stream, device().streams[id].progress);
    } else if (stream.blocking) {
        wait_in(stream, device().streams.front().progress);
    }
    return stream.progress;
}

const StreamProgress& mark(Stream& stream) {
    next_in(stream);
    advance(stream);
    return stream.progress;
}

void wait_in(Stream& stream, const StreamProgress& progress) {
    // A clock that has an epoch has all that the epoch waits for, which spares most joins.
    if (stream.progress.clock.has(progress.end)) return;
    if (progress.clock.has(stream.progress.end)) {
        stream.progress.clock = progress.clock;
    } else {
        stream.progress.clock.join(progress.clock);
    }
    stream.progress.settled = std::max(stream.progress.settled, progress.settled);
    advance(stream);
}

void begin_operation(Stream& stream, std::string what, const Site& site) {
    flush_region_cache();
    order.settled = mark(stream).settled;
    order.operation = order.block = order.barrier = order.all_synced = order.now;
    order.acquired = 0;
    device().operations.push_back({std::move(what), site, stream.id, order.now, order.now});
    stream.pending.push_back(&device().operations.back());
    device().pending[order.now] = &device().operations.back();
    device().active = &stream;
}

void end_operation(double seconds, cudaError_t fault) {
    Operation& operation = device().operations.back();
    device().seconds += seconds;
    operation.ended = order.now;
    operation.finish_seconds = device().seconds;
    operation.fault = fault;
}

cudaError_t wait_for(const StreamProgress& progress) {
    const Operation* faulted = nullptr;
    progress.clock.visit_new(
        [&](Epoch epoch) { retire(device().streams[epoch.agent], epoch.count, faulted); });
    return end_wait(faulted);
}

cudaError_t wait_for_device() {
    const Operation* faulted = nullptr;
    device().all_awaited = order.now;
    while (const Operation* oldest = oldest_pending_operation())
        retire(device().streams[oldest->stream], order.now, faulted);
    return end_wait(faulted);
}

cudaError_t poll(const StreamProgress& progress) {
    const bool first_try =
        !has_waited_for(progress) && device().polled.insert(progress.end.count).second;
    return first_try ? cudaErrorNotReady : wait_for(progress);
}

bool has_waited_for(const StreamProgress& progress) {
    if (has_waited_for(progress.end)) return true;
    // From the newest back, since a stream's own last operation is the likeliest to be pending.
    const auto& pending = device().pending;
    return std::none_of(
        std::make_reverse_iterator(pending.upper_bound(progress.end.count)), pending.rend(),
        [&](const auto& entry) { return progress.clock.has(entry.second->epoch()); });
}

bool has_waited_for(Epoch epoch) {
    return epoch.count <= std::max(device().all_awaited, device().streams[epoch.agent].awaited);
}

bool precedes_operation(Epoch epoch) {
    return has_waited_for(epoch) || device().active->progress.clock.has(epoch);
}

double device_seconds() {
    return device().seconds;
}

const Operation* concurrent_operation_at(Time time) {
    const Operation* operation = pending_operation_at(time);
    if (operation == nullptr) return nullptr;
    return precedes_operation(operation->epoch()) ? nullptr : operation;
}

const Operation* pending_operation_at(Time time) {
    const auto next = device().pending.upper_bound(time);
    if (next == device().pending.begin()) return nullptr;
    const Operation* operation = std::prev(next)->second;
    return operation->ended >= time ? operation : nullptr;
}

const Operation* oldest_pending_operation() {
    return device().pending.empty() ? nullptr : device().pending.begin()->second;
}

}  // namespace clinic::sim
