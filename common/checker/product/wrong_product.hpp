/// @file
/// The `wrong-product` findings of a launch that has been probed.
#pragma once

#include "checker/product/evidence.hpp"

namespace clinic::checker {

/// For a mismatch.
Finding describe_mismatch(const Probe& probe, const Mismatch& mismatch);

/// For a launch that is given this k, where its buffers have `full`.
Finding describe_wrong_k(const Probe& probe, std::int64_t k, const Shape& full);

/// For a launch that reads an input, and makes no use of it.
Finding describe_unused(Probe& probe, const ProbeInput& unused);

/// The warning for a launch that adds a constant to a right product.
Finding describe_constant(const Probe& probe);

/// For a launch that never reads these inputs.
Finding describe_unread(const sim::Launch& launch, const Numbers& c,
                        const std::vector<std::string>& unread, std::int64_t k);

}  // namespace clinic::checker
