#include "checker/product/outputs.hpp"

#include <map>

#include "checker/findings/describe.hpp"
#include "support/format.hpp"

namespace clinic::checker {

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

std::string describe_cells(const sim::Region& region, const std::vector<std::int64_t>& elements) {
    const Conclusion& product = output_of(region).conclusion;
    const std::int64_t m = product.shape.m;
    const std::int64_t n = product.shape.n;
    std::string plain =
        sformat("they are element{} {}", elements.size() == 1 ? "" : "s", ranges_of(elements));
    if (product.row_step == 0 || m == 1 || n == 1) return plain;

    std::map<std::int64_t, std::int64_t> in_row;
    std::map<std::int64_t, std::int64_t> in_col;
    for (const std::int64_t element : elements) {
        ++in_row[element / product.row_step];
        ++in_col[element % product.row_step];
    }
    const auto whole = [](const std::map<std::int64_t, std::int64_t>& counts, std::int64_t length) {
        std::vector<std::int64_t> lines;
        for (const auto& [line, count] : counts) {
            if (count == length) lines.push_back(line);
        }
        return lines;
    };
    const std::vector<std::int64_t> rows = whole(in_row, n);
    const std::vector<std::int64_t> cols = whole(in_col, m);
    if ((m - std::ssize(rows)) * (n - std::ssize(cols)) != m * n - std::ssize(elements))
        return plain;

    const auto named = [](const char* noun, const std::vector<std::int64_t>& lines) {
        return lines.empty()
                   ? ""
                   : sformat("{}{} {}", noun, lines.size() == 1 ? "" : "s", ranges_of(lines));
    };
    return sformat("in the {}×{} result they are {}{}{}", m, n, named("row", rows),
                   rows.empty() || cols.empty() ? "" : ", and ", named("column", cols));
}

}  // namespace clinic::checker
