/// @file
/// Sums of what the simulator counted in the launches of a run.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "protocol/simulation.hpp"

namespace clinic {

/// One count, over all launches.
inline double total_of(const std::vector<LaunchSummary>& launches,
                       std::int64_t LaunchSummary::*count) {
    double total = 0;
    for (const LaunchSummary& launch : launches) total += static_cast<double>(launch.*count);
    return total;
}

/// Which of a launch's lines to add up.
enum class Traffic { global_loads, global_stores, shared_loads, shared_stores };

/// What a line's requests are.
inline Traffic traffic_of(const LineCounts& line) {
    if (line.shared) return line.write ? Traffic::shared_stores : Traffic::shared_loads;
    return line.write ? Traffic::global_stores : Traffic::global_loads;
}

/// The passes over the banks that a line's requests take beyond the fewest.
inline std::int64_t conflicts_of(const LineCounts& line) {
    return line.cost - line.least;
}

/// A sum over the lines of a source.
struct LineTotal {
    double total = 0;        ///< The sum.
    int costliest_line = 0;  ///< The line that adds the most to it; 0 if none adds anything.
};

/// Adds up the cost of each line with this traffic. Lines are counted in one block, which stands
/// for all of its launch.
template <typename Cost>
LineTotal sum_over_lines(const std::vector<LaunchSummary>& launches, Traffic traffic, Cost cost) {
    std::map<int, double> by_line;
    for (const LaunchSummary& launch : launches) {
        for (const LineCounts& line : launch.lines) {
            if (traffic_of(line) != traffic) continue;
            by_line[line.line] += static_cast<double>(launch.blocks * std::invoke(cost, line));
        }
    }
    LineTotal sum;
    double most = 0;
    for (const auto& [line, part] : by_line) {
        sum.total += part;
        if (part > most) sum.costliest_line = line;
        most = std::max(most, part);
    }
    return sum;
}

}  // namespace clinic
