/// @file
/// All that it takes to work out a launch's result without running it.
#pragma once

#include <map>

#include "checker/arithmetic/cells.hpp"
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

    /// Makes it speak of other memory: for each of these regions, that which starts at an address.
    void move(const std::map<const sim::Region*, std::uintptr_t>& places);
};

/// Works out these elements of the output, and leaves the others as they are.
void follow_recipe(Recipe recipe, const Cells& cells);

}  // namespace clinic::checker
