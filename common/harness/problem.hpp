/// @file
/// A trial made concrete: its matrices, and what their product should be.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "harness/contract.hpp"
#include "matrix/matrix.hpp"
#include "matrix/reference.hpp"
#include "support/files.hpp"

namespace clinic {

/// The inputs of one trial. Copies are cheap, and share the matrices.
struct Problem {
    Trial trial;                                 ///< Its label, shape and condition.
    std::uint64_t seed = 0;                      ///< Where its random numbers came from.
    bool random = false;                         ///< Both inputs are random.
    std::shared_ptr<const Matrix> a;             ///< The left input; null if it is streamed.
    std::shared_ptr<const Matrix> b;             ///< The right input; null if it is streamed.
    std::shared_ptr<const Reference> reference;  ///< The right answer.
    /// Holds inputs that were too large to make in memory.
    std::shared_ptr<const TemporaryDirectory> streamed;

    /// The type of its elements.
    [[nodiscard]] ElementType type() const { return reference->type(); }
};

/// Fills in a trial's matrices. Equal shapes and seeds give equal random numbers.
Problem make_problem(const Contract& contract, const Trial& trial, std::uint64_t seed);

/// A trial on the learner's own matrices. Throws BadInput if they have no product.
Problem make_problem(const std::string& label, Matrix a, Matrix b);

/// What a cell of the result holds until something writes it.
double poison(ElementType type);

/// The array c as a source gets it.
Matrix blank_result(const Problem& problem);

/// A seed that nobody can have prepared for.
std::uint64_t fresh_seed();

}  // namespace clinic
