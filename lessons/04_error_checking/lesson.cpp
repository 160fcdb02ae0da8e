#include "course/examples.hpp"

namespace clinic {

Lesson lesson_04_error_checking() {
    return {
        .title = "The kernel that never ran",
        .range = {.max_side = 65535, .lifted_by = lesson_on::launch_config},
        .question =
            "\"I get zeros where I expect sixes.\" A beginner posted that on a forum. Nobody "
            "answered, and the arithmetic was never the cause.",
        .scenes = {{"buggy", forum_b(), "On a working machine the program gives sixes:"},
                   {"buggy", no_gpu(),
                    "Now hide the GPU, by setting CUDA_VISIBLE_DEVICES to nothing:"}},
        .explanation =
            "With no driver, no GPU, or a program built for another GPU, CUDA calls fail. They do "
            "not crash or print: they return a status. The program ignores it, the kernel never "
            "runs, and c keeps the zeros that it started with. A launch returns nothing, so ask "
            "cudaGetLastError for its status.",
        .moral =
            "The fix cannot mend the machine. It turns a wrong answer into an error name that you "
            "can look up.",
        .trials =
            on_any_shape({forum_b(), no_gpu(), failing_calls({3, 4, 5}), random_trial(45, 35, 6)}),
        .task =
            "Whichever CUDA call or launch fails, print the error's name and exit with a status "
            "other than 0. On a working machine, multiply must stay right.",
        .hints = {"Every CUDA call returns a cudaError_t. What does this program do with them?",
                  "Write a function that takes a cudaError_t and, unless it is cudaSuccess, prints "
                  "cudaGetErrorName of it and calls exit(1). Pass it the result of every call.",
                  "A launch returns no status. Check cudaGetLastError() on the line after it."},
    };
}

}  // namespace clinic
