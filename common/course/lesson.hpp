/// @file
/// What a lesson states about itself. Each `lessons/NAME/lesson.cpp` fills in one Lesson.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "matrix/matrix.hpp"
#include "protocol/simulation.hpp"

namespace clinic {

/// Which functions a lesson's CUDA sources define. `adapters/` has an adapter for each kind.
enum class Kind {
    multiply,  ///< `multiply` on host arrays, and perhaps `print_matrix` and `print_list`.
    files,     ///< `multiply_file<T>`, from a `data.txt` to an `output.txt`.
    timing,    ///< `launch` on device pointers, and `time_launch`.
    launch,    ///< `launch` on device pointers.
    matvec,    ///< `launch<T>` of a matrix times a vector, on device pointers.
};

/// What is wrong around the program. Under all but `normal` it passes by stopping with the cause.
enum class Condition {
    normal,         ///< Nothing.
    no_device,      ///< The machine has no GPU that CUDA can use.
    failing_calls,  ///< One CUDA call fails: a run for each call in turn, always on the simulator.
    broken_file,    ///< The input file is Trial::file, and cannot be used.
};

/// Which of a source's functions prints the result. What it prints is what is judged.
enum class Printer {
    optional,  ///< `print_matrix` if the source has one; otherwise the array is judged.
    matrix,    ///< `print_matrix`.
    list,      ///< `print_list`.
};

/// The value of an input at a row and a column.
using Fill = double (*)(int row, int col);

/// A Fill with one value everywhere.
template <int value>
double all(int /*row*/, int /*col*/) {
    return value;
}

/// One test of a source. It is passed with the right result and no error finding.
struct Trial {
    std::string label = {};                   ///< What it is, such as "the forum's example".
    Shape shape = {};                         ///< The sizes.
    Fill a = nullptr;                         ///< The left input; random if null.
    Fill b = nullptr;                         ///< The right input; random if null.
    Condition condition = Condition::normal;  ///< What is wrong around the program.
    Printer printer = Printer::optional;      ///< How the result is printed.
    /// The result starts as zeros, as it did in a forum program, and not as poison.
    bool zeroed = false;
    const char* file = nullptr;            ///< The text of `data.txt`; made from a and b if null.
    std::optional<ElementType> type = {};  ///< The element type, if not the lesson's usual one.
    std::optional<Shape> gpu_shape = {};   ///< The sizes on a GPU, if it needs larger ones.
    int multiprocessors = 132;             ///< How many the simulated card has.
};

/// One run that a story shows.
struct Scene {
    std::string variant = {};  ///< Which source, such as "buggy".
    Trial trial = {};          ///< What it runs on.
    std::string lead = {};     ///< A sentence that introduces it.
};

/// The shapes that a lesson's own sources can take.
struct Range {
    std::int64_t max_side = 0;   ///< The most rows, and the most columns, of c; 0 for no limit.
    std::int64_t max_cells = 0;  ///< The most cells of c; 0 for no limit.
    std::int64_t multiple = 1;   ///< What m, n and k are all multiples of.
    std::string lifted_by = {};  ///< The lesson that has no such limit.
};

/// One lesson.
struct Lesson {
    std::string name = {};                    ///< Such as "03_index_math". CMake fills it in.
    Kind kind = Kind::multiply;               ///< CMake fills it in.
    ElementType type = ElementType::float32;  ///< Its usual element type. CMake fills it in.
    std::vector<std::string> variants = {};  ///< Its sources, such as "buggy". CMake fills them in.
    std::string title = {};                  ///< What it teaches, in a few words.
    Range range = {};                        ///< Where its sources work.
    bool large_values = false;               ///< Random ints are as large as their sums allow.
    std::string question = {};               ///< The paragraph that opens the story.
    std::vector<Scene> scenes = {};          ///< The runs that the story shows next.
    std::string explanation = {};            ///< The cause of the bug, or the idea of the step.
    bool shows_savings = false;              ///< The story counts the loads that tiles save.
    std::optional<Scene> limit = {};         ///< A run that shows where even the fix gives out.
    std::string moral = {};                  ///< What to take away.
    std::vector<Trial> trials = {};  ///< What a source must pass; the forum's example first.
    std::size_t telling = 0;         ///< The trial that shows the most, for traces.
    /// Only a lesson about speed has one: the simulator counts its shape, and a GPU times its own.
    std::optional<Trial> showcase = {};
    std::string baseline = {};  ///< The source that the solution beats, if not the last lesson's.
    std::string task = {};      ///< What the exercise asks. Only a bug lesson has one.
    std::vector<std::string> hints = {};  ///< From a nudge to nearly the answer.

    /// Whether it has `buggy.cu` and `fixed.cu`, and so an exercise. The others have `kernel.cu`.
    [[nodiscard]] bool has_bug() const { return !task.empty(); }
    /// The variant that is right: "fixed" or "kernel".
    [[nodiscard]] std::string solution() const { return has_bug() ? "fixed" : "kernel"; }
    /// Its number, such as "03".
    [[nodiscard]] std::string number() const { return name.substr(0, 2); }
    /// Whether it multiplies a matrix by a vector, in any element type.
    [[nodiscard]] bool is_matvec() const { return kind == Kind::files || kind == Kind::matvec; }
};

}  // namespace clinic
