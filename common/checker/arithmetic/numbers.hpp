/// @file
/// A region as an array of numbers, whatever their type.
#pragma once

#include <cstdint>

#include "simulator/runtime/memory.hpp"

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
    [[nodiscard]] std::int64_t index_of(std::uintptr_t address) const {
        return static_cast<std::int64_t>(address - region->base) /
               static_cast<std::int64_t>(element_size(type));
    }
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
};

/// A whole number from 1 to `largest` that depends only on the seed and the index.
double random_number(std::uint64_t seed, std::int64_t index, std::uint64_t largest = 63);

}  // namespace clinic::checker
