/// @file
/// Seeded random numbers and matrices, the same with every compiler and standard library.
#pragma once

#include <cstdint>

#include "matrix/matrix.hpp"

namespace clinic {

/// A SplitMix64 generator. The standard distributions differ between libraries; this does not.
class Random {
public:
    /// Equal seeds give equal sequences.
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// 64 random bits.
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

    /// A whole number from `low` to `high`, both included.
    int between(int low, int high) {
        const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
        return static_cast<int>(low + static_cast<std::int64_t>((next() >> 32) * choices >> 32));
    }

private:
    std::uint64_t state_;
};

/// A matrix of both signs with no element near zero, so that every term of a product shows in its
/// sum. Floating-point numbers have a magnitude from 0.5 to 1, ints from 1 to 9.
Matrix random_matrix(ElementType type, int rows, int cols, Random& random);

/// A matrix of whole numbers from `low` to `high`, both included.
Matrix random_whole_matrix(ElementType type, int rows, int cols, int low, int high, Random& random);

}  // namespace clinic
