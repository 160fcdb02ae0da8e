/// @file
/// Works out the result of the blocks that did not run.
#pragma once

#include "checker/product/recipe.hpp"
#include "checker/shadow/launch_arrays.hpp"

namespace clinic::checker {

/// What to write, and where.
struct FillPlan {
    Recipe recipe;   ///< What the checked blocks compute.
    Numbers output;  ///< The buffer.
    Cells cells;     ///< The elements that the launch's blocks would write.
};

/// The filling for the current launch. If it would take an element that nothing wrote, a block that
/// does so is checked first, and all such elements become zeros, as when a thread reads them.
FillPlan fill_for(sim::Launch& launch, const Recipe& recipe);

/// Writes it, as part of the current operation.
void fill_in(const FillPlan& filling);

}  // namespace clinic::checker
