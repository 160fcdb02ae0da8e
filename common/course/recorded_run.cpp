#include "course/recorded_run.hpp"

namespace clinic {

Trial pictured_trial(const Lesson& lesson) {
    Trial trial = lesson.pictured.value_or(lesson.showcase.value_or(lesson.trials.front()));
    if (trial.label.empty()) trial.label = "random numbers";
    return trial;
}

std::vector<RecordedRun::Cell> first_row_of(const TrialResult& result) {
    std::vector<RecordedRun::Cell> cells;
    for (int col = 0; result.c && col < result.c->cols(); ++col) {
        if (const auto expected = result.problem.reference->find(0, col)) {
            cells.push_back(
                {result.c->at(0, col), expected->value, result.comparison.is_wrong(0, col)});
        }
    }
    return cells;
}

RecordedRun record_run(const Worker& simulator, Problem problem, const Lesson& lesson) {
    const Shape shape = problem.trial.shape;
    problem.a = std::make_shared<Matrix>(labelled_input(Holds::a, shape, problem.type()));
    problem.b = std::make_shared<Matrix>(labelled_input(Holds::b, shape, problem.type()));
    problem.trial.multiprocessors = pictured_trial(lesson).multiprocessors;
    SimulationRequest request;
    request.record = true;
    request.judge_products = false;
    RecordedRun run{simulator.variant().label(), shape, problem.trial.multiprocessors,
                    simulator.run(problem, request).simulation.launches};
    // The worker knows the right input as b, even where the lesson calls it x.
    for (LaunchSummary& launch : run.launches) {
        if (!launch.recording || !lesson.is_matvec()) continue;
        for (WarpLoad& load : launch.recording->costliest) {
            if (load.array == "b") load.array = "x";
        }
    }
    return run;
}

}  // namespace clinic
