/// @file
/// Calls a function on one shape, through the lessons' harness, and compares its result with the
/// CPU reference.
#pragma once

#include <functional>
#include <stdexcept>
#include <vector>

#include "entries/usage.hpp"
#include "simulator/driver/simulate.hpp"
#include "support/files.hpp"

namespace clinic {

/// One call to make.
struct Task {
    Usage usage;  ///< How.
    Shape shape;  ///< On which sizes. They fit the usage.
};

/// What came of a Task. Its usage now has a convention.
struct Attempt : Task {
    sim::Simulation run = {};  ///< What the simulator saw.
    /// False if the launch, which we chose, needs a block that no GPU has. Then nothing ran.
    bool possible = true;
    bool lacked_a_function = false;  ///< It called one that no file defines, which did nothing.
    std::int64_t written = 0;        ///< Cells of c that changed.
    std::int64_t spoilt = 0;         ///< Those of them that are wrong.
    std::int64_t missed = 0;         ///< Cells that should have changed, and did not.
    std::int64_t rows = 0;         ///< The height of the corner of c that holds all changed cells.
    std::int64_t cols = 0;         ///< Its width.
    std::string explanation = {};  ///< The first wrong cell, in words.

    /// Whether every cell is right, and no rule was broken.
    [[nodiscard]] bool passed() const;
    /// Whether it was made, and did not pass.
    [[nodiscard]] bool failed() const { return possible && !passed(); }
    /// Whether the function turned the sizes down: by an assertion, or by doing nothing.
    [[nodiscard]] bool refused() const;
    /// Whether it fails, and with the same signs as another.
    [[nodiscard]] bool fails_like(const Attempt& other) const;
    /// The share of c's cells that are right.
    [[nodiscard]] double right_share() const;
    /// Whether it has an error of one of these kinds, which spaces separate. `*` is any.
    [[nodiscard]] bool has_error(std::string_view kinds = "*") const;
    /// Whether a thread read beyond a global array.
    [[nodiscard]] bool read_outside() const;
    /// Whether a thread wrote beyond one.
    [[nodiscard]] bool wrote_outside() const;
    /// The loads of all threads, from global and shared memory.
    [[nodiscard]] double loads() const;
};

/// A Task made ready to run. Its files last as long as it does.
struct StagedCall {
    /// Writes the inputs. Throws BadInput if the launch cannot be worked out.
    StagedCall(const TestSubject& subject, const Task& task);

    TemporaryDirectory folder;  ///< Holds the matrices.
    Command command;            ///< Starts the worker.
    Entry call;                 ///< For its request.
};

/// A TestSubject's work_left is used up, or one call's time is.
struct OutOfWork : std::runtime_error {
    OutOfWork() : std::runtime_error("trying it took too long") {}
};

/// A request for the rules alone, which is quick: the CPU reference judges the numbers.
SimulationRequest quick_request();

/// Makes one call. Throws CannotRun if it meets a limit of the simulator.
Attempt attempt(const TestSubject& subject, const Task& task,
                SimulationRequest request = quick_request());

/// Passes an attempt on, to be judged. Throws OutOfWork if its time ran out while it was making
/// progress and had broken no rule: the cells that it lacks are then no fault of the function's.
Attempt unless_cut_short(Attempt attempt);

/// Makes calls, several at once, and returns them in order: all, or up to the first that is
/// `enough`. Throws OutOfWork.
std::vector<Attempt> attempt_each(TestSubject& subject, const std::vector<Task>& tasks,
                                  const std::function<bool(const Attempt&)>& enough = {});

}  // namespace clinic
