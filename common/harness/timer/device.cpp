#include "harness/timer/device.hpp"

#include <cuda_runtime.h>

#include <stdexcept>

#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic::bench {
namespace {

/// The cache does not simply drop its oldest line, so once its size would not clear it.
constexpr std::size_t caches_to_sweep = 5;

class Event {
public:
    Event() { check(cudaEventCreate(&event_)); }
    ~Event() { cudaEventDestroy(event_); }
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;

    void record() const { check(cudaEventRecord(event_)); }

    [[nodiscard]] double seconds_since(const Event& start) const {
        check(cudaEventSynchronize(event_));
        float milliseconds = 0;
        check(cudaEventElapsedTime(&milliseconds, start.event_, event_));
        return milliseconds / 1e3;
    }

private:
    cudaEvent_t event_ = nullptr;
};

}  // namespace

void check(int status) {
    if (status == cudaSuccess) return;
    throw std::runtime_error(cudaGetErrorName(static_cast<cudaError_t>(status)));
}

DeviceBuffer::DeviceBuffer(std::size_t bytes) : bytes_(bytes) {
    const cudaError_t status = cudaMalloc(&data_, bytes);
    if (status == cudaErrorMemoryAllocation) {
        throw CannotRun(sformat("the GPU has no room for {} MiB more", bytes >> 20));
    }
    check(status);
}

DeviceBuffer::~DeviceBuffer() {
    cudaFree(data_);
}

void DeviceBuffer::fill(int byte) const {
    check(cudaMemset(data_, byte, bytes_));
}

void DeviceBuffer::upload(const void* from) const {
    check(cudaMemcpy(data_, from, bytes_, cudaMemcpyHostToDevice));
}

void DeviceBuffer::download(void* to) const {
    check(cudaDeviceSynchronize());
    check(cudaMemcpy(to, data_, bytes_, cudaMemcpyDeviceToHost));
}

LaunchTimer::LaunchTimer(std::size_t cache_bytes) : sweep_(caches_to_sweep * cache_bytes) {
    sweep_.fill(0);
}

double LaunchTimer::seconds_of(const std::function<void()>& launch) const {
    const Event start;
    const Event stop;
    // The sweep also keeps the GPU busy while the host queues what follows. So the time between the
    // events is the GPU's work, without the host's delay in asking for it.
    check(clinic_sweep_cache(sweep_.data(), sweep_.bytes()));
    start.record();
    launch();
    stop.record();
    return stop.seconds_since(start);
}

}  // namespace clinic::bench
