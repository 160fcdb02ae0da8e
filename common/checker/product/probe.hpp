/// @file
/// A launch as a function from two inputs to an output, which can be asked about any data. A Probe
/// overwrites the program's memory, so it lives only inside a sim::experiment().
#pragma once

#include <array>
#include <exception>
#include <set>
#include <string>
#include <vector>

#include "checker/product/form.hpp"
#include "simulator/runtime/replay.hpp"

namespace clinic::checker {

/// Thrown when a replay faults, or has used up its share of time.
struct CannotTell : std::exception {};

/// The values of a Probe's sample of cells after a run.
using Sample = std::vector<double>;

/// The way that data takes to one cell.
struct Path {
    std::set<std::int64_t> a;        ///< The elements of the first input that its blocks read.
    std::set<std::int64_t> b;        ///< Those of the second.
    std::set<std::int64_t> own_a;    ///< Those of `a` that its writer read itself.
    std::set<std::int64_t> own_b;    ///< Those of `b`.
    std::array<sim::Site, 2> loads;  ///< The busiest load from each input.
    sim::Site summing;               ///< Where its writer reads most often.
    bool sums_from_shared = false;   ///< It reads shared memory there.
};

/// Replays a launch.
class Probe {
public:
    /// Keeps the inputs' own values, and picks the sample.
    Probe(sim::Launch& of, const Numbers& first, const Numbers& second, const Numbers& output);

    sim::Launch& launch;               ///< What is replayed.
    Numbers a;                         ///< The input that comes first among its arguments.
    Numbers b;                         ///< The other input.
    Numbers c;                         ///< The output.
    std::vector<std::int64_t> cells;   ///< The elements of `c` that the launch wrote.
    std::vector<std::int64_t> sample;  ///< All of them, or in a large launch those of a few blocks.

    /// Fills both inputs with whole numbers from 1 to `largest`, times `unit`.
    void randomize(std::uint64_t largest = 63, double unit = 1) const;
    /// Gives both inputs the program's own values again.
    void restore() const;

    /// Runs the blocks that write the sample, on an output that starts as `before`.
    Sample run(double before = 0);
    /// Runs the blocks that write one cell, and returns its value.
    double run_cell(std::int64_t cell);
    /// Runs them, and watches.
    Path follow(std::int64_t cell);

    /// Whether a value is `scale` times the expected one, but for the rounding of `k` floats.
    [[nodiscard]] static bool is_close(double value, const Expected& expected, double scale,
                                       std::int64_t k);
    /// Whether a cell's value is what a form makes of the inputs as they are now.
    [[nodiscard]] bool agrees(const Form& form, double scale, std::int64_t cell,
                              double value) const;
    /// The first cell of a run that differs from a form.
    [[nodiscard]] std::optional<std::int64_t> first_difference(const Form& form, double scale,
                                                               const Sample& values) const;
    /// The factor by which a run agrees with a form in every cell, if there is one.
    [[nodiscard]] std::optional<double> scale_of(const Form& form, const Sample& values) const;

    /// Whether the output is linear in each input and zero without it: a sum of products.
    bool is_sum_of_products();

private:
    void run_blocks(const std::vector<std::uint64_t>& blocks, const sim::Watcher& watcher = {});

    std::string own_a_;
    std::string own_b_;
    std::vector<std::uint64_t> sample_blocks_;
    std::uint64_t last_access_;
};

}  // namespace clinic::checker
