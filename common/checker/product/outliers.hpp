/// @file
/// Finds the blocks of a sampled launch that the sample does not speak for.
#pragma once

#include "checker/product/probe.hpp"

namespace clinic::checker {

/// Adds a few blocks to the sample that start to read elsewhere, for the cells that they write,
/// than any block in it does. False if there are none.
bool sample_outliers(Probe& probe, const Form& form);

}  // namespace clinic::checker
