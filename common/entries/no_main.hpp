/// @file
/// Judges a file that has no `main`: finds what can be called, and examines each in turn.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "entries/attempt.hpp"
#include "entries/matrix_struct.hpp"
#include "simulator/driver/compile.hpp"

namespace clinic {

/// What the learner may say about the call.
struct EntryOptions {
    std::string entry;          ///< The one function to judge; empty for all.
    std::optional<Shape> size;  ///< The one shape to try.
    LaunchText launch;          ///< A lone kernel's grid and block; either may be empty.
    std::string command;        ///< `clinic check` with the files, for findings to quote.

    /// Whether anything was said, in which case a `main` is left aside.
    [[nodiscard]] bool any() const { return !entry.empty() || size || launch != LaunchText{}; }
};

/// The functions of some sources, compiled with the harness.
class EntryProgram {
public:
    /// Compiles. Throws BadInput, also if there is nothing to call, or CannotRun.
    EntryProgram(sim::Build build, EntryOptions options);

    /// Examines the host functions that launch, and then the kernels that none of them launched.
    SimulationResult judge();

    /// After judge(): the call that shows the first error, or else one that is right.
    [[nodiscard]] const std::optional<std::pair<TestSubject, Task>>& shown() const {
        return shown_;
    }

private:
    /// A function of the text, under the name that it is offered by.
    struct Candidate {
        sim::DefinedFunction function;
        std::vector<std::string> names;
    };

    [[nodiscard]] std::optional<StructAdapter> adapter_for(const Candidate& candidate) const;
    void build_worker(sim::Build build) const;
    bool drop_guessed_types();
    void list_candidates(const sim::Contents& contents);
    void judge_candidate(const Candidate& candidate, const std::vector<Entry>& entries);
    void leave_uncalled(const sim::DefinedFunction& function, const std::string& obstacle,
                        bool may_be_a_product);
    void judge_entry(TestSubject subject);

    EntryOptions options_;
    TemporaryDirectory folder_;
    std::vector<Candidate> candidates_;
    std::vector<std::string> passed_over_;  // Those that --entry does not name.
    bool speaks_of_transposing_ = false;
    std::set<std::string, std::less<>> covered_;  // The names that judged functions use.
    SimulationResult result_;
    std::optional<std::pair<TestSubject, Task>> shown_;
};

}  // namespace clinic
