/// @file
/// Whether a stream or an event still exists.
#pragma once

#include <cstddef>
#include <memory>

#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// From a handle's creation to its destruction, or to the next reset of the device.
class Lifespan {
public:
    /// It begins now.
    Lifespan();

    /// The current call ends it.
    void end();

    /// False if it is over; the observers then hear that the current call was given a dead `noun`.
    [[nodiscard]] bool check(const char* noun) const;

private:
    std::size_t resets_before_;
    std::unique_ptr<Call> ended_by_;
};

/// The current call ends every Lifespan that has begun.
void end_all_lifespans();

}  // namespace clinic::sim
