/// @file
/// Remembers how sampled launches were completed. Programs repeat a launch to time it, and many
/// allocate anew each time.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checker/sampling/fill.hpp"
#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// The launches whose result their threads did not compute.
class Completions {
public:
    /// Call this before a launch runs. If one like it is known, completes it so and returns true.
    bool recall(sim::Launch& launch);

    /// Call this when a launch turns out to be large, before the rest of its sample runs.
    void prepare(const sim::Launch& launch);

    /// Call this when it is complete. It has no filling if it was left out.
    void remember(const sim::Launch& launch, std::optional<FillPlan> filling);

private:
    struct Buffer {
        sim::Region* region = nullptr;
        bool had_garbage = false;
    };
    struct Completion {
        std::vector<Buffer> buffers;  // By Launch::pointers.
        std::vector<sim::Use> uses;
        std::uint64_t accesses = 0;
        std::optional<FillPlan> filling;
    };

    static bool move_to(Completion& completion, const sim::Launch& launch);

    std::vector<Buffer> prepared_;
    std::map<std::string, Completion> known_;  // By Launch::pattern().
};

}  // namespace clinic::checker
