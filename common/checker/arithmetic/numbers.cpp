#include "checker/arithmetic/numbers.hpp"

namespace clinic::checker {

void Numbers::randomize(std::uint64_t seed, std::uint64_t largest, double unit) const {
    for (std::int64_t i = 0, count = size(); i < count; ++i)
        set(i, random_number(seed, i, largest) * unit);
}

double random_number(std::uint64_t seed, std::int64_t index, std::uint64_t largest) {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    std::uint64_t bits = (seed << 40) + index + 1;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 31) * odd;
    return static_cast<double>(1 + ((bits >> 32) * largest >> 32));
}

}  // namespace clinic::checker
