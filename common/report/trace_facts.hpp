/// @file
/// What can be read off a trace, and the words for it. The text and the figures both build on this,
/// so they never disagree.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/recording.hpp"
#include "protocol/trace.hpp"

/// The parts of `--trace` and `--figure`.
namespace clinic::view {

/// Threads in a warp.
inline constexpr std::int64_t warp_size = 32;

/// How many parts of `size` it takes to cover `total`.
constexpr std::int64_t parts(std::int64_t total, std::int64_t size) {
    return (total + size - 1) / size;
}

/// x·y·z.
std::int64_t volume(const Xyz& size);
/// Where a position comes when x varies fastest.
std::int64_t flat(const Xyz& position, const Xyz& size);
/// Where a thread comes in the whole launch.
std::int64_t thread_number(const Trace& trace, const ThreadId& id);
/// Whether the launch has this matrix at all.
bool present(const TracedMatrix& matrix);
/// Whether the cell lies within the matrix.
bool inside(const TracedMatrix& matrix, const Cell& cell);
/// The record of that cell, or null if it was not followed.
const CellTrace* followed(const Trace& trace, const Cell& cell);
/// The sum of all patches.
Patch all_patches(const Trace& trace);
/// Whether the trace lists every writer of every cell.
bool knows_writers(const Trace& trace);
/// Whether a factor is a zero that came from no element, so that the term adds nothing.
bool is_padding(const Term& term);
/// The runs of neighbours among some ascending numbers.
std::vector<Interval> runs_in(const std::vector<std::int64_t>& numbers);

/// "(4,0,0)".
std::string position_text(const Xyz& position);
/// "4,0": only as many coordinates as `size` has dimensions.
std::string short_position_text(const Xyz& position, const Xyz& size);
/// "thread (4,0,0) of block (0,0,0)".
std::string thread_text(const ThreadId& id);
/// "3×3 blocks of 10×10 threads".
std::string threads_text(const Trace& trace);
/// "d_a[1][2]".
std::string element_text(const TracedMatrix& matrix, const Cell& cell);
/// A whole number in full, any other to six digits.
std::string value_text(double value);
/// "read 96 elements outside d_a", and so on for each matrix that has strays.
std::vector<std::string> stray_phrases(const Trace& trace);

/// Which factors of a term are not those of the product.
struct Misfit {
    bool a = false;  ///< The factor from A is another element, or none.
    bool b = false;  ///< The factor from B is.

    /// Whether either is.
    [[nodiscard]] bool any() const { return a || b; }
};

/// A or B, as the members that belong to it.
struct FactorSide {
    Factor Term::*factor;     ///< Its factor in a term.
    bool Misfit::*misfit;     ///< Whether that is wrong.
    std::int64_t Cell::*k;    ///< The coordinate that runs through a sum.
    std::int64_t Cell::*own;  ///< The coordinate that it shares with the cell of C.

    /// Whether it is A.
    [[nodiscard]] bool is_a() const { return factor == &Term::a; }
    /// The element that a cell's term `i` takes from it.
    [[nodiscard]] Cell element(const Cell& cell, std::int64_t i) const {
        return is_a() ? Cell{cell.row, i} : Cell{i, cell.col};
    }
    /// Which of the cell's terms a factor belongs in; nothing if in none.
    [[nodiscard]] std::optional<std::int64_t> own_k(const Trace& trace, const Cell& cell,
                                                    const Factor& read) const;
};

/// A, and then B.
inline constexpr std::array<FactorSide, 2> sides{{{&Term::a, &Misfit::a, &Cell::col, &Cell::row},
                                                  {&Term::b, &Misfit::b, &Cell::row, &Cell::col}}};

/// A cell's terms beside those that it has in the row-major product A×B.
struct Review {
    std::vector<Misfit> misfits;        ///< One for each term.
    std::int64_t foreign = 0;           ///< Terms with a misfit.
    std::int64_t repeated = 0;          ///< Of those, the ones that another term has too.
    std::int64_t padding = 0;           ///< Terms with a zero that came from no element.
    std::vector<std::int64_t> lacking;  ///< Each i for which `a[row][i] * b[i][col]` is absent.
    double sum = 0;                     ///< What the terms add up to.
    bool sum_differs = false;           ///< The cell holds something else, beyond float rounding.
    bool compared = false;              ///< False if they cannot be held against that product.
};

/// Compares a cell's terms with those of the product.
Review review(const Trace& trace, const CellTrace& cell);

/// "has 30 terms", "has the right 32 terms, plus 8 zeros of padding".
std::string terms_phrase(const CellTrace& cell, const Review& review);
/// "lacks the terms i = 30 to 31", or nothing.
std::string lacking_phrase(const Review& review);
/// "takes the wrong elements in 8 terms", "adds 2 terms again", or nothing.
std::string foreign_phrase(const Review& review);
/// "holds 30120104, while these terms add up to 30120090", or nothing.
std::string sum_phrase(const CellTrace& cell, const Review& review);
/// All of the four phrases that apply.
std::vector<std::string> review_phrases(const CellTrace& cell, const Review& review);

}  // namespace clinic::view
