/// @file
/// `copy`: a size that counts elements and not bytes. Where the rest of the destination holds
/// nothing, `uninitialized` notices; this check is for where it holds zeros or old values.
#pragma once

#include "protocol/finding.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/memory.hpp"

namespace clinic::checker {

/// The finding for a call that covers only the first `bytes` of a region.
Finding describe_short_copy(const sim::Call& call, const sim::Region& region, std::size_t bytes);

}  // namespace clinic::checker
