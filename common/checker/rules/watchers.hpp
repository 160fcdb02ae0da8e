/// @file
/// Hands each ordinary access to the rules that look at them.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// All such rules.
sim::Watchers full_watch();

/// For the blocks of a large launch that are outside its sample: only the rules that need no shadow
/// memory, and if asked the record of writers.
sim::Watchers unshadowed_watch(bool record_writers);

/// Lets those rules judge blocks that ran after the launch had been judged.
void judge_late_blocks(sim::Launch& launch);

}  // namespace clinic::checker
