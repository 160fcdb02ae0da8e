#include "checker/product/output_history.hpp"

#include "checker/findings/describe.hpp"
#include "support/format.hpp"

namespace clinic::checker {

void explain_gaps(Finding& finding, const OutputHistory& output) {
    if (output.kernel.empty()) return;
    if (output.by_library) {
        finding.advice = sformat(
            "{} wrote only part of it: give that call the whole result's sizes", output.kernel);
        return;
    }
    overrule_verdict(output.kernel);
    explain(finding, output.why_gaps);
}

std::string describe_cells(const ProductResult& product, const Cells& elements) {
    const std::int64_t m = product.shape.m;
    const std::int64_t n = product.shape.n;
    std::string plain = elements.size() == 1 ? sformat("it is element {}", elements.front())
                                             : sformat("they are elements {}", ranges_of(elements));
    if (product.row_step == 0 || m == 1 || n == 1) return plain;

    std::vector<std::int64_t> in_row(elements.back() / product.row_step + 1);
    std::vector<std::int64_t> in_col(product.row_step);
    for (const Cells::Run& run : elements.runs()) {
        for (std::int64_t element = run.begin; element < run.end; ++element) {
            ++in_row[element / product.row_step];
            ++in_col[element % product.row_step];
        }
    }
    const auto whole = [](const std::vector<std::int64_t>& counts, std::int64_t length) {
        std::vector<std::int64_t> lines;
        for (std::int64_t line = 0; line < std::ssize(counts); ++line) {
            if (counts[line] == length) lines.push_back(line);
        }
        return lines;
    };
    const std::vector<std::int64_t> rows = whole(in_row, n);
    const std::vector<std::int64_t> cols = whole(in_col, m);
    if ((m - std::ssize(rows)) * (n - std::ssize(cols)) != m * n - elements.size()) return plain;

    const auto named = [](const char* noun, const std::vector<std::int64_t>& lines) {
        return lines.empty() ? ""
                             : sformat("{}{} {}", noun, lines.size() == 1 ? "" : "s",
                                       ranges_of(Cells(lines)));
    };
    return sformat("in the {}×{} result they are {}{}{}", m, n, named("row", rows),
                   rows.empty() || cols.empty() ? "" : ", and ", named("column", cols));
}

}  // namespace clinic::checker
