#include "checker/arithmetic/form_fitting.hpp"

#include <cmath>

#include "checker/arithmetic/bisect.hpp"

namespace clinic::checker {
namespace {

/// The first step along an axis at which its pattern breaks, or else `most`.
template <typename Test>
std::int64_t length_of_axis(const CellQuestions& questions, std::int64_t most, Test breaks) {
    if (const auto& lengths = questions.likely_lengths) {
        std::vector<std::int64_t> likely{most, std::llround(std::sqrt(most))};
        likely.insert(likely.end(), lengths->begin(), lengths->end());
        for (const std::int64_t length : likely) {
            if (length > 1 && length <= most && (length == most || breaks(length)) &&
                !breaks(length - 1))
                return length;
        }
    }
    return static_cast<std::int64_t>(bisect(2, most, breaks));
}

}  // namespace

std::optional<Form> form_of(const TermSearchResult& found, std::int64_t cell) {
    if (!found.complete || found.terms.empty()) return std::nullopt;
    Form form;
    form.first_cell = cell;
    form.first_term = found.terms.begin()->first;
    form.k = std::ssize(found.terms);
    if (form.k > 1) {
        const Pair& second = std::next(found.terms.begin())->first;
        form.step = {second.first - form.first_term.first, second.second - form.first_term.second};
    }
    const double weight = found.terms.begin()->second;
    for (const Pair& pair : form.terms_of(cell)) {
        const auto term = found.terms.find(pair);
        if (term == found.terms.end() || std::abs(term->second / weight - 1) > 1e-4)
            return std::nullopt;
    }
    return form;
}

std::optional<Form> fit_axes(Form form, const Cells& cells, const CellQuestions& questions) {
    // A fourth axis is the mark of tiles put in wrong places.
    constexpr std::size_t most_axes = 3;
    for (std::int64_t covered = 1; covered < cells.size(); covered *= form.axes.back().count) {
        const Terms next = questions.first_terms(cells[covered]);
        if (form.axes.size() == most_axes || next.empty()) return std::nullopt;
        const auto [a_start, b_start] = next.begin()->first;
        const std::int64_t most = (cells.size() + covered - 1) / covered;
        form.axes.push_back({most, cells[covered] - cells.front(), a_start - form.first_term.first,
                             b_start - form.first_term.second});
        const auto breaks = [&](std::int64_t steps) {
            const std::int64_t cell = cells[steps * covered];
            return cell != cells.front() + steps * form.axes.back().c ||
                   !questions.agrees(form, cell);
        };
        form.axes.back().count = length_of_axis(questions, most, breaks);
    }
    return form;
}

}  // namespace clinic::checker
