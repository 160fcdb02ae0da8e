#include "checker/product/outputs.hpp"

#include <map>

#include "checker/findings/describe.hpp"
#include "checker/findings/verdicts.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// Whether just the first row was written, or just the first column.
bool is_one_line(const Output& output) {
    const Shape& shape = output.conclusion.shape;
    const auto count = std::count(output.written.begin(), output.written.end(), true);
    const auto is_written = [&](std::int64_t cell) {
        return cell < std::ssize(output.written) && output.written[cell];
    };
    return (count == shape.n && is_written(shape.n - 1)) ||
           (count == shape.m && is_written((shape.m - 1) * output.conclusion.row_step));
}

}  // namespace

Output& output_of(const sim::Region& region) {
    static auto* outputs = new std::map<std::size_t, Output>;
    return (*outputs)[region.id];
}

bool is_output(const sim::Region& region) {
    return output_of(region).different_launches > 0;
}

bool is_padded_output(const sim::Region& region) {
    return output_of(region).conclusion.padded;
}

void explain_gaps(Finding& finding, const sim::Region& region) {
    const Output& output = output_of(region);
    if (output.kernel.empty()) return;
    if (output.grid.x == 0) {
        finding.advice =
            sformat("{} wrote only part of it: check that call's sizes", output.kernel);
        return;
    }
    record_verdict({output.kernel, ProductVerdict::wrong, "", std::nullopt});
    const Shape& shape = output.conclusion.shape;
    const bool flat = output.grid.y == 1 && output.block.y == 1 && std::min(shape.m, shape.n) > 1 &&
                      output.conclusion.short_of_cells && is_one_line(output);
    if (!flat) return;
    finding.details.push_back(
        sformat("the launch of {} is flat: with a grid of {} and a block of {}, threadIdx.y and "
                "blockIdx.y are always 0",
                output.kernel, extent_name(output.grid), extent_name(output.block)));
    finding.advice =
        "a plain number gives one dimension only: make the block and the grid with dim3(x, y)";
}

std::string describe_cells(const sim::Region& region, const Cells& elements) {
    const Conclusion& product = output_of(region).conclusion;
    const std::int64_t m = product.shape.m;
    const std::int64_t n = product.shape.n;
    std::string plain =
        sformat("they are element{} {}", elements.size() == 1 ? "" : "s", ranges_of(elements));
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
