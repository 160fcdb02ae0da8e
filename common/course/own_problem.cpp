#include "course/own_problem.hpp"

#include <cstdio>

#include "course/catalogue.hpp"
#include "harness/limits.hpp"
#include "judge/judge.hpp"
#include "matrix/io/read.hpp"
#include "report/text/trace_text.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// A and B, from the learner's files.
std::pair<Matrix, Matrix> read_inputs(const LessonOptions& options, ElementType type) {
    ReadNotes notes;
    std::pair<Matrix, Matrix> inputs;
    if (options.input.empty()) {
        inputs = {read_matrix(options.a, type, &notes), read_matrix(options.b, type, &notes)};
    } else {
        MatrixAndVector data = read_data_txt(options.input, type, &notes);
        inputs = {std::move(data.matrix), std::move(data.vector)};
    }
    const auto& [a, b] = inputs;
    if (a.cols() != b.rows()) {
        throw BadInput(
            sformat("{} is {}×{} and {} is {}×{}, but A must have as many columns as B "
                    "has rows",
                    options.a, a.rows(), a.cols(), options.b, b.rows(), b.cols()));
    }
    for (const std::string& note : notes) std::fputs((note + '\n').c_str(), stderr);
    return inputs;
}

void require_usable(const Lesson& lesson, const LessonOptions& options, const Backend& backend,
                    const Shape& shape, bool in_range) {
    const ElementType type = options.type.value_or(lesson.type);
    require_room(lesson, backend, shape, type);
    if (options.trace || !options.figure.empty()) require_room(lesson, Backend{}, shape, type);
    if (in_range) require_in_range(lesson, shape);
    if (options.cell) check_cell(*options.cell, shape.m, shape.n);
}

}  // namespace

std::optional<Problem> own_problem(const Lesson& lesson, const LessonOptions& options,
                                   const Backend& backend, bool in_range) {
    const Trial& usual = lesson.trials.at(lesson.traced_trial);
    if (!options.a.empty() || !options.input.empty()) {
        auto [a, b] = read_inputs(options, options.type.value_or(lesson.type));
        require_usable(lesson, options, backend, {a.rows(), b.cols(), a.cols()}, in_range);
        const std::string label =
            options.input.empty() ? sformat("{} and {}", options.a, options.b) : options.input;
        Problem problem = make_problem(label, std::move(a), std::move(b));
        problem.trial.printer = usual.printer;
        return problem;
    }
    if (!options.size && !options.seed && !options.type) return std::nullopt;

    const Shape shape = options.size.value_or(usual.shape);
    require_usable(lesson, options, backend, shape, in_range);
    const std::uint64_t seed = options.seed.value_or(in_range ? story_seed : fresh_seed());
    return make_problem(lesson,
                        {.label = sformat("random numbers (seed {})", seed),
                         .shape = shape,
                         .printer = usual.printer,
                         .type = options.type},
                        seed);
}

}  // namespace clinic
