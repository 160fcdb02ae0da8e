/// @file
/// A function to be judged with no `main`, and one way to call it.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "protocol/entry.hpp"
#include "protocol/spec.hpp"
#include "simulator/driver/contents.hpp"

namespace clinic {

/// What any GPU allows.
inline constexpr std::int64_t most_threads_in_a_block = 1024;

/// A launch as expressions, in which `$m`, `$n` and `$k` stand for the product's sizes.
struct LaunchText {
    std::string grid;   ///< Such as `($n + 15) / 16, ($m + 15) / 16`.
    std::string block;  ///< Such as `16, 16`.

    /// Whether it has both.
    [[nodiscard]] bool is_complete() const { return !grid.empty() && !block.empty(); }
    /// Equal when both texts are.
    bool operator==(const LaunchText&) const = default;
};

/// A function of three arrays, in a program that can call it.
struct TestSubject {
    std::filesystem::path executable;  ///< The program.
    sim::DefinedFunction function;     ///< What its text tells.
    Entry entry;                       ///< What the compiler knows; and its launch, if it had one.
    LaunchText given;                  ///< What the learner says of the launch; may be empty.
    bool speaks_of_transposing = false;  ///< Its file does, so a mixed layout may be meant.
    /// How much more may be simulated, counted in loads. Unlike a clock, it gives every machine the
    /// same verdict.
    double work_left = 0;
    std::int64_t launches = 0;  ///< How many all the tries have made.

    /// The floating-point type of the fewest digits, among those of its arrays and those it names.
    [[nodiscard]] ElementType coarsest_type() const;
    /// Whether it multiplies by WMMA or `mma.sync`, and so works in warps and on whole fragments.
    [[nodiscard]] bool uses_tensor_cores() const;
    /// The numbers from 2 up that it is written with, the largest first.
    [[nodiscard]] std::vector<std::int64_t> numbers() const;
};

/// How a function lays out the matrices, and what it scales them by. Its results show that.
struct Convention {
    bool a_by_columns = false;  ///< Or by rows.
    bool b_by_columns = false;  ///< Or by rows.
    bool c_by_columns = false;  ///< Or by rows.
    double alpha = 1;           ///< The factor of the product.
    double beta = 0;            ///< That of what c held.

    /// Whether the three are not all stored alike.
    [[nodiscard]] bool is_mixed() const {
        return a_by_columns != b_by_columns || b_by_columns != c_by_columns;
    }
};

/// The values for a function's first and second real parameters. No product of them is 1.
inline constexpr std::array<double, 2> factors = {2, 0.25};

/// One way to call a TestSubject.
struct Usage {
    /// A letter for each parameter: the arrays `a`, `b` and `c`; the sizes `m`, `n` and `k`; `x`
    /// and `y` for the factors; `t` for a block's side; `0` and `1`; `N` for BLAS's "not
    /// transposed"; `=` for its program's value.
    std::string roles;
    /// Where m, n and k come from: "mnk" if all are free, "mmm" for squares, "m1k" for a vector.
    std::string ties = "mmm";
    std::optional<Shape> only = {};             ///< The one shape, if the sizes are constants.
    bool on_host = false;                       ///< It takes the host's arrays, not the device's.
    std::optional<LaunchText> launch = {};      ///< For a kernel.
    unsigned grid_factor = 1;                   ///< Multiplies the sides of the launch's grid.
    std::optional<Convention> convention = {};  ///< Unset until a result has shown it.

    /// The nearest shape that it can be called on.
    [[nodiscard]] Shape fit(const Shape& shape) const;
};

/// The size of a shape that a letter stands for: `m`, `n` or `k`, or else 1.
std::int64_t size_of(const Shape& shape, char letter);

/// The same for `m`, `n` or `k`, to be changed.
std::int64_t& size_in(Shape& shape, char letter);

/// What the array `a`, `b` or `c` holds.
ElementType type_of(const TestSubject& subject, const Usage& usage, char role);

/// What the terms of a product of these inputs are exact in, if they are small.
ElementType exact_sum_type(const TestSubject& subject, const Usage& usage);

/// The learner's name for the size `m`, `n` or `k`, or its value if that is fixed.
std::string size_name(const TestSubject& subject, const Usage& usage, char letter);

/// The call, with its arguments and its launch worked out. Throws BadInput.
Entry entry_for(const TestSubject& subject, const Usage& usage, const Shape& shape);

/// The block of that launch.
Xyz block_of(const TestSubject& subject, const Usage& usage, const Shape& shape);

/// What the call should compute.
ProductSpec spec_for(const TestSubject& subject, const Usage& usage, const Shape& shape);

/// The call in a sentence: "launched with grid (...) and block (16, 16), where A is M×K ...".
std::string call_text(const TestSubject& subject, const Usage& usage);

/// The product that its convention stands for: "A × B, stored by rows".
std::string product_text(const TestSubject& subject, const Usage& usage);

/// A shape, with what the sizes are given: "2×3 times 3×1 (M = 2, N = 3, K = 1)".
std::string shape_text(const TestSubject& subject, const Usage& usage, const Shape& shape);

/// A function's name alone: `ns::kernel<16>` is `kernel`, and `Gemm<16>::run` is `run`.
std::string bare_name(std::string name);

}  // namespace clinic
