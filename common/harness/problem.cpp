#include "harness/problem.hpp"

#include <unistd.h>

#include <cmath>
#include <limits>

#include "harness/transport.hpp"
#include "matrix/random.hpp"
#include "support/error.hpp"

namespace clinic {
namespace {

Matrix make_input(const Contract& contract, const Trial& trial, InputFormula fill, int rows,
                  int cols, Random& random) {
    const ElementType type = trial.type.value_or(contract.type);
    if (fill != nullptr) {
        Matrix matrix(type, rows, cols);
        for (int row = 0; row < rows; ++row) {
            for (int col = 0; col < cols; ++col) matrix.set(row, col, fill(row, col));
        }
        return matrix;
    }
    if (contract.largest_sum == 0) return random_matrix(type, rows, cols, random);
    const double largest_term = contract.largest_sum / static_cast<double>(trial.shape.k);
    const auto largest = static_cast<int>(std::sqrt(largest_term));
    return random_whole_matrix(type, rows, cols, largest / 2, largest, random);
}

void set_inputs(Problem& problem, Matrix a, Matrix b) {
    problem.reference = std::make_shared<Reference>(Reference::sampled(a, b, problem.seed));
    problem.a = std::make_shared<Matrix>(std::move(a));
    problem.b = std::make_shared<Matrix>(std::move(b));
}

}  // namespace

Problem make_problem(const Contract& contract, const Trial& trial, std::uint64_t seed) {
    Problem problem;
    problem.trial = trial;
    problem.seed = seed;
    problem.random = trial.a == nullptr && trial.b == nullptr;
    if (transport_of(contract.kind).stream_inputs(problem, trial.type.value_or(contract.type)))
        return problem;
    Random random(seed);
    const auto m = static_cast<int>(trial.shape.m);
    const auto n = static_cast<int>(trial.shape.n);
    const auto k = static_cast<int>(trial.shape.k);
    Matrix a = make_input(contract, trial, trial.a, m, k, random);
    Matrix b = make_input(contract, trial, trial.b, k, n, random);
    set_inputs(problem, std::move(a), std::move(b));
    return problem;
}

Problem make_problem(const std::string& label, Matrix a, Matrix b) {
    Problem problem;
    problem.trial = {.label = label, .shape = {a.rows(), b.cols(), a.cols()}, .type = a.type()};
    set_inputs(problem, std::move(a), std::move(b));
    return problem;
}

double poison(ElementType type) {
    if (type == ElementType::int32) return std::numeric_limits<int>::min() + 0xBAD;
    return std::numeric_limits<double>::quiet_NaN();
}

Matrix blank_result(const Problem& problem) {
    return {problem.type(), problem.reference->rows(), problem.reference->cols(),
            problem.trial.zeroed ? 0 : poison(problem.type())};
}

std::uint64_t fresh_seed() {
    std::uint32_t bits = 0;
    if (getentropy(&bits, sizeof bits) != 0) throw CannotRun("the system has no random numbers");
    return bits % 1000000;  // Short enough to type after --seed.
}

}  // namespace clinic
