/// @file
/// How a launch's blocks and threads lie over its output, and what is amiss with that.
#pragma once

#include "checker/arithmetic/explanation.hpp"
#include "checker/arithmetic/footprint.hpp"

namespace clinic::checker {

/// Measures where neighbouring threads and blocks store. Each question names one slip, or none.
class OutputCoverage {
public:
    /// The footprints must outlive it.
    explicit OutputCoverage(const Footprints& footprints);

    /// The kernel takes a row or a column from y, and the launch has only x.
    [[nodiscard]] std::optional<Explanation> flat_launch() const;
    /// Threads or blocks that differ store to the same cell, as their index goes unused.
    [[nodiscard]] std::optional<Explanation> unused_index() const;
    /// The stores step by a wrong length from row to row, or from block to block.
    [[nodiscard]] std::optional<Explanation> wrong_step() const;
    /// The grid's two sides have changed places.
    [[nodiscard]] std::optional<Explanation> swapped_grid() const;
    /// The grid ends before the output does.
    [[nodiscard]] std::optional<Explanation> short_grid() const;
    /// The guard compares the row with the number of columns, and the other way round.
    [[nodiscard]] std::optional<Explanation> swapped_guard() const;
    /// The guard stops threads that have a cell.
    [[nodiscard]] std::optional<Explanation> tight_guard() const;
    /// The guard lets threads through that have none.
    [[nodiscard]] std::optional<Explanation> loose_guard() const;

    /// Whether the last blocks reach beyond the output.
    [[nodiscard]] bool overhangs() const;

private:
    /// What x, or y, does in the output.
    struct Travel {
        char axis = 'x';
        std::int64_t blocks = 1;
        std::int64_t threads = 1;                      // In a block.
        std::optional<std::int64_t> thread_step = {};  // In elements, if the next thread stores.
        std::optional<std::int64_t> block_step = {};   // Likewise.
        const char* noun = "column";                   // What it counts.
        std::int64_t length = 1;                       // How many of those the output has.
        std::int64_t unit = 1;                         // The elements from one to the next.
        bool one_each = false;                         // Each thread has one of them.

        /// The rows or columns from block to block; 0 if unknown.
        [[nodiscard]] std::int64_t pace() const;
        [[nodiscard]] std::int64_t blocks_needed() const;
        /// The threads along it that have a row or column each, if there is one for them.
        [[nodiscard]] std::int64_t reach() const;
        /// "blockIdx.x * blockDim.x + threadIdx.x".
        [[nodiscard]] std::string formula() const;
    };

    void orient();
    [[nodiscard]] std::int64_t extent(const Travel& travel) const;
    [[nodiscard]] bool works(std::int64_t x, std::int64_t y) const;
    [[nodiscard]] std::int64_t working_threads(const Travel& travel) const;
    [[nodiscard]] std::string output_size() const;
    [[nodiscard]] std::string grid_beside_output() const;

    const Footprints& footprints_;
    std::string output_;
    Cells first_block_;   // The cells that it stores.
    Cells first_thread_;  // Likewise.
    std::array<Travel, 2> travels_;
};

}  // namespace clinic::checker
