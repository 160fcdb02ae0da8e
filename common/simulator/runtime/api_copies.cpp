/// @file
/// The runtime's copies and memsets.
#include <algorithm>
#include <cstring>

#include "simulator/include/clinic/api.h"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/clocks.hpp"
#include "simulator/runtime/host_loops.hpp"
#include "simulator/runtime/readiness.hpp"
#include "simulator/runtime/streams.hpp"

namespace clinic::sim {
namespace {

/// Where the call says that one side of a copy is. The real runtime takes a device pointer where
/// the host's was announced, so that counts as `either`.
enum class CopyEnd { device, either, symbol };

/// A copy as the program asked for it.
struct CopyRequest {
    const char* name;
    Copy copy;
    CopyEnd to;
    CopyEnd from;
    cudaStream_t stream = nullptr;
    bool async = false;
    int value = 0;           // For a memset.
    bool valid_kind = true;  // The cudaMemcpyKind is one that the call accepts.
};

/// The arrays that note_array() has described for the next call.
std::vector<std::pair<std::uintptr_t, std::size_t>>& noted_arrays =
    *new std::vector<std::pair<std::uintptr_t, std::size_t>>;

CopySide side_at(const void* pointer, std::size_t pitch, std::size_t offset = 0) {
    CopySide side{address_of(pointer) + offset, pitch, region_near(address_of(pointer))};
    if (const Region* region = side.region) {
        side.room =
            region->holds(side.address, 0) ? region->base + region->bytes - side.address : 0;
    }
    for (const auto& [address, bytes] : noted_arrays) {
        // One row of a file-scope matrix is also the start of all the rows after it.
        if (address == side.address && side.region == nullptr) side.room = bytes;
    }
    return side;
}

bool is_device_only(const CopySide& side) {
    return side.region != nullptr &&
           (side.region->space == Space::device ||
            (side.region->space == Space::variable && side.region->on_device));
}

bool is_pageable(const CopySide& side) {
    return side.region == nullptr || side.region->space == Space::host ||
           (side.region->space == Space::variable && !side.region->on_device);
}

CopyFlaw flaw_of(const Copy& copy, const CopySide& side, CopyEnd expected) {
    constexpr std::uintptr_t lowest_address = 65536;
    if (expected == CopyEnd::symbol && (side.region == nullptr || !side.region->on_device))
        return CopyFlaw::not_symbol;
    if (side.address < lowest_address) return CopyFlaw::null;
    if (side.region != nullptr && side.region->freed) return CopyFlaw::freed;
    // On the host, the name of a `__device__` variable gives no address on the device.
    const bool only_named = side.region != nullptr && side.region->space == Space::variable &&
                            !side.region->address_fetched;
    if (expected == CopyEnd::device && (is_pageable(side) || only_named))
        return CopyFlaw::not_device;
    if (copy.width > side.pitch) return CopyFlaw::pitch;
    return copy.width > side.room || copy.span(side) > side.room ? CopyFlaw::too_small
                                                                 : CopyFlaw::none;
}

/// Finds what is wrong with a copy. A flaw in a pointer comes before one in a size.
void examine(Copy& copy, CopyEnd to, CopyEnd from) {
    const CopyFlaw of_destination = flaw_of(copy, copy.to, to);
    const CopyFlaw of_source = copy.is_memset ? CopyFlaw::none : flaw_of(copy, copy.from, from);
    const auto rank = [](const CopySide& side, CopyFlaw flaw) {
        if (flaw == CopyFlaw::too_small) return is_pageable(side) ? 1 : 2;
        return flaw == CopyFlaw::none ? 0 : 3;
    };
    copy.source_at_fault = rank(copy.from, of_source) > rank(copy.to, of_destination);
    copy.flaw = copy.source_at_fault ? of_source : of_destination;
}

/// The real runtime cannot see where the host's own arrays end, and copies all the same.
cudaError_t status_of(const Copy& copy) {
    const CopySide& side = copy.source_at_fault ? copy.from : copy.to;
    if (copy.flaw == CopyFlaw::not_symbol) return cudaErrorInvalidSymbol;
    if (copy.flaw == CopyFlaw::pitch) return cudaErrorInvalidPitchValue;
    const bool unseen =
        (copy.flaw == CopyFlaw::too_small || copy.flaw == CopyFlaw::freed) && is_pageable(side);
    return copy.flaw == CopyFlaw::none || unseen ? cudaSuccess : cudaErrorInvalidValue;
}

/// Leaves out whatever lies past the end of an array.
void trim(Copy& copy) {
    for (const CopySide* side : {&copy.to, &copy.from}) {
        if (copy.span(*side) <= side->room) continue;
        copy.width = std::min(copy.width, side->room);
        copy.height = side->pitch == 0
                          ? 1
                          : std::min(copy.height, (side->room - copy.width) / side->pitch + 1);
    }
}

void transfer(const Copy& copy, int value) {
    if (copy.to.region != nullptr) ++copy.to.region->version;
    for (std::size_t row = 0; row < copy.height; ++row) {
        void* to = at(copy.to.address + row * copy.to.pitch);
        if (copy.is_memset) {
            std::memset(to, value, copy.width);
        } else {
            std::memmove(to, at(copy.from.address + row * copy.from.pitch), copy.width);
        }
    }
    // A pointer that comes from the device may be the address of one of its variables.
    if (copy.width != sizeof(void*) || !is_device_only(copy.from)) return;
    if (Region* pointee = region_near(*at<std::uintptr_t>(copy.from.address)))
        pointee->address_fetched = true;
}

/// Whether the call returns only when the copy is complete.
bool host_waits(const CopyRequest& request) {
    const Copy& copy = request.copy;
    if (copy.is_memset) return !request.async && !is_device_only(copy.to);
    if (request.async) return is_pageable(copy.to);
    return !is_device_only(copy.to) || !is_device_only(copy.from);
}

cudaError_t carry_out(CopyRequest& request) {
    Copy& copy = request.copy;
    Stream* stream = find_stream(request.stream);
    if (stream == nullptr) return cudaErrorInvalidResourceHandle;
    if (!request.valid_kind) return cudaErrorInvalidMemcpyDirection;
    if (copy.width == 0 || copy.height == 0) return cudaSuccess;

    examine(copy, request.to, request.from);
    if (copy.flaw != CopyFlaw::none) notify(&Observer::on_flawed_copy, copy);
    if (const cudaError_t status = status_of(copy); status != cudaSuccess) return status;
    trim(copy);
    // A fault in an earlier kernel comes to light first, and nothing is copied.
    if (const cudaError_t fault = host_waits(request) ? wait_for(next_in(*stream)) : cudaSuccess)
        return fault;

    begin_operation(*stream, current_call().name, current_call().site);
    copy.host_waits = host_waits(request);
    transfer(copy, request.value);
    notify(&Observer::on_copy, copy);
    note_copy(copy);
    constexpr std::size_t bytes_per_access = 256;
    end_operation(made_up_seconds(copy.width * copy.height / bytes_per_access));
    if (!copy.host_waits) return cudaSuccess;
    const cudaError_t status = wait_for(stream->progress);
    // The call returns once pageable memory has been read, perhaps before the last bytes arrive.
    if (!copy.is_memset && is_pageable(copy.from) && is_device_only(copy.to))
        ready_later(*copy.to.region, *stream);
    return status;
}

cudaError_t submit(CopyRequest request) {
    const StoppedClocks meanwhile;
    noted_arrays.clear();
    return call(request.name, [&] { return carry_out(request); });
}

CopyRequest copy_request(const char* name, const CopySide& to, const CopySide& from,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind) {
    CopyRequest request{name, {to, from, width, height}, CopyEnd::either, CopyEnd::either};
    if (kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice)
        request.to = CopyEnd::device;
    if (kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice)
        request.from = CopyEnd::device;
    request.valid_kind = static_cast<unsigned>(kind) <= cudaMemcpyDefault;
    return request;
}

CopyRequest memset_request(const char* name, void* to, std::size_t pitch, int value,
                           std::size_t width, std::size_t height) {
    CopyRequest request{
        name, {side_at(to, pitch), {}, width, height, true}, CopyEnd::device, CopyEnd::either};
    request.value = value;
    return request;
}

/// Being given to the runtime as a symbol shows that a file-scope variable is the device's.
Region* symbol_at(const void* symbol) {
    Region* region = region_near(address_of(symbol));
    if (region != nullptr && region->space == Space::variable) region->on_device = true;
    return region != nullptr && region->on_device ? region : nullptr;
}

CopyRequest to_symbol(const char* name, const void* symbol, const void* from, std::size_t bytes,
                      std::size_t offset, cudaMemcpyKind kind) {
    symbol_at(symbol);
    CopyRequest request =
        copy_request(name, side_at(symbol, bytes, offset), side_at(from, bytes), bytes, 1, kind);
    request.valid_kind &= kind != cudaMemcpyDeviceToHost && kind != cudaMemcpyHostToHost;
    request.to = CopyEnd::symbol;
    return request;
}

CopyRequest from_symbol(const char* name, void* to, const void* symbol, std::size_t bytes,
                        std::size_t offset, cudaMemcpyKind kind) {
    symbol_at(symbol);
    CopyRequest request =
        copy_request(name, side_at(to, bytes), side_at(symbol, bytes, offset), bytes, 1, kind);
    request.valid_kind &= kind != cudaMemcpyHostToDevice && kind != cudaMemcpyHostToHost;
    request.from = CopyEnd::symbol;
    return request;
}

CopyRequest queued(CopyRequest request, cudaStream_t stream) {
    request.stream = stream;
    request.async = true;
    return request;
}

}  // namespace

void note_array(const void* array, std::size_t bytes) {
    noted_arrays.emplace_back(address_of(array), bytes);
}

#pragma GCC visibility push(default)
extern "C" {

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
    return submit(copy_request(__func__, side_at(to, bytes), side_at(from, bytes), bytes, 1, kind));
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return submit(queued(
        copy_request(__func__, side_at(to, bytes), side_at(from, bytes), bytes, 1, kind), stream));
}

cudaError_t cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind) {
    return submit(copy_request(__func__, side_at(to, to_pitch), side_at(from, from_pitch), width,
                               height, kind));
}

cudaError_t cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                              std::size_t from_pitch, std::size_t width, std::size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
    return submit(queued(copy_request(__func__, side_at(to, to_pitch), side_at(from, from_pitch),
                                      width, height, kind),
                         stream));
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, std::size_t bytes,
                               std::size_t offset, cudaMemcpyKind kind) {
    return submit(to_symbol(__func__, symbol, from, bytes, offset, kind));
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, std::size_t bytes,
                                    std::size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
    return submit(queued(to_symbol(__func__, symbol, from, bytes, offset, kind), stream));
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, std::size_t bytes,
                                 std::size_t offset, cudaMemcpyKind kind) {
    return submit(from_symbol(__func__, to, symbol, bytes, offset, kind));
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, std::size_t bytes,
                                      std::size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
    return submit(queued(from_symbol(__func__, to, symbol, bytes, offset, kind), stream));
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
    return call(__func__, [&] {
        Region* region = symbol_at(symbol);
        if (region == nullptr) return cudaErrorInvalidSymbol;
        region->address_fetched = true;
        *pointer = const_cast<void*>(symbol);
        return cudaSuccess;
    });
}

cudaError_t cudaGetSymbolSize(std::size_t* bytes, const void* symbol) {
    return call(__func__, [&] {
        const Region* region = symbol_at(symbol);
        if (region == nullptr) return cudaErrorInvalidSymbol;
        *bytes = region->bytes;
        return cudaSuccess;
    });
}

cudaError_t cudaMemset(void* to, int value, std::size_t bytes) {
    return submit(memset_request(__func__, to, bytes, value, bytes, 1));
}

cudaError_t cudaMemsetAsync(void* to, int value, std::size_t bytes, cudaStream_t stream) {
    return submit(queued(memset_request(__func__, to, bytes, value, bytes, 1), stream));
}

cudaError_t cudaMemset2D(void* to, std::size_t pitch, int value, std::size_t width,
                         std::size_t height) {
    return submit(memset_request(__func__, to, pitch, value, width, height));
}

cudaError_t cudaMemset2DAsync(void* to, std::size_t pitch, int value, std::size_t width,
                              std::size_t height, cudaStream_t stream) {
    return submit(queued(memset_request(__func__, to, pitch, value, width, height), stream));
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim
