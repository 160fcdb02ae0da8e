/// @file
/// The little that the timer needs of CUDA.
#pragma once

#include <cstddef>
#include <functional>

#include "harness/timings.hpp"

namespace clinic::bench {

/// Throws std::runtime_error, with the error's name, unless this `cudaError_t` is a success.
void check(int status);

/// The current GPU. Throws CannotRun if there is none.
Card describe_card();

/// Device memory.
class DeviceBuffer {
public:
    /// Throws CannotRun if the card has too little.
    explicit DeviceBuffer(std::size_t bytes);
    ~DeviceBuffer();
    DeviceBuffer(const DeviceBuffer&) = delete;
    DeviceBuffer& operator=(const DeviceBuffer&) = delete;

    /// Its address on the device.
    [[nodiscard]] void* data() const { return data_; }
    /// Its size.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// Sets every byte.
    void fill(int byte) const;
    /// Copies all of it from the host.
    void upload(const void* from) const;
    /// Waits for the device, then copies all of it to the host.
    void download(void* to) const;

private:
    void* data_ = nullptr;
    std::size_t bytes_;
};

/// Times single launches, each from a cold cache.
class LaunchTimer {
public:
    /// For a card whose L2 cache has this size.
    explicit LaunchTimer(std::size_t cache_bytes);

    /// How long the GPU takes over whatever `launch` puts into the default stream.
    [[nodiscard]] double seconds_of(const std::function<void()>& launch) const;

private:
    DeviceBuffer sweep_;
};

}  // namespace clinic::bench

/// Launches a kernel that reads all of `zeros`, and returns the launch's `cudaError_t`.
extern "C" int clinic_sweep_cache(void* zeros, std::size_t bytes);
