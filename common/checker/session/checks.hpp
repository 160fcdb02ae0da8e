/// @file
/// The list of all checks.
#pragma once

namespace clinic::checker {

/// Makes all the checks listen and watch.
void install_checks();

}  // namespace clinic::checker
