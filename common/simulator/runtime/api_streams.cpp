/// @file
/// The runtime's calls for streams and events.
#include <deque>
#include <optional>
#include <unordered_set>

#include "simulator/include/clinic/api.h"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/streams.hpp"

struct CUevent_st {
    bool timed = true;
    clinic::sim::Lifespan lifespan;
    std::optional<double> seconds;  // Set once it is recorded.
    clinic::sim::StreamProgress progress;
};

namespace clinic::sim {
namespace {

std::deque<CUevent_st>& events = *new std::deque<CUevent_st>;
std::unordered_set<cudaEvent_t>& event_handles = *new std::unordered_set<cudaEvent_t>;

bool exists(cudaEvent_t handle) {
    return event_handles.contains(handle) && handle->lifespan.check("event");
}

cudaError_t with_stream(const char* name, cudaStream_t handle,
                        const std::function<cudaError_t(Stream&)>& body) {
    return call(name, [&] {
        Stream* stream = find_stream(handle);
        return stream == nullptr ? cudaErrorInvalidResourceHandle : body(*stream);
    });
}

cudaError_t wait_for_stream(const char* name, cudaStream_t handle) {
    return with_stream(name, handle, [](Stream& stream) { return wait_for(next_in(stream)); });
}

cudaError_t with_event(const char* name, cudaEvent_t event,
                       cudaError_t (*body)(const StreamProgress&)) {
    return call(name, [&] {
        return exists(event) ? body(event->progress) : cudaErrorInvalidResourceHandle;
    });
}

cudaError_t make_stream(const char* name, cudaStream_t* handle, unsigned flags) {
    return call(name, [&] {
        if (handle == nullptr || flags > cudaStreamNonBlocking) return cudaErrorInvalidValue;
        *handle = reinterpret_cast<cudaStream_t>(&create_stream(flags == cudaStreamDefault));
        return cudaSuccess;
    });
}

cudaError_t make_event(const char* name, cudaEvent_t* event, unsigned flags) {
    return call(name, [&] {
        if (event == nullptr) return cudaErrorInvalidValue;
        *event = &events.emplace_back();
        event_handles.insert(*event);
        (*event)->timed = (flags & cudaEventDisableTiming) == 0;
        return cudaSuccess;
    });
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return make_stream(__func__, stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return make_stream(__func__, stream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return with_stream(__func__, stream, [](Stream& found) {
        if (found.id == 0) return cudaErrorInvalidResourceHandle;
        found.lifespan.end();
        return cudaSuccess;
    });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return wait_for_stream(__func__, stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return with_stream(__func__, stream, [](Stream& found) { return poll(next_in(found)); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
    return with_stream(__func__, stream, [&](Stream& found) {
        if (!exists(event)) return cudaErrorInvalidResourceHandle;
        wait_in(found, event->progress);
        return cudaSuccess;
    });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
    const cudaError_t status = wait_for_stream(__func__, stream);
    if (status == cudaSuccess) function(data);
    return status;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
    return make_event(__func__, event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return make_event(__func__, event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return call(__func__, [&] {
        if (!exists(event)) return cudaErrorInvalidResourceHandle;
        event->lifespan.end();
        return cudaSuccess;
    });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return with_stream(__func__, stream, [&](Stream& found) {
        if (!exists(event)) return cudaErrorInvalidResourceHandle;
        event->progress = mark(found);
        event->seconds = device_seconds();
        return cudaSuccess;
    });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return with_event(__func__, event, wait_for);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return with_event(__func__, event, poll);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    return call(__func__, [&] {
        if (milliseconds == nullptr) return cudaErrorInvalidValue;
        for (cudaEvent_t event : {start, stop}) {
            if (!exists(event) || !event->timed || !event->seconds)
                return cudaErrorInvalidResourceHandle;
        }
        if (!has_waited_for(start->progress) || !has_waited_for(stop->progress))
            return cudaErrorNotReady;
        // With no work before it, a GPU may or may not have come to the event.
        if (!has_waited_for(stop->progress.end)) notify(&Observer::on_unawaited_event);
        // Two events are never at the same instant.
        constexpr double least_seconds = 1e-6;
        const double seconds = *stop->seconds - *start->seconds;
        *milliseconds =
            static_cast<float>(1000 * (seconds == 0 && start != stop ? least_seconds : seconds));
        return cudaSuccess;
    });
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim
