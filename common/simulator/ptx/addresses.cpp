#include "simulator/ptx/addresses.hpp"

#include <algorithm>
#include <bit>

#include "simulator/include/clinic/ptx.h"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/observer.hpp"
#include "simulator/runtime/symbols.hpp"

namespace clinic::sim {
namespace {

/// Each shared array lies in the upper half of a window of so many addresses, so that an overrun is
/// blamed on the right one.
constexpr std::uint32_t window_bytes = 1 << 20;

/// The addresses of one array. A wgmma's descriptor keeps only their low 18 bits, and so in those
/// the arrays of a launch lie side by side.
struct Window {
    const Region* array = nullptr;
    std::uint32_t start = 0;  // The low bits of the array's address.
    Time operation = 0;       // The launch that gave it those.
};

/// The first window is for what lies in no shared array.
std::vector<Window>& windows = *new std::vector<Window>(1);

/// The last pointer that was converted though it led into no shared array.
std::uintptr_t last_unshared = 0;
constexpr std::uint32_t unshared_address = window_bytes / 2;

const Region* shared_array_near(std::uintptr_t pointer) {
    const Region* region = region_near(pointer);
    return region != nullptr && region->space == Space::shared ? region : nullptr;
}

/// The pointer for a shared address. A GPU also takes the low 32 bits of a pointer for one.
std::uintptr_t pointer_for(std::uint32_t address) {
    const std::size_t window = address / window_bytes;
    const auto& [array, low_bits, operation] = windows[window < windows.size() ? window : 0];
    const std::uintptr_t pointer =
        array != nullptr ? array->base + address % window_bytes - window_bytes / 2 - low_bits : 0;
    if (array != nullptr && array->holds(pointer)) return pointer;
    for (const std::uintptr_t start : {dynamic_shared_region().base, static_shared_base()}) {
        const std::uintptr_t whole = start + static_cast<std::uint32_t>(address - start);
        if (const Region* other = shared_array_near(whole); other != nullptr && other->holds(whole))
            return whole;
    }
    return array != nullptr && array->is_near(pointer) ? pointer : 0;
}

/// Dynamic shared memory comes first. Each other array is aligned as well as any swizzle needs.
std::uint32_t free_place_for(const Region& array) {
    if (&array == &dynamic_shared_region()) return 0;
    std::size_t end = dynamic_shared_region().bytes;
    for (const Window& other : windows) {
        if (other.operation == order.operation)
            end = std::max(end, other.start + other.array->bytes);
    }
    const std::size_t boundary = std::clamp<std::size_t>(std::bit_floor(array.bytes), 1024, 4096);
    return (end + boundary - 1) / boundary * boundary;
}

}  // namespace

std::uint32_t to_shared_address(const volatile void* pointer) {
    const auto place = reinterpret_cast<std::uintptr_t>(pointer);
    const Region* array = shared_array_near(place);
    if (array == nullptr) {
        last_unshared = place;
        return unshared_address;
    }
    // The running kernel's arrays are the latest.
    const auto is_its = [&](const Window& window) { return window.array == array; };
    std::size_t count = windows.rend() - std::find_if(windows.rbegin(), windows.rend(), is_its);
    if (count == 0) {
        windows.push_back({array});
        count = windows.size();
    }
    Window& window = windows[count - 1];
    if (window.operation != order.operation && array->original == nullptr)
        window = {array, free_place_for(*array), order.operation};
    return static_cast<std::uint32_t>(count * window_bytes - window_bytes / 2 + window.start +
                                      place - array->base);
}

void* from_shared_address(std::uint32_t address) {
    return at(pointer_for(address));
}

bool is_in_shared(const void* pointer) {
    return shared_array_near(address_of(pointer)) != nullptr;
}

bool is_in_global(const void* pointer) {
    return !on_thread_stack(address_of(pointer)) && !is_in_shared(pointer);
}

namespace ptx {

std::uintptr_t described_place(std::uint32_t low_bits) {
    const Window* nearest = nullptr;
    for (const Window& window : windows) {
        if (window.operation == order.operation && window.start <= low_bits &&
            (nearest == nullptr || window.start > nearest->start))
            nearest = &window;
    }
    if (nearest != nullptr) return nearest->array->base + low_bits - nearest->start;
    notify(&Observer::on_bad_address, BadAddress{"wgmma", AddressFlaw::not_shared});
    abandon_launch(cudaErrorIllegalAddress);
}

StateSpace state_space(Pieces& pieces) {
    const std::string name = pieces.suffix("global shared shared::cta shared::cluster");
    if (name.empty()) return StateSpace::generic;
    return name == "global" ? StateSpace::global : StateSpace::shared;
}

void* Address::in(const Frame& frame) const {
    const std::uint64_t given = frame[slot_] + offset_;
    const auto low = static_cast<std::uint32_t>(given);
    std::uintptr_t pointer = given;
    if (given != low && is_in_shared(at(given))) {
        if (space_ == StateSpace::global) refuse(AddressFlaw::not_global, given);
    } else if (space_ == StateSpace::shared) {
        pointer = pointer_for(low);
        if (pointer == 0)
            refuse(AddressFlaw::not_shared, given < window_bytes ? last_unshared : given);
    } else {
        if (given == low && pointer_for(low) != 0)
            refuse(AddressFlaw::not_pointer, pointer_for(low));
        return at(given);
    }
    if (pointer % bytes_ != 0) refuse(AddressFlaw::misaligned, pointer);
    return at(pointer);
}

void Address::refuse(AddressFlaw flaw, std::uintptr_t pointer) const {
    notify(&Observer::on_bad_address, BadAddress{name_, flaw, pointer, bytes_});
    if (flaw == AddressFlaw::misaligned) abandon_launch(cudaErrorMisalignedAddress);
    abandon_launch(flaw == AddressFlaw::not_global ? cudaErrorInvalidAddressSpace
                                                   : cudaErrorIllegalAddress);
}

Action decode_cvta(Pieces& pieces) {
    const bool from_generic = pieces.flag("to");
    const StateSpace space = state_space(pieces);
    pieces.require(pieces.type().bits == 64);
    const Slot to = pieces.slot();
    const Slot from = pieces.slot();
    if (space != StateSpace::shared) return [=](Frame& frame) { frame[to] = frame[from]; };
    if (from_generic) return [=](Frame& frame) { frame[to] = to_shared_address(at(frame[from])); };
    return [=](Frame& frame) { frame[to] = pointer_for(static_cast<std::uint32_t>(frame[from])); };
}

}  // namespace ptx
}  // namespace clinic::sim
