/// @file
/// `uncoalesced` and `bank-conflict`: what each warp asks of memory, in a launch's first block.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Whether record_request() wants the running block's accesses.
extern bool recording_requests;

/// Keeps one access, to be matched with those of the other lanes of its warp.
void record_request(const sim::Access& access);

}  // namespace clinic::checker
