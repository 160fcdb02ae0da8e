/// @file
/// Runs as little of a launch as a question needs: some blocks, or just one cell's thread.
#pragma once

#include <array>
#include <exception>
#include <map>
#include <vector>

#include "checker/arithmetic/form.hpp"
#include "checker/product/input.hpp"
#include "simulator/runtime/replay.hpp"

namespace clinic::checker {

/// Thrown when a replay faults, or has used up its share of time.
struct CannotTell : std::exception {};

/// The way that data takes to one cell.
struct Path {
    std::array<Elements, 2> read;      ///< The elements of each input that its blocks read.
    std::array<Elements, 2> own;       ///< Those that its writer read itself.
    std::array<Elements, 2> received;  ///< Those that reached its writer by any way.
    std::array<sim::Site, 2> loads;    ///< The busiest load from each input.
    sim::Site summing;                 ///< Where its writer reads most often.
    bool sums_from_shared = false;     ///< It reads shared memory there.
    /// For each number that its writer loaded from shared memory: which element that was, as twice
    /// its index plus its input, or -1 if none. With this the thread can run alone.
    std::vector<std::int64_t> tape;
    std::vector<std::uintptr_t> tape_code;  ///< The instruction that loaded each.
};

/// Whether a launch touched shared memory.
bool has_shared_memory(const sim::Launch& launch);

/// Replays a launch on the values that its inputs have been given.
class Replayer {
public:
    /// The first two inputs are the factors.
    Replayer(sim::Launch& launch, std::vector<ProbeInput> inputs, const Numbers& output);

    /// Runs whole blocks, and returns the elements of the output that they wrote.
    Elements run(const std::vector<std::uint64_t>& blocks);
    /// Runs a cell's last writer alone, and feeds it what it would find in shared memory. That is
    /// the cell's true value only if no other thread does arithmetic for it. The cell starts as
    /// `before`.
    void run_writer(std::int64_t cell, double before);
    /// Runs a cell's blocks, and watches.
    const Path& follow(std::int64_t cell);

    /// The accesses of one of the launch's blocks.
    [[nodiscard]] std::uint64_t block_cost() const { return block_cost_; }
    /// The accesses of all replays so far.
    [[nodiscard]] std::uint64_t spent() const { return spent_; }

private:
    void prepare(const sim::Access& access) const;
    void charge(bool ran, std::uint64_t accesses);

    sim::Launch& launch_;
    std::vector<ProbeInput> inputs_;
    Numbers output_;
    std::uint64_t block_cost_;
    std::uint64_t spent_ = 0;
    // By writer and blocks.
    std::map<std::pair<std::uint32_t, std::vector<std::uint64_t>>, Path> paths_;
};

}  // namespace clinic::checker
