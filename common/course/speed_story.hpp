/// @file
/// What the speed lessons add to a story: the simulator's counts and, on a GPU, the speed.
#pragma once

#include <optional>

#include "bench/results.hpp"
#include "judge/judge.hpp"

namespace clinic {

/// A source that is built for a GPU, as a run still to be measured. The worker must outlive it.
bench::TimedRun run_to_time(const Worker& worker, ElementType type, const Shape& shape);

/// Shows a source beside the step before it and, if it is the learner's, beside the lesson's own.
/// It takes the learner's `--size` if there is one. It shows nothing for a source that failed, for
/// the learner's matrices, or for a lesson that is not about speed. If the source goes wrong when
/// it is timed, `overall` gains a failed trial.
void show_speed(const Judge& judge, const std::optional<Problem>& own, SourceResult& overall);

}  // namespace clinic
