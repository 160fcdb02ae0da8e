#include "report/text/term_text.hpp"

#include <set>

#include "report/text/columns.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic::view {
namespace {

/// All terms of a short sum. Of a long one: both ends, the first change of tiles, and the first few
/// terms that do not belong.
std::vector<bool> terms_to_show(const CellTrace& cell, const Review& review) {
    const std::size_t count = cell.terms.size();
    std::vector<bool> shown(count, true);
    if (count <= 24) return shown;
    int foreign = 0;
    for (std::size_t i = 4; i + 3 < count; ++i) {
        const bool second_step = cell.terms[i + 1].step == 1 && cell.terms[i - 2].step == 0;
        const bool early_misfit = review.misfits[i].any() && ++foreign <= 6;
        shown[i] = second_step || early_misfit;
    }
    return shown;
}

void add_factor(Row& row, const TracedMatrix& matrix, const Factor& factor, bool misfit,
                bool tiled) {
    std::string origin = factor.value == 0 ? "no element" : "unknown";
    if (factor.element) origin = element_text(matrix, *factor.element);
    if (factor.element && !inside(matrix, *factor.element)) origin += " outside";
    row.push_back(origin + (misfit ? " !" : ""));
    if (tiled) {
        row.push_back(factor.via && factor.via->line != 0 ? position_text(factor.via->loader) : "");
        row.push_back(factor.via ? factor.via->slot : "");
    }
    row.push_back(value_text(factor.value));
}

std::string term_table(const Trace& trace, const CellTrace& cell, const Review& review,
                       bool tiled) {
    std::vector<Row> rows{{"element", "value", "", "element", "value", "sum"}};
    if (tiled) {
        rows[0] = {"element", "loader", "into", "value", "",
                   "element", "loader", "into", "value", "sum"};
    }
    const std::vector<bool> shown = terms_to_show(cell, review);
    double sum = 0;
    int step = -1;
    std::int64_t skipped = 0;
    for (std::size_t i = 0; i < cell.terms.size(); ++i) {
        const Term& term = cell.terms[i];
        sum += term.a.value * term.b.value;
        if (!shown[i]) {
            ++skipped;
            continue;
        }
        if (skipped > 0) rows.push_back({sformat("… {} …", counted(skipped, "more term"))});
        skipped = 0;
        if (tiled && term.step != step) rows.push_back({sformat("-- tile step {}", term.step)});
        step = term.step;
        Row& row = rows.emplace_back();
        add_factor(row, trace.a, term.a, review.misfits[i].a, tiled);
        row.emplace_back("×");
        add_factor(row, trace.b, term.b, review.misfits[i].b, tiled);
        row.push_back(value_text(sum));
    }
    return in_columns(rows, tiled ? "lllrllllr" : "lrllr");
}

std::string lines_text(const std::set<int>& lines) {
    std::vector<std::string> numbers;
    numbers.reserve(lines.size());
    for (const int line : lines) numbers.push_back(sformat("{}", line));
    return sformat("line{} {}", lines.size() == 1 ? "" : "s", listed(numbers));
}

std::string terms_text(const Trace& trace, const CellTrace& cell, const Review& review) {
    std::set<int> reads;
    std::set<int> loads;
    for (const Term& term : cell.terms) {
        for (const Factor* factor : {&term.a, &term.b}) {
            if (factor->line != 0) reads.insert(factor->line);
            if (factor->via && factor->via->line != 0) loads.insert(factor->via->line);
        }
    }
    std::string text = sformat("That thread read its factors at {}.\n", lines_text(reads));
    if (cell.tensor_line != 0) {
        text = sformat(
            "Its warp loaded the factors at {}.\nThe tensor cores multiplied them at line {}.\n",
            lines_text(reads), cell.tensor_line);
    }
    if (!loads.empty()) {
        text += sformat("A loader, a thread of its block, had put each into shared memory at {}.\n",
                        lines_text(loads));
    }
    return text + "\n" + term_table(trace, cell, review, !loads.empty()) + "\n";
}

}  // namespace

std::string term_text(const Trace& trace, const Cell& cell) {
    const CellTrace* record = followed(trace, cell);
    if (record == nullptr) return "This launch has no result with such a cell to follow.\n";
    const std::string name = element_text(trace.c, cell);
    if (record->writers.empty()) return sformat("No thread wrote {}.\n", name);

    std::string text = sformat("{} = {}, written by {}.\n", name, value_text(record->value),
                               thread_text(record->writers.back()));
    for (std::size_t i = 0; i + 1 < record->writers.size(); ++i) {
        text += sformat("Before that, {} wrote it too.\n", thread_text(record->writers[i]));
    }
    const Review found = review(trace, *record);
    if (!record->terms.empty()) text += terms_text(trace, *record, found);
    if (found.compared) {
        text += sformat("A row-major product adds {}[{}][i] × {}[i][{}] for i = 0 to {}.\n",
                        trace.a.name, cell.row, trace.b.name, cell.col, trace.a.cols - 1);
    }
    for (const std::string& phrase : review_phrases(*record, found)) {
        const bool marked = phrase == foreign_phrase(found);
        text += sformat("{} {}{}.\n", name, phrase, marked ? ", marked !" : "");
    }
    return text;
}

}  // namespace clinic::view
