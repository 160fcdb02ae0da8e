/// @file
/// The run behind a speed lesson's figure.
#pragma once

#include "course/lesson.hpp"
#include "harness/worker.hpp"
#include "judge/trial_result.hpp"
#include "report/idea/idea_figure.hpp"

namespace clinic {

/// The trial on which the lesson's idea shows.
Trial pictured_trial(const Lesson& lesson);

/// The first row of a result, as far as the reference has it.
std::vector<RecordedRun::Cell> first_row_of(const TrialResult& result);

/// Runs a source on the simulator, with labels in place of the problem's numbers, on the card of
/// the lesson's pictured trial.
RecordedRun record_run(const Worker& simulator, Problem problem, const Lesson& lesson);

}  // namespace clinic
