#include "report/trace_facts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "report/text/columns.hpp"
#include "support/format.hpp"

namespace clinic::view {
namespace {

std::string size_text(const Xyz& size, const char* noun) {
    if (size.z != 1) return sformat("{}×{}×{} {}s", size.x, size.y, size.z, noun);
    return size.y != 1 ? sformat("{}×{} {}s", size.x, size.y, noun) : counted(size.x, noun);
}

bool is_whole(double value) {
    return std::abs(value) < 1e15 && value == std::trunc(value);
}

bool shapes_fit(const Trace& trace) {
    return present(trace.a) && trace.a.rows == trace.c.rows && trace.a.cols == trace.b.rows &&
           trace.b.cols == trace.c.cols;
}

/// Whole numbers must add up exactly; others to within what a float sum loses.
void add_up(const CellTrace& cell, Review& result) {
    double magnitude = 0;
    bool whole = is_whole(cell.value);
    for (const Term& term : cell.terms) {
        result.sum += term.a.value * term.b.value;
        magnitude += std::abs(term.a.value * term.b.value);
        whole = whole && is_whole(term.a.value) && is_whole(term.b.value);
    }
    const double slack = cell.rounding + (whole ? 0 : 1e-4 * magnitude);
    result.sum_differs = !cell.terms.empty() && std::abs(result.sum - cell.value) > slack;
}

/// For each term, the k of its factor from one side, if that is from the cell's own row or column.
using Ks = std::vector<std::optional<std::int64_t>>;

Ks ks_of(const Trace& trace, const CellTrace& cell, const FactorSide& side) {
    Ks ks;
    for (const Term& term : cell.terms)
        ks.push_back(side.own_k(trace, cell.cell, term.*side.factor));
    return ks;
}

/// How many different elements there are among them.
std::int64_t distinct(const Ks& ks) {
    std::set<std::optional<std::int64_t>> all(ks.begin(), ks.end());
    all.erase(std::nullopt);
    return std::ssize(all);
}

/// Whether the cell takes a value from one side that no thread had put there.
bool has_garbage(const CellTrace& cell, const FactorSide& side) {
    return std::ranges::any_of(cell.terms, [&](const Term& term) {
        return !is_padding(term) && !(term.*side.factor).element;
    });
}

/// In a race, a tile holds elements of two steps. What a thread put there itself is surely of the
/// step that it is in, and so tells the others apart.
void blame_other_steps(const Trace& trace, const CellTrace& cell, const FactorSide& side,
                       const Ks& ks, std::vector<Misfit>& misfits) {
    const auto own = std::ranges::count_if(ks, [](const auto& k) { return k.has_value(); });
    const bool mixed = own > distinct(ks) || has_garbage(cell, side);
    if (!mixed || cell.writers.empty()) return;

    const std::int64_t reader = flat(cell.writers.back().thread, trace.block);
    const std::int64_t tile =
        std::ranges::count_if(cell.terms, [](const Term& term) { return term.step == 0; });
    std::map<int, std::set<std::int64_t>> tiles_of_step;
    for (std::size_t i = 0; i < ks.size() && tile > 0; ++i) {
        const auto& via = (cell.terms[i].*side.factor).via;
        if (const auto k = ks[i]; k && via && flat(via->loader, trace.block) == reader)
            tiles_of_step[cell.terms[i].step].insert(*k / tile);
    }
    for (std::size_t i = 0; i < ks.size(); ++i) {
        const auto due = tiles_of_step.find(cell.terms[i].step);
        if (const auto k = ks[i];
            k && due != tiles_of_step.end() && !due->second.contains(*k / tile))
            misfits[i].*side.misfit = true;
    }
}

/// A sum may take its terms in any order, so a term's place in it decides only what nothing else
/// does: which of two factors that do not belong together is wrong, and which of two equal terms.
void compare(const Trace& trace, const CellTrace& cell, Review& result) {
    const Ks a = ks_of(trace, cell, sides[0]);
    const Ks b = ks_of(trace, cell, sides[1]);
    std::vector<Misfit>& misfits = result.misfits;
    blame_other_steps(trace, cell, sides[0], a, misfits);
    blame_other_steps(trace, cell, sides[1], b, misfits);

    const bool a_is_whole = distinct(a) == trace.a.cols;
    const bool b_is_whole = distinct(b) == trace.a.cols;
    std::set<std::int64_t> present;
    std::map<std::int64_t, std::vector<std::size_t>> places;
    for (std::size_t i = 0; i < misfits.size(); ++i) {
        Misfit& misfit = misfits[i];
        const auto place = static_cast<std::int64_t>(i);
        const std::optional<std::int64_t> k = a[i] == b[i] ? a[i] : std::nullopt;
        if (k) present.insert(*k);
        if (is_padding(cell.terms[i])) {
            misfit = {};
        } else if (!a[i] || !b[i] || misfit.any()) {
            misfit = {misfit.a || !a[i], misfit.b || !b[i]};
        } else if (k) {
            places[*k].push_back(i);
        } else if (a_is_whole != b_is_whole) {
            misfit = {b_is_whole, a_is_whole};
        } else {
            misfit = {a[i] != place, b[i] != place};
        }
    }
    for (const auto& [k, terms] : places) {
        const auto in_place = std::ranges::find(terms, static_cast<std::size_t>(k));
        const std::size_t kept = in_place != terms.end() ? *in_place : terms.front();
        for (const std::size_t i : terms) misfits[i] = {i != kept, i != kept};
        result.repeated += std::ssize(terms) - 1;
    }
    result.foreign = std::ranges::count_if(misfits, &Misfit::any);
    for (std::int64_t k = 0; k < trace.a.cols; ++k) {
        if (!present.contains(k)) result.lacking.push_back(k);
    }
}

/// Whether most factors of a side are the cell's own if that matrix is stored by columns.
bool reads_by_columns(const Trace& trace, const CellTrace& cell, const FactorSide& side) {
    const TracedMatrix& matrix = side.is_a() ? trace.a : trace.b;
    std::int64_t by_columns = 0;
    std::int64_t by_rows = 0;
    for (const Term& term : cell.terms) {
        const std::optional<Cell>& at = (term.*side.factor).element;
        if (!at) continue;
        const std::int64_t index = at->row * matrix.cols + at->col;
        const Cell transposed{index % matrix.rows, index / matrix.rows};
        by_columns += transposed.*side.own == cell.cell.*side.own ? 1 : 0;
        by_rows += (*at).*side.own == cell.cell.*side.own ? 1 : 0;
    }
    return by_columns > by_rows && 2 * by_columns > std::ssize(cell.terms);
}

/// Whether it is safe to hold against a cell what compare() found.
bool may_accuse(const Trace& trace, const CellTrace& cell, const Review& found) {
    const auto on_a_side = [](auto test) { return std::ranges::any_of(sides, test); };
    if (!trace.suspect) return false;
    if (!trace.blamed &&
        on_a_side([&](const FactorSide& side) { return reads_by_columns(trace, cell, side); }))
        return false;
    if (!found.sum_differs && std::isfinite(cell.value)) return true;
    if (on_a_side([&](const FactorSide& side) { return has_garbage(cell, side); })) return true;
    // Terms that do not make the cell's value may be a thread's share of a sum, or those of all its
    // sums. Only a finding shows that they are rather one wrong sum, which the kernel scales.
    return trace.blamed && found.foreign > 0 && std::ssize(cell.terms) < 2 * trace.a.cols;
}

/// "3, 8 to 11 and 20", cut short after three runs.
std::string runs_text(const std::vector<std::int64_t>& numbers) {
    std::vector<std::string> runs;
    std::int64_t left = std::ssize(numbers);
    for (const Interval& run : runs_in(numbers)) {
        if (runs.size() == 3) {
            runs.push_back(sformat("{} more", left));
            break;
        }
        runs.push_back(run.size() == 1 ? sformat("{}", run.begin)
                                       : sformat("{} to {}", run.begin, run.end - 1));
        left -= run.size();
    }
    return listed(runs);
}

}  // namespace

std::int64_t volume(const Xyz& size) {
    // A refused launch may ask for any size at all.
    const double product = static_cast<double>(size.x) * size.y * size.z;
    return static_cast<std::int64_t>(std::min(product, 1e18));
}

std::int64_t flat(const Xyz& position, const Xyz& size) {
    return (std::int64_t{position.z} * size.y + position.y) * size.x + position.x;
}

std::int64_t thread_number(const Trace& trace, const ThreadId& id) {
    return flat(id.block, trace.grid) * volume(trace.block) + flat(id.thread, trace.block);
}

bool present(const TracedMatrix& matrix) {
    return matrix.rows > 0 && matrix.cols > 0;
}

bool inside(const TracedMatrix& matrix, const Cell& cell) {
    return cell.row >= 0 && cell.row < matrix.rows && cell.col >= 0 && cell.col < matrix.cols;
}

const CellTrace* followed(const Trace& trace, const Cell& cell) {
    for (const CellTrace& candidate : trace.cells) {
        if (candidate.cell.row == cell.row && candidate.cell.col == cell.col) return &candidate;
    }
    return nullptr;
}

Patch all_patches(const Trace& trace) {
    Patch all;
    for (const Patch& patch : trace.patches) {
        all.unwritten += patch.unwritten;
        all.contested += patch.contested;
    }
    return all;
}

bool knows_writers(const Trace& trace) {
    return std::ssize(trace.cells) == trace.c.rows * trace.c.cols &&
           std::ranges::all_of(trace.cells, [](const CellTrace& cell) {
               return cell.writers.size() < most_writers;
           });
}

bool is_padding(const Term& term) {
    // What no thread put into a tile is traced as a zero too, but it has no loader.
    const auto is_zero = [](const Factor& factor) {
        return !factor.element && factor.value == 0 && factor.via;
    };
    return is_zero(term.a) || is_zero(term.b);
}

std::vector<Interval> runs_in(const std::vector<std::int64_t>& numbers) {
    std::vector<Interval> runs;
    for (const std::int64_t number : numbers) {
        if (runs.empty() || runs.back().end != number) runs.emplace_back();
        runs.back().add(number);
    }
    return runs;
}

std::string position_text(const Xyz& position) {
    return sformat("({},{},{})", position.x, position.y, position.z);
}

std::string short_position_text(const Xyz& position, const Xyz& size) {
    if (size.z > 1) return sformat("{},{},{}", position.x, position.y, position.z);
    return size.y > 1 ? sformat("{},{}", position.x, position.y) : sformat("{}", position.x);
}

std::string thread_text(const ThreadId& id) {
    return sformat("thread {} of block {}", position_text(id.thread), position_text(id.block));
}

std::string threads_text(const Trace& trace) {
    if (trace.kernel.empty()) return "no launch";
    return size_text(trace.grid, "block") + " of " + size_text(trace.block, "thread");
}

std::string element_text(const TracedMatrix& matrix, const Cell& cell) {
    return sformat("{}[{}][{}]", matrix.name, cell.row, cell.col);
}

std::string value_text(double value) {
    return is_whole(value) ? sformat("{:.0f}", value + 0.0) : sformat("{:.6g}", value);
}

std::vector<std::string> stray_phrases(const Trace& trace) {
    std::vector<std::string> phrases;
    for (const TracedMatrix* matrix : {&trace.a, &trace.b, &trace.c}) {
        if (matrix->stray_count == 0) continue;
        phrases.push_back(sformat("{} {} outside {}", matrix == &trace.c ? "wrote" : "read",
                                  counted(matrix->stray_count, "element"), matrix->name));
    }
    return phrases;
}

std::optional<std::int64_t> FactorSide::own_k(const Trace& trace, const Cell& cell,
                                              const Factor& read) const {
    if (!read.element || !inside(is_a() ? trace.a : trace.b, *read.element)) return {};
    if ((*read.element).*own != cell.*own) return {};
    return (*read.element).*k;
}

Review review(const Trace& trace, const CellTrace& cell) {
    Review uncompared;
    uncompared.misfits.resize(cell.terms.size());
    uncompared.padding = std::ranges::count_if(cell.terms, is_padding);
    add_up(cell, uncompared);
    if (!shapes_fit(trace) || cell.terms.empty()) return uncompared;

    Review result = uncompared;
    result.compared = true;
    compare(trace, cell, result);
    if (result.foreign == 0 && result.lacking.empty()) return result;
    return may_accuse(trace, cell, result) ? result : uncompared;
}

std::string terms_phrase(const CellTrace& cell, const Review& review) {
    if (cell.terms.empty())
        return cell.tensor_line != 0 ? "has terms that cannot be followed"
                                     : "is no sum of products";
    const std::int64_t count = std::ssize(cell.terms) - review.padding;
    const bool right = review.compared && review.foreign == 0 && review.lacking.empty();
    std::string phrase = "has " + counted(count, "term");
    if (right) phrase = sformat("has the right {}", counted(count, "term"));
    if (!review.compared && review.sum_differs) phrase += " from this thread";
    if (review.padding > 0)
        phrase += sformat(", plus {} of padding", counted(review.padding, "zero"));
    return phrase;
}

std::string lacking_phrase(const Review& review) {
    if (review.lacking.empty()) return "";
    return sformat("lacks the term{} i = {}", review.lacking.size() == 1 ? "" : "s",
                   runs_text(review.lacking));
}

std::string foreign_phrase(const Review& review) {
    if (review.foreign == 0) return "";
    if (review.foreign == review.repeated)
        return sformat("adds {} again", counted(review.repeated, "term"));
    return sformat("takes the wrong elements in {}", counted(review.foreign, "term"));
}

std::string sum_phrase(const CellTrace& cell, const Review& review) {
    if (!review.sum_differs) return "";
    return sformat("holds {}, while these terms add up to {}", value_text(cell.value),
                   value_text(review.sum));
}

std::vector<std::string> review_phrases(const CellTrace& cell, const Review& review) {
    std::vector<std::string> phrases{terms_phrase(cell, review), foreign_phrase(review),
                                     lacking_phrase(review), sum_phrase(cell, review)};
    std::erase(phrases, "");
    return phrases;
}

}  // namespace clinic::view
