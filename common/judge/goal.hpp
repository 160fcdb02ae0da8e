/// @file
/// Counts that a right kernel must also reach, and how near a source comes to them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/nvcc.hpp"
#include "judge/judge.hpp"

namespace clinic {

/// Something that the simulator counts in a run.
enum class Measure {
    sectors,         ///< Sectors fetched for every 32 floats that are loaded from global memory.
    global_loads,    ///< For each multiply-add. A `float4` is one load.
    shared_loads,    ///< Likewise.
    shared_share,    ///< The share of all loads that are from shared memory.
    bank_conflicts,  ///< For each request that loads from shared memory.
    async_share,     ///< The share of the global loads that are asynchronous copies.
    overlap,         ///< The share of the shared loads made while a copy is in flight.
    tensor_share,    ///< The share of the multiply-adds that tensor cores do.
    mma_share,       ///< The share of them that PTX's `mma.sync` does, and not WMMA.
    stores,          ///< Elements stored or added to global memory, for each cell of c.
    blocks,          ///< In the largest launch.
};

/// What a Measure is called, and which way is better.
struct MeasureInfo {
    const char* key;      ///< In a report.
    const char* words;    ///< In a table.
    bool more_is_better;  ///< Its target is then a least, and otherwise a most.
    const char* meaning;  ///< Sentences for a learner who misses it.
};

/// Describes a Measure.
MeasureInfo info_of(Measure measure);

/// One count to reach.
struct Target {
    Measure measure;  ///< What is counted.
    double bound;     ///< The most that it may be, or the least.
};

/// What an exercise asks beyond a right result.
struct Goal {
    Shape shape = {};                  ///< The product that is counted.
    std::vector<Target> targets = {};  ///< None, if a right result is enough.
    bool forbids_spills = false;       ///< Where there is an nvcc to ask.
};

/// One target, measured.
struct Count {
    Target target;  ///< What was asked.
    double value;   ///< What was counted.
    int line;       ///< The line of the source that adds the most to it; 0 if none does.
    std::vector<std::string> notes = {};  ///< What the simulator says of that line.

    /// Whether the target is reached.
    [[nodiscard]] bool met() const;
};

/// How near a right source comes to a Goal.
struct Score {
    Shape shape;                     ///< The product that was counted.
    std::vector<Count> counts;       ///< One for each target.
    std::optional<NvccAnswer> nvcc;  ///< If the goal forbids spills.

    /// Whether nvcc keeps some of a thread's values in memory.
    [[nodiscard]] bool spills() const;
    /// Whether every target is reached, with no spill.
    [[nodiscard]] bool met() const;
};

/// Runs the goal's product as one more trial of `overall`, and counts. Returns nothing if there
/// are no targets, or if the source is wrong, before that trial or after.
std::optional<Score> score(const Judge& judge, const Goal& goal, SourceResult& overall);

}  // namespace clinic
