/// @file
/// The program's memory, as regions: every buffer, shared array and heap block that it has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "matrix/element_type.hpp"
#include "simulator/include/clinic/entry.h"
#include "simulator/runtime/site.hpp"

namespace clinic::sim {

/// Who may use a region.
enum class Space {
    host,      ///< From `malloc` or `new`.
    pinned,    ///< Host memory that the device can reach.
    managed,   ///< For both.
    device,    ///< From `cudaMalloc`.
    variable,  ///< At file scope. Only its use tells whether it is `__device__`.
    shared,    ///< A `__shared__` array.
};

/// Every word of fresh memory holds this until something writes it. Copies carry it along, so no
/// other record is needed. As a float or a double it is a NaN; as an int, near the largest. Each of
/// its halves is a NaN too, as a half and as a bfloat16.
inline constexpr std::uint32_t unwritten_word = 0x7FFD7FE1;

/// A range of addresses with one owner.
struct Region {
    std::size_t id = 0;         ///< Counts up from 0.
    Space space = Space::host;  ///< Who may use it.
    std::uintptr_t base = 0;    ///< Its first byte.
    std::size_t bytes = 0;      ///< Its size.
    std::size_t before = 0;     ///< The margin in front, where a stray access does no harm.
    std::size_t after = 0;      ///< The margin behind.
    std::size_t gap = 0;        ///< Beyond each margin, this many addresses are kept unusable.
    std::string name;           ///< The learner's name for it, if known.
    std::optional<ElementType> type;  ///< The numbers that it holds, if known.
    bool opaque = false;              ///< It is known to hold something else, or a constant table.
    std::uint64_t version = 0;        ///< Goes up when a kernel, a copy or a library writes it.
    std::size_t pitch = 0;            ///< From `cudaMallocPitch`: the bytes from row to row.
    std::size_t width = 0;            ///< From `cudaMallocPitch`: the bytes of a row that are used.
    bool on_device = false;           ///< For a variable: the runtime was given it as a symbol.
    bool address_fetched = false;     ///< For a variable: the host has got its device address.
    bool from_runtime = false;        ///< `cudaMalloc` or one of its kin made it.
    bool registered = false;  ///< The program allocated it, and `cudaHostRegister` pinned it.
    bool freed = false;       ///< The program has released it.
    const char* releaser = nullptr;  ///< For the host's heap: "free", "delete" or "delete[]".
    Site allocated_at;               ///< Where it was allocated.
    Site freed_at;                   ///< Where it was released.
    /// For a replica: the shared array that it is of. See cluster.hpp.
    Region* original = nullptr;
    unsigned block_rank = 0;  ///< For a replica: the block of the cluster that it belongs to.

    /// The size of its numbers; 0 if that is not known.
    [[nodiscard]] std::size_t element_bytes() const { return type ? element_size(*type) : 0; }
    /// Takes note of an element_name. The first stays, unless it was that of plain bytes.
    void learn_type(const char* element);
    /// Moves the border with the margin behind.
    void resize(std::size_t new_bytes) { after += std::exchange(bytes, new_bytes) - new_bytes; }
    /// Whether it is pinned memory that allocate() did not give out. That has no margins.
    [[nodiscard]] bool is_borrowed() const { return registered && before == 0; }
    /// Whether all these bytes are inside.
    [[nodiscard]] bool holds(std::uintptr_t address, std::size_t size = 1) const {
        return address - base <= bytes && size <= bytes - (address - base);
    }
    /// Whether this address is inside, or in a margin.
    [[nodiscard]] bool is_near(std::uintptr_t address) const {
        return address - (base - before) < before + bytes + after;
    }
};

/// An address as a number.
inline std::uintptr_t address_of(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

/// The memory at an address.
template <typename T = void>
T* at(std::uintptr_t address) {
    return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// The most that the host's stack is taken to span.
inline constexpr std::size_t largest_stack = std::size_t{4} << 30;

/// Maps a fresh region of zeros with margins of zeros. Ends the run if the machine has no room.
Region& allocate(Space space, std::size_t bytes);

/// The bytes that allocate() has given out and not got back.
std::size_t live_bytes();

/// The bytes that the program holds on the device.
std::size_t device_bytes();

/// Marks a region as freed. Its addresses stay reserved for a while, so a later use is recognised.
void release(Region& region);

/// Makes a region of memory that already exists.
Region& adopt(Space space, std::uintptr_t base, std::size_t bytes, std::size_t before = 0,
              std::size_t after = 0);

/// Undoes adopt(). The memory stays as it is.
void disown(Region& region);

/// The region that holds this address, or has it in a margin. Null if there is none.
Region* region_near(std::uintptr_t address);

/// The region that has this address in a gap: an index that overflowed leads there. Null if none.
Region* region_far_from(std::uintptr_t address);

/// The allocation that starts exactly here. Null if there is none.
Region* region_at(std::uintptr_t base);

/// All regions there have been, by id.
const std::vector<Region*>& all_regions();

/// Changes when a region's contents do. It takes no time for memory that the host cannot write.
std::size_t fingerprint(const Region& region);

/// Sets each whole word of a region.
void fill(const Region& region, std::uint32_t word);

/// Whether any word of a region is unwritten_word.
bool holds_unwritten(const Region& region);

/// Whether an address is on the stack of the program's main thread.
bool on_host_stack(std::uintptr_t address);

/// Address space that reads as zeros, and costs memory only where it is written.
class LazyZeros {
public:
    LazyZeros() = default;
    /// Maps that many bytes. Ends the run if it cannot.
    explicit LazyZeros(std::size_t bytes);
    ~LazyZeros();
    /// Takes the other's mapping.
    LazyZeros(LazyZeros&& other) noexcept { *this = std::move(other); }
    /// Swaps the mappings.
    LazyZeros& operator=(LazyZeros&& other) noexcept;

    /// Asks for large pages, where most of a large array will be written.
    void prefer_huge_pages() const;

    /// The bytes, as an array of T. Null if nothing is mapped.
    template <typename T>
    [[nodiscard]] T* as() const {
        return static_cast<T*>(data_);
    }

private:
    void* data_ = nullptr;
    std::size_t bytes_ = 0;
};

}  // namespace clinic::sim
