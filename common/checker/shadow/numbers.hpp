/// @file
/// A region as an array of numbers, whatever their type.
#pragma once

#include <cstdint>
#include <optional>

#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// Whether a type is half or bfloat16.
constexpr bool is_short_float(ElementType type) {
    return sum_type_for(type) != type;
}

/// What a value becomes when it is stored as this type.
inline double rounded_to(ElementType type, double value) {
    std::uint64_t element = 0;
    store_element(type, &element, value);
    return load_element(type, &element);
}

/// Reads and writes a region's elements as doubles.
struct Numbers {
    sim::Region* region = nullptr;            ///< Where they are.
    ElementType type = ElementType::float32;  ///< What they are.

    /// How many there are.
    [[nodiscard]] std::int64_t size() const { return index_of(region->base + region->bytes); }
    /// Whether they are whole numbers.
    [[nodiscard]] bool are_integers() const { return is_integer(type); }
    /// Which of them is at an address. It is negative in front of the region.
    [[nodiscard]] std::int64_t index_of(std::uintptr_t address) const;
    /// Where one is.
    [[nodiscard]] std::uintptr_t address_of(std::int64_t index) const {
        return region->base + index * element_size(type);
    }
    /// Reads one.
    [[nodiscard]] double get(std::int64_t index) const {
        return load_element(type, sim::at(address_of(index)));
    }
    /// Writes one.
    void set(std::int64_t index, double value) const {
        store_element(type, sim::at(address_of(index)), value);
    }
    /// Sets all to whole numbers from 1 to `largest`, times `unit`. They follow from the seed.
    void randomize(std::uint64_t seed, std::uint64_t largest = 63, double unit = 1) const;
    /// Sets all to zero.
    void clear() const { sim::fill(*region, 0); }
};

/// A whole number from 1 to `largest` that depends only on the seed and the index.
double random_number(std::uint64_t seed, std::int64_t index, std::uint64_t largest = 63);

/// The numbers in a region that a launch used. If the program never showed their type, it is
/// judged from their bits. Nothing if they are not numbers.
std::optional<Numbers> numbers_in(const sim::Use& use);

/// The numbers in global memory that a launch only read, in the order of its arguments.
std::vector<Numbers> inputs_of(const sim::Launch& launch);

/// The numbers in global memory that a launch wrote, in order of first touch.
std::vector<Numbers> outputs_of(const sim::Launch& launch);

}  // namespace clinic::checker
