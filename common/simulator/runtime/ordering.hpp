/// @file
/// Atomics and fences: how threads hand data to each other with no barrier.
#pragma once

namespace clinic::sim {

/// The running thread uses an atomic or a volatile. After a fence, that publishes what came before;
/// and it receives what others have published.
void signal();

}  // namespace clinic::sim
