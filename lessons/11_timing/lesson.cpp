#include "course/examples.hpp"

namespace clinic {

Lesson lesson_11_timing() {
    const Trial timed = {
        .label = "random numbers", .shape = {64, 64, 96}, .gpu_shape = Shape{2048, 2048, 2048}};
    return {
        .title = "Time the work, not the launch",
        .question =
            "The product is right. How fast is it? The usual first attempt reads the host's clock "
            "before and after the launch.",
        .scenes = {{"buggy", timed,
                    "The result is checked first, since the speed of a wrong answer means nothing. "
                    "Then it is timed:"}},
        .explanation =
            "A launch only puts the kernel in a queue, and returns at once. The host's clock "
            "measures that, however long the kernel then takes. An event goes into the same queue, "
            "and the GPU stamps it with the time when it gets there. Wait for the second event, "
            "then ask for the time between the two.",
        .moral =
            "Check the result, warm up, time with events, and take the median of several runs. "
            "This kernel is the first step of a ladder: lessons 12 to 22 make it fast.",
        .trials = {timed, random_trial(101, 67, 131), random_trial(1, 1, 1)},
        .showcase = timed,
        .task = "Make time_launch return the milliseconds that one launch really takes.",
        .hints = {"The time hardly changes when the matrices grow. What has happened by the moment "
                  "that launch returns?",
                  "A launch returns before the kernel has run. Whatever reads the second time must "
                  "wait for the kernel.",
                  "Create two cudaEvent_t. Call cudaEventRecord before and after the launch, "
                  "cudaEventSynchronize on the second, and then cudaEventElapsedTime."},
    };
}

}  // namespace clinic
