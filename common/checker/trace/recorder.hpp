/// @file
/// Makes the Recording that a request asks for.
#pragma once

#include "protocol/spec.hpp"

namespace clinic::checker {

/// Joins the observers and the watchers, and gives each new launch of this product a Recording.
void start_recorder(const ProductSpec& spec);

}  // namespace clinic::checker
