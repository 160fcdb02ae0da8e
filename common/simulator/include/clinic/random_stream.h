/// @file
/// The random numbers of the simulator's cuRAND. They have the right distributions, but are not
/// the numbers that a GPU draws from the same seed.
#pragma once

#include <math.h>
#include <stdint.h>

namespace clinic::sim {

/// Steele, Lea and Flood's SplitMix64. It has no constructor, as cuRAND's states have none.
struct RandomStream {
    uint64_t position;  ///< All of its state.

    /// Starts one of a seed's many sequences, `offset` draws in.
    void start(uint64_t seed, uint64_t sequence, uint64_t offset) {
        position = mixed(mixed(seed + step) + sequence) + offset * step;
    }
    /// 32 random bits.
    unsigned bits() { return mixed(position += step) >> 32; }
    /// Above 0 and at most 1, even once it is rounded to a float.
    double uniform() { return ((mixed(position += step) >> 11) + 1) * 0x1p-53; }
    /// With a mean of 0 and a deviation of 1, by Box and Muller's method.
    double normal() {
        const double radius = sqrt(-2 * log(uniform()));
        return radius * cos(2 * M_PI * uniform());
    }

private:
    static constexpr uint64_t step = 0x9E3779B97F4A7C15;

    static uint64_t mixed(uint64_t word) {
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
        word = (word ^ word >> 27) * 0x94D049BB133111EB;
        return word ^ word >> 31;
    }
};

}  // namespace clinic::sim
