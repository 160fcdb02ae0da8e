/// @file
/// Why a step helps, from what the simulator counted. Counts are the same on every machine, and
/// none of them is a time.
#pragma once

#include <string>
#include <vector>

#include "protocol/simulation.hpp"

namespace clinic::bench {

/// The launches that one source made for one product.
struct Counted {
    std::string label;                    ///< What to call the source.
    std::vector<LaunchSummary> launches;  ///< In order.
};

/// A column for each source, all of which ran on this shape: sectors per request, loads per
/// multiply-add and bank conflicts, and then whatever other counts tell them apart.
std::string counts_text(const Shape& shape, const std::vector<Counted>& sources);

}  // namespace clinic::bench
