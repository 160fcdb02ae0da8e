#include "course/examples.hpp"

namespace clinic {

Lesson lesson_10_matvec_files() {
    Trial posted = forum_e();
    posted.input_text = "3  1 2 3  4 5 6  7 8 9  1 0.5 -1";
    const auto broken = [](const char* label, const char* text) {
        Trial trial = forum_e();
        trial.label = label;
        trial.condition = Condition::broken_input;
        trial.input_text = text;
        return trial;
    };
    const Trial cut_short = broken("a file cut short", "3  1 2 3  4 5 6  7 8 9  1 0.5");
    const Trial failing = failing_calls({5, 1, 5});
    return {
        .title = "Check what you read",
        .question =
            "Someone posted a program that reads a size n, an n×n matrix and a vector from "
            "data.txt, and writes their product to output.txt. What does it do when something goes "
            "wrong?",
        .scenes = {{"buggy", posted, "Its own example:"},
                   {"buggy", cut_short, "The same file without its last number:"},
                   {"buggy", failing,
                    "A good file, while one CUDA call after another is made to fail:"}},
        .explanation =
            "A read that fails leaves a 0 behind, and the program writes an answer that looks as "
            "good as any other. Each CUDA status overwrites the one before, so only the last is "
            "checked, and the launch's is never fetched. A third mistake is too large to show "
            "here: n * n and row * n overflow an int once n passes 46340, which is 17 GB of "
            "doubles.",
        .moral =
            "No output is better than a wrong one. Try your own file with --input data.txt, and "
            "another element type with --type float or --type int.",
        .trials = {posted,
                   cut_short,
                   broken("a word in the matrix", "3  1 2 3  4 five 6  7 8 9  1 0.5 -1"),
                   broken("an empty file", ""),
                   failing,
                   random_trial(1, 1, 1),
                   random_trial(503, 1, 503),
                   {.label = "random floats", .shape = {37, 1, 37}, .type = ElementType::float32},
                   {.label = "random ints", .shape = {19, 1, 19}, .type = ElementType::int32}},
        .task =
            "If a number is missing or unreadable, or any CUDA call or the launch fails, print the "
            "cause (for CUDA, the error's name), exit with a status other than 0, and write no "
            "output. Good files must still work.",
        .hints = {"read_number says whether it worked, and so does every CUDA call. Which of those "
                  "answers does the program look at?",
                  "Call fail whenever read_number returns false, for the size as well. Pass every "
                  "CUDA status to check as soon as you have it.",
                  "The launch needs check(cudaGetLastError()) after it. No trial is large enough "
                  "to show it, but n * n and row * n should also be worked out as size_t."},
    };
}

}  // namespace clinic
