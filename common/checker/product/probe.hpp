/// @file
/// A launch as a function from two inputs to an output, which can be asked about any data. A Probe
/// overwrites the program's memory, so it lives only inside a sim::experiment().
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "checker/arithmetic/cells.hpp"
#include "checker/arithmetic/draw.hpp"
#include "checker/arithmetic/form.hpp"
#include "checker/product/launch_context.hpp"
#include "checker/product/replayer.hpp"

namespace clinic::checker {

/// Asks a launch questions.
class Probe {
public:
    /// Runs a sample of blocks on the standard inputs. The first two are the factors, and any
    /// others are zero.
    Probe(sim::Launch& of, const LaunchContext& known, const std::vector<ProbeInput>& inputs,
          const Numbers& output);

    sim::Launch& launch;             ///< What is replayed.
    const LaunchContext& context;    ///< What else is known of it.
    ProbeInput a;                    ///< The factor that comes first among its arguments.
    ProbeInput b;                    ///< The other factor.
    std::vector<ProbeInput> others;  ///< Any further inputs, such as a bias.
    Numbers c;                       ///< The output.
    Cells cells;                     ///< The elements of `c` that the launch wrote.
    /// What the standard inputs give: in all those cells, or in a large launch in a few blocks'.
    Sample sample;
    double constant = 0;  ///< This has been taken off every value.
    /// The type with the fewest digits that a sum may pass through, if it has fewer than a float.
    /// The standard inputs keep all sums exact in it.
    std::optional<ElementType> narrowest;

    /// `a` for 0, and `b` for 1.
    [[nodiscard]] const ProbeInput& factor(std::size_t which) const { return which == 0 ? a : b; }

    /// The largest whole number to give an input, so that the output can hold a term.
    [[nodiscard]] std::uint64_t largest_input() const;
    /// Gives the factors the standard inputs: random whole numbers.
    void randomize() const;
    /// Gives an input numbers like the standard ones, times `unit`.
    void fill(const ProbeInput& input, std::uint64_t seed, double unit = 1) const;
    /// Fills both factors with whole numbers from 1 to `largest`, times `unit`.
    void randomize(std::uint64_t largest, double unit = 1) const;
    /// Makes both factors of one term 1, and all other elements 0.
    void isolate_term(const Pair& term) const;
    /// Gives both factors the program's own values again.
    void restore() const;

    /// Adds the cells of more blocks to the sample.
    void extend_sample(const std::vector<std::uint64_t>& blocks);
    /// Draws other standard inputs, and runs the sample on those.
    void resample();
    /// Measures what a cell is when all inputs are zero, and leaves that out of all values.
    void take_off_constant();

    /// Runs the sample again, or if that is slow a few cells of it. The output starts as `before`.
    Sample run(double before = 0);
    /// As run(), after restore().
    Sample run_own(double before = 0);
    /// Runs one cell, and returns its value.
    double run_cell(std::int64_t cell, double before = 0);
    /// The way that data takes to a cell.
    const Path& follow(std::int64_t cell) { return replayer_.follow(cell); }
    /// The line that adds up what is loaded here.
    [[nodiscard]] sim::Place adding_place(const sim::Site& load) const;
    /// The line that first stores to the output.
    [[nodiscard]] sim::Place storing_place() const;
    /// The elements of each factor that a cell can depend on.
    const std::array<Elements, 2>& sources_of(std::int64_t cell);
    /// The blocks that wrote the sample.
    [[nodiscard]] const std::vector<std::uint64_t>& sample_blocks() const { return sample_blocks_; }
    /// The accesses of all replays so far.
    [[nodiscard]] std::uint64_t spent() const { return replayer_.spent(); }

    /// What is known so far of its rounding.
    [[nodiscard]] Tolerance tolerance() const { return {c.type, narrowest, constant}; }
    /// The cells of a run that differ from what a form makes of the inputs as they are now. It
    /// stops at `most`.
    [[nodiscard]] std::vector<std::int64_t> differences(const Form& form, double scale,
                                                        const Sample& values,
                                                        std::size_t most = SIZE_MAX) const;
    /// Whether there are no differences().
    [[nodiscard]] bool agrees(const Form& form, double scale, const Sample& values) const {
        return differences(form, scale, values, 1).empty();
    }
    /// The factor by which the sample agrees with a form in every cell, if there is one.
    [[nodiscard]] std::optional<double> scale_of(const Form& form) const;

    /// Whether the output is linear in each input and zero without it: a sum of products.
    bool is_sum_of_products();

private:
    void narrow_to(ElementType type, std::int64_t cell);
    Sample run_blocks(const std::vector<std::uint64_t>& blocks, const Elements& wanted,
                      double before);
    bool runs_alone(std::int64_t cell);
    double run_alone(std::int64_t cell, double before);

    Replayer replayer_;
    Sample own_;  // What run_own() gave, if nothing but the factors has a say in that.
    Draw draw_;
    std::uint64_t seed_ = 0;  // Of the standard inputs.
    std::vector<std::uint64_t> sample_blocks_;
    std::map<std::int64_t, bool> runs_alone_;  // For cells of the sample.
};

/// The cells of a run.
Elements cells_of(const Sample& values);

}  // namespace clinic::checker
