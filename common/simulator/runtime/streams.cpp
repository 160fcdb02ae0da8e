#include "simulator/runtime/streams.hpp"

#include <algorithm>
#include <deque>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/clocks.hpp"
#include "simulator/runtime/printing.hpp"

namespace clinic::sim {
namespace {

struct Device {
    std::deque<Stream> streams{Stream{}};
    Progress host;             // What the host has waited for.
    Stream* active = nullptr;  // That of the current operation.
    double seconds = 0;
    const Operation* oldest_pending = nullptr;
};

Device& device() {
    static auto* state = new Device;
    return *state;
}

void join(Progress& into, const Progress& other) {
    into.resize(std::max(into.size(), other.size()));
    for (std::size_t id = 0; id < other.size(); ++id) into[id] = std::max(into[id], other[id]);
}

std::size_t done_in(const Progress& progress, const Stream& stream) {
    return stream.id < progress.size() ? progress[stream.id] : 0;
}

const Operation* oldest_beyond(const Progress& progress) {
    const Operation* oldest = nullptr;
    for (const Stream& stream : device().streams) {
        const std::size_t done = done_in(progress, stream);
        if (done == stream.operations.size()) continue;
        if (oldest == nullptr || stream.operations[done].began < oldest->began)
            oldest = &stream.operations[done];
    }
    return oldest;
}

const Operation* beyond_at(const Progress& progress, Time time) {
    for (const Stream& stream : device().streams) {
        const auto first =
            stream.operations.begin() + static_cast<std::ptrdiff_t>(done_in(progress, stream));
        const auto found = std::partition_point(first, stream.operations.end(),
                                                [&](const Operation& o) { return o.ended < time; });
        if (found != stream.operations.end() && found->began <= time) return &*found;
    }
    return nullptr;
}

}  // namespace

Stream& create_stream(bool blocking) {
    Stream& stream = device().streams.emplace_back();
    stream.id = device().streams.size() - 1;
    stream.blocking = blocking;
    return stream;
}

Stream* find_stream(cudaStream_t handle) {
    // With one host thread, its own stream differs too little from the default one to model.
    constexpr std::uintptr_t last_special_handle = 2;
    if (address_of(handle) <= last_special_handle) return &device().streams.front();
    for (Stream& stream : device().streams) {
        if (address_of(&stream) == address_of(handle) && !stream.destroyed) return &stream;
    }
    return nullptr;
}

const Progress& next_in(Stream& stream) {
    join(stream.progress, device().host);
    for (const Stream& other : device().streams) {
        const bool take_turns =
            stream.blocking && other.blocking && (stream.id == 0 || other.id == 0);
        if (take_turns && &other != &stream) join(stream.progress, other.progress);
    }
    return stream.progress;
}

void wait_in(Stream& stream, const Progress& progress) {
    join(stream.progress, progress);
}

void begin_operation(Stream& stream, std::string what, const Site& site) {
    forget_routes();
    const Operation* oldest = oldest_beyond(next_in(stream));
    order.operation = order.block = order.barrier = ++order.now;
    order.acquired = 0;
    order.settled = oldest != nullptr ? oldest->began : order.now;
    stream.operations.push_back({std::move(what), site, order.now, order.now});
    stream.progress.resize(std::max(stream.progress.size(), stream.id + 1));
    stream.progress[stream.id] = stream.operations.size();
    device().active = &stream;
    device().oldest_pending = oldest_beyond(device().host);
}

void end_operation(double seconds, cudaError_t fault) {
    Operation& operation = device().active->operations.back();
    device().seconds += seconds;
    operation.ended = order.now;
    operation.finish_seconds = device().seconds;
    operation.fault = fault;
}

cudaError_t wait_for(const Progress& progress) {
    const Operation* faulted = nullptr;
    for (const Stream& stream : device().streams) {
        for (std::size_t i = done_in(device().host, stream); i < done_in(progress, stream); ++i) {
            const Operation& operation = stream.operations[i];
            wait_until(operation.finish_seconds);
            if (faulted == nullptr && operation.fault != cudaSuccess) faulted = &operation;
        }
    }
    join(device().host, progress);
    device().oldest_pending = oldest_beyond(device().host);
    flush_device_output();
    if (faulted == nullptr) return cudaSuccess;
    break_device(faulted->fault);
    return faulted->fault;
}

bool has_waited_for(const Progress& progress) {
    const auto waited = [&](const Stream& stream) {
        return done_in(progress, stream) <= done_in(device().host, stream);
    };
    return std::all_of(device().streams.begin(), device().streams.end(), waited);
}

cudaError_t wait_for_device() {
    Progress everything;
    for (const Stream& stream : device().streams) everything.push_back(stream.operations.size());
    return wait_for(everything);
}

double device_seconds() {
    return device().seconds;
}

const Operation* concurrent_operation_at(Time time) {
    return beyond_at(device().active->progress, time);
}

const Operation* pending_operation_at(Time time) {
    return beyond_at(device().host, time);
}

const Operation* oldest_pending_operation() {
    return device().oldest_pending;
}

}  // namespace clinic::sim
