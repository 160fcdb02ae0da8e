#include "report/trace_facts.hpp"

#include <algorithm>
#include <cmath>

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

bool is_padding(const Term& term) {
    return (!term.a.element && term.a.value == 0) || (!term.b.element && term.b.value == 0);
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
    const double slack = whole ? 0 : 1e-4 * magnitude;
    result.sum_differs = !cell.terms.empty() && std::abs(result.sum - cell.value) > slack;
}

/// `place` is the term's position in the sum. It settles which factor is to blame when both come
/// from the right row and column, but do not belong together.
Misfit misfit_of(const Trace& trace, const Cell& cell, const Term& term, std::int64_t place) {
    const Cell a = term.a.element.value_or(Cell{-1, -1});
    const Cell b = term.b.element.value_or(Cell{-1, -1});
    const Misfit misfit{!inside(trace.a, a) || a.row != cell.row,
                        !inside(trace.b, b) || b.col != cell.col};
    if (misfit.a || misfit.b || a.col == b.row) return misfit;
    return {a.col != place, b.row != place};
}

/// "3, 8 to 11 and 20", cut short after three runs.
std::string runs_text(const std::vector<std::int64_t>& numbers) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        if (runs.size() == 3) {
            runs.push_back(sformat("{} more", numbers.size() - first));
            break;
        }
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
        runs.push_back(first == last ? sformat("{}", numbers[first])
                                     : sformat("{} to {}", numbers[first], numbers[last]));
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

Review review(const Trace& trace, const CellTrace& cell) {
    Review result;
    result.misfits.resize(cell.terms.size());
    result.padding = std::count_if(cell.terms.begin(), cell.terms.end(), is_padding);
    add_up(cell, result);
    result.compared = shapes_fit(trace) && !cell.terms.empty();
    if (!result.compared) return result;

    std::vector<char> seen(static_cast<std::size_t>(trace.a.cols));
    for (std::size_t place = 0; place < cell.terms.size(); ++place) {
        const Term& term = cell.terms[place];
        if (is_padding(term)) continue;
        Misfit& misfit = result.misfits[place];
        misfit = misfit_of(trace, cell.cell, term, static_cast<std::int64_t>(place));
        if (!misfit.a && !misfit.b) {
            char& again = seen[static_cast<std::size_t>(term.a.element.value_or(Cell{}).col)];
            misfit = {again != 0, again != 0};
            result.repeated += again;
            again = 1;
        }
        if (misfit.a || misfit.b) ++result.foreign;
    }
    for (std::size_t i = 0; i < seen.size(); ++i) {
        if (seen[i] == 0) result.lacking.push_back(static_cast<std::int64_t>(i));
    }
    // Where threads share a sum, the writer has only its part of the terms, and the cell holds
    // more than they give. Nothing can then be said to be lacking.
    if (result.sum_differs && result.foreign == 0 && !result.lacking.empty()) {
        result.lacking.clear();
        result.compared = false;
    }
    return result;
}

std::string terms_phrase(const CellTrace& cell, const Review& review) {
    if (cell.terms.empty()) return "is no sum of products";
    const std::int64_t count = static_cast<std::int64_t>(cell.terms.size()) - review.padding;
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
