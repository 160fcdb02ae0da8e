/// @file
/// Hands each ordinary access to the rules that look at them.
#pragma once

#include <vector>

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

class StreamOrder;

/// Sets sim::watchers to all such rules. `late_judges` are those for judge_late_blocks(), in order.
void start_watchers(StreamOrder& streams, std::vector<sim::Observer*> late_judges);

/// For the blocks of a large launch that are outside its sample: only the rules that need no shadow
/// memory, and if asked the record of writers.
sim::Watchers unshadowed_watch(bool record_writers);

/// Lets those rules judge blocks that ran after the launch had been judged.
void judge_late_blocks(sim::Launch& launch);

}  // namespace clinic::checker
