#include "checker/arithmetic/draw.hpp"

#include <algorithm>
#include <cmath>

#include "checker/arithmetic/numbers.hpp"

namespace clinic::checker {

double Draw::operator()(std::uint64_t seed, std::int64_t index) const {
    const double size = random_number(seed, index, largest);
    if (negatives == 0 && zeros == 0) return size;
    constexpr std::uint64_t steps = 1 << 16;
    const double lot = random_number(seed + steps, index, steps) / steps;
    if (lot <= zeros) return 0;
    return lot <= zeros + (1 - zeros) * negatives ? -size : size;
}

Draw draw_for_sums(double room, double terms, bool may_be_negative) {
    // A sum of n terms of ±1 scatters by √n. Its mean is put this many times as far from 0, and at
    // most a third of the way to the end of the room.
    constexpr double margin = 7;
    const double highest_mean = room / 3;
    const double most_terms = may_be_negative ? std::pow(highest_mean / margin, 2) : highest_mean;
    const double live_terms = std::clamp(terms, 1.0, most_terms);
    const double mean_sign = may_be_negative ? std::min(1.0, margin / std::sqrt(live_terms)) : 1;

    Draw draw;
    draw.largest = std::max(1, static_cast<int>(std::sqrt(room / 2 / (live_terms * mean_sign))));
    draw.negatives = (1 - std::sqrt(mean_sign)) / 2;
    draw.zeros = 1 - std::sqrt(live_terms / std::max(terms, 1.0));
    // Numbers that are nearly all 1 would tell no two elements apart.
    if (draw.largest == 1 && draw.negatives < 0.2) draw.zeros = std::max(draw.zeros, 0.25);
    return draw;
}

}  // namespace clinic::checker
