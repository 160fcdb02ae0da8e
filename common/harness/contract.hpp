/// @file
/// What a source with no `main` is held to: the functions that it defines, and its trials.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/architecture.hpp"
#include "matrix/element_type.hpp"
#include "matrix/shape.hpp"

namespace clinic {

/// Which functions a CUDA source defines. `adapters/` has an adapter for each kind.
enum class Kind {
    multiply,  ///< `multiply` on host arrays, and perhaps `print_matrix` and `print_list`.
    files,     ///< `multiply_file<T>`, from one file to another.
    timing,    ///< `launch` on device pointers, and `time_launch`.
    launch,    ///< `launch` on device pointers.
    matvec,    ///< `launch<T>` of a matrix times a vector, on device pointers.
};

/// What sets a Kind apart, beyond its functions and its Transport.
struct KindTraits {
    bool matvec = false;        ///< It multiplies a matrix by a vector, in any element type.
    bool copies_back = false;   ///< It is up to the source to bring c to the host's array.
    bool times_itself = false;  ///< It must report how long its launch takes.
    bool large_tiles = false;   ///< Its kernels may be slow to simulate on the smallest shape.
};

/// Describes a Kind.
constexpr KindTraits traits_of(Kind kind) {
    switch (kind) {
        case Kind::multiply:
            return {.copies_back = true};
        case Kind::files:
        case Kind::matvec:
            return {.matvec = true};
        case Kind::timing:
            return {.times_itself = true};
        case Kind::launch:
            break;
    }
    return {.large_tiles = true};
}

/// Whether such a source multiplies a matrix by a vector.
constexpr bool is_matvec(Kind kind) {
    return traits_of(kind).matvec;
}

/// What is wrong around the program. Under all but `normal` it passes by stopping with the cause.
enum class Condition {
    normal,         ///< Nothing.
    no_device,      ///< The machine has no GPU that CUDA can use.
    failing_calls,  ///< One CUDA call fails: a run for each call in turn, always on the simulator.
    broken_input,   ///< Trial::input_text cannot be used.
};

/// Which of a source's functions prints the result. What it prints is what is judged.
enum class Printer {
    optional,  ///< `print_matrix` if the source has one; otherwise the array is judged.
    matrix,    ///< `print_matrix`.
    list,      ///< `print_list`.
};

/// The value of an input at a row and a column.
using InputFormula = double (*)(int row, int col);

/// An InputFormula with one value everywhere.
template <int value>
double all(int /*row*/, int /*col*/) {
    return value;
}

/// One test of a source. It is passed with the right result and no error finding.
struct Trial {
    std::string label = {};                   ///< What it is, such as "random numbers".
    Shape shape = {};                         ///< The sizes.
    InputFormula a = nullptr;                 ///< The left input; random if null.
    InputFormula b = nullptr;                 ///< The right input; random if null.
    Condition condition = Condition::normal;  ///< What is wrong around the program.
    Printer printer = Printer::optional;      ///< How the result is printed.
    /// The result starts as zeros, as it did in the program that a lesson retells, and not as
    /// poison.
    bool zeroed = false;
    /// What a source that reads its own input is given. If null, its Transport writes out a and b.
    const char* input_text = nullptr;
    std::optional<ElementType> type = {};  ///< The element type, if not the contract's usual one.
    std::optional<Shape> gpu_shape = {};   ///< The sizes on a GPU, if it needs larger ones.
    int multiprocessors = 132;             ///< How many the simulated card has.
};

/// The shapes that a contract's own sources can take.
struct Range {
    std::int64_t max_side = 0;   ///< The most rows, and the most columns, of c; 0 for no limit.
    std::int64_t max_cells = 0;  ///< The most cells of c; 0 for no limit.
    std::int64_t multiple = 1;   ///< What m, n and k are all multiples of.
    std::string lifted_by = {};  ///< The lesson that has no such limit.
};

/// What a source must define, and what it must pass.
struct Contract {
    std::string name;                         ///< Its adapter and its workers are named after it.
    Kind kind = Kind::multiply;               ///< The functions.
    ElementType type = ElementType::float32;  ///< The usual element type.
    Range range;                              ///< The shapes.
    /// Unless 0, random inputs are whole numbers, as large as keeps every sum within this.
    double largest_sum = 0;
    std::vector<Trial> trials;  ///< What a source must pass.
    Architecture needs = {};    ///< The cards that can run its sources.
    bool must_free = false;     ///< Memory that is never freed fails a trial.
};

/// A CUDA source to judge: one that was built with the project, or the learner's.
struct Variant {
    Contract contract;             ///< What it is held to.
    std::string name;              ///< Such as "buggy"; empty for the learner's file.
    std::filesystem::path source;  ///< Where its text is.

    /// Whether it is the learner's file.
    [[nodiscard]] bool is_own() const { return name.empty(); }
    /// What to call it: "buggy.cu", or the path that the learner gave.
    [[nodiscard]] std::string label() const { return is_own() ? source.string() : name + ".cu"; }
};

}  // namespace clinic
