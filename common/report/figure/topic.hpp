/// @file
/// The one thing that a figure shows.
#pragma once

#include "report/figure/figure.hpp"

namespace clinic::view {

/// What a figure is about.
enum class Topic {
    timer,    ///< The launch's time, above the time that the host measured.
    printed,  ///< C in memory, joined to what the host printed.
    trouble,  ///< What a program made of a missing GPU or a broken file.
    stores,   ///< A few threads, joined to the cells that they wrote.
    threads,  ///< One block's threads, by where they wrote.
    blocks,   ///< The grid over C.
    tiles,    ///< One block's tile of C, and its tiles of A and B.
    steps,    ///< What one thread found in the shared tiles at each step.
    terms,    ///< One cell's elements of A and B.
    sum,      ///< Those, and the cell's value beside the sum of its terms.
};

/// Whether a topic is about the host, and not about the kernel.
constexpr bool is_on_host(Topic topic) {
    return topic == Topic::timer || topic == Topic::printed || topic == Topic::trouble;
}

/// The topic that shows best what went wrong in the first panel or, with nothing wrong, how its
/// kernel works. A figure that names a cell is about that cell.
Topic topic_of(const Figure& figure);

}  // namespace clinic::view
