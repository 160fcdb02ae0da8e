#include "course/examples.hpp"

namespace clinic {

Lesson lesson_19_matvec_bandwidth() {
    return {
        .title = "Matrix times vector at full bandwidth",
        .question =
            "A matrix times a vector uses each element of the matrix once, so only the speed "
            "of memory matters. With one thread for each row, as in lesson 10, neighbouring "
            "threads read addresses that lie a row apart, and there are too few threads to "
            "keep memory busy.",
        .explanation =
            "Let a team of threads read along one row together, each starting several loads "
            "before it waits. Shuffles and shared memory add up their partial sums at the "
            "end.",
        .moral =
            "Where nothing can be reused, the best possible is to read each byte once, at the "
            "speed of memory. Judge such a kernel in GB/s.",
        .trials = {forum_e(),
                   random_trial(37, 1, 64),
                   random_trial(37, 1, 531),
                   random_trial(3, 1, 4099),
                   random_trial(1, 1, 1),
                   random_trial(301, 1, 2),
                   {.label = "random floats", .shape = {19, 1, 1031}, .type = ElementType::float32},
                   {.label = "random ints", .shape = {23, 1, 260}, .type = ElementType::int32}},
        .traced_trial = 1,
        .showcase = Trial{.shape = {128, 1, 1024}, .gpu_shape = Shape{4096, 1, 4096}},
        .idea = Idea::sectors,
        .baseline = "row_per_thread",
    };
}

}  // namespace clinic
