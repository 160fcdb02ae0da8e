/// @file
/// The runtime's calls that allocate and free.
#include <optional>
#include <utility>

#include "simulator/include/clinic/api.h"
#include "simulator/runtime/access.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/card.hpp"
#include "simulator/runtime/clocks.hpp"
#include "simulator/runtime/readiness.hpp"
#include "simulator/runtime/spelling.hpp"
#include "simulator/runtime/streams.hpp"

namespace clinic::sim {
namespace {

const char* next_spelling = "";
const char* next_element = nullptr;

cudaError_t allocate_for_program(const char* name, Space space, void** pointer, std::size_t bytes,
                                 std::optional<cudaStream_t> queue = {}) {
    const StoppedClocks meanwhile;
    const char* spelling = std::exchange(next_spelling, "");
    const char* element = std::exchange(next_element, nullptr);
    return call(name, [&] {
        if (pointer == nullptr) return cudaErrorInvalidValue;
        *pointer = nullptr;
        Stream* stream = queue ? find_stream(*queue) : nullptr;
        if (queue && stream == nullptr) return cudaErrorInvalidResourceHandle;
        if (bytes > card::memory - (space == Space::device ? device_bytes() : 0)) {
            notify(&Observer::on_refused_allocation, space, bytes);
            return cudaErrorMemoryAllocation;
        }
        if (bytes == 0) return cudaSuccess;
        Region& region = allocate(space, bytes);
        region.name = variable_in(split_arguments(spelling).front());
        region.learn_type(element);
        region.from_runtime = true;
        fill(region, unwritten_word);
        if (stream != nullptr) ready_later(region, *stream);
        *pointer = at(region.base);
        return cudaSuccess;
    });
}

/// The free is an operation of its stream, and the host does not wait.
cudaError_t queue_free(Region& region, cudaStream_t handle) {
    Stream* stream = find_stream(handle);
    if (stream == nullptr) return cudaErrorInvalidResourceHandle;
    begin_operation(*stream, current_call().name, current_call().site);
    notify(&Observer::on_queued_free, region);
    end_operation(0);
    release(region);
    return cudaSuccess;
}

cudaError_t free_for_program(const char* name, void* pointer, bool pinned,
                             std::optional<cudaStream_t> queue = {}) {
    return call(name, [&] {
        if (pointer == nullptr) return cudaSuccess;
        Region* region = region_near(address_of(pointer));
        if (region == nullptr || region->base != address_of(pointer) || region->freed ||
            !region->from_runtime || pinned != (region->space == Space::pinned)) {
            notify(&Observer::on_bad_free, BadFree{name, address_of(pointer), region});
            return cudaErrorInvalidValue;
        }
        if (queue) return queue_free(*region, *queue);
        const cudaError_t status = wait_for_device();
        release(*region);
        return status;
    });
}

cudaMemoryType type_of(const Region* region) {
    if (region == nullptr || region->freed) return cudaMemoryTypeUnregistered;
    if (region->space == Space::managed) return cudaMemoryTypeManaged;
    if (region->space == Space::pinned) return cudaMemoryTypeHost;
    return region->space == Space::device || region->on_device ? cudaMemoryTypeDevice
                                                               : cudaMemoryTypeUnregistered;
}

}  // namespace

void name_next_allocation(const char* spelling) {
    next_spelling = spelling;
}

void type_next_allocation(const char* element) {
    next_element = element;
}

#pragma GCC visibility push(default)
extern "C" {

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
    return allocate_for_program(__func__, Space::device, pointer, bytes);
}

cudaError_t cudaMallocAsync(void** pointer, std::size_t bytes, cudaStream_t stream) {
    return allocate_for_program(__func__, Space::device, pointer, bytes, stream);
}

cudaError_t cudaMallocManaged(void** pointer, std::size_t bytes, unsigned /*flags*/) {
    return allocate_for_program(__func__, Space::managed, pointer, bytes);
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes) {
    return allocate_for_program(__func__, Space::pinned, pointer, bytes);
}

cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, unsigned /*flags*/) {
    return allocate_for_program(__func__, Space::pinned, pointer, bytes);
}

cudaError_t cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t width,
                            std::size_t height) {
    constexpr std::size_t row_alignment = 512;
    const std::size_t padded = (width + row_alignment - 1) / row_alignment * row_alignment;
    std::size_t bytes = 0;
    if (padded < width || __builtin_mul_overflow(padded, height, &bytes)) bytes = SIZE_MAX;
    const cudaError_t status =
        allocate_for_program(__func__, Space::device, pitch != nullptr ? pointer : nullptr, bytes);
    if (status != cudaSuccess) return status;
    *pitch = bytes == 0 ? 0 : padded;
    if (Region* region = region_at(address_of(*pointer))) {
        region->pitch = padded;
        region->width = width;
    }
    return status;
}

cudaError_t cudaHostRegister(void* pointer, std::size_t bytes, unsigned /*flags*/) {
    return call(__func__, [&] {
        if (pointer == nullptr || bytes == 0) return cudaErrorInvalidValue;
        Region* region = region_near(address_of(pointer));
        if (region == nullptr) region = &adopt(Space::host, address_of(pointer), bytes);
        if (region->space == Space::pinned)
            return region->registered ? cudaErrorHostMemoryAlreadyRegistered
                                      : cudaErrorInvalidValue;
        region->space = Space::pinned;
        region->registered = true;
        flush_region_cache();
        return cudaSuccess;
    });
}

cudaError_t cudaHostUnregister(void* pointer) {
    return call(__func__, [&] {
        Region* region = region_near(address_of(pointer));
        if (region == nullptr || !region->registered) return cudaErrorHostMemoryNotRegistered;
        if (region->is_borrowed()) disown(*region);
        region->space = Space::host;
        region->registered = false;
        flush_region_cache();
        return wait_for_device();
    });
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned /*flags*/) {
    next_element = nullptr;
    return call(__func__, [&] {
        if (device == nullptr || type_of(region_near(address_of(host))) != cudaMemoryTypeHost)
            return cudaErrorInvalidValue;
        *device = host;
        return cudaSuccess;
    });
}

cudaError_t cudaFree(void* pointer) {
    return free_for_program(__func__, pointer, false);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
    return free_for_program(__func__, pointer, false, stream);
}

cudaError_t cudaFreeHost(void* pointer) {
    return free_for_program(__func__, pointer, true);
}

cudaError_t cudaMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
    return call(__func__, [&] {
        if (free_bytes != nullptr) *free_bytes = card::memory - device_bytes();
        if (total_bytes != nullptr) *total_bytes = card::memory;
        return cudaSuccess;
    });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    return call(__func__, [&] {
        if (attributes == nullptr) return cudaErrorInvalidValue;
        const cudaMemoryType type = type_of(region_near(address_of(pointer)));
        const bool known = type != cudaMemoryTypeUnregistered;
        void* address = const_cast<void*>(pointer);
        *attributes = {type, known ? 0 : -2, known ? address : nullptr,
                       type == cudaMemoryTypeDevice ? nullptr : address};
        return cudaSuccess;
    });
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim
