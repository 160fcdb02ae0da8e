/// @file
/// All that it takes to work out a launch's result without running it.
#pragma once

#include "checker/findings/cells.hpp"
#include "simulator/libraries/gemm.hpp"
#include "simulator/runtime/memory.hpp"

namespace clinic::checker {

/// A further input that is added to the product: a matrix, or with a step of 0 a vector.
struct Bias {
    double weight = 0;           ///< Its factor; 0 if there is none.
    Layout layout;               ///< How it lies.
    std::uintptr_t address = 0;  ///< Where it starts.
};

/// A product and what is done to it afterwards. It is plain data, to cross a pipe.
struct Recipe {
    ProductSpec spec;                 ///< The product.
    sim::ProductAddresses addresses;  ///< Its matrices.
    Bias bias;                        ///< This is added next,
    double constant = 0;              ///< then this,
    bool rectified = false;           ///< and then negative cells are made 0.
};

/// Works out these elements of the output, and leaves the others as they are.
void follow_recipe(Recipe recipe, const Cells& cells);

}  // namespace clinic::checker
