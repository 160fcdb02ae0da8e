#include "judge/region.hpp"

#include <algorithm>

#include "support/format.hpp"

namespace clinic {
namespace {

/// Neighbouring rows, or neighbouring columns.
struct Band {
    int first = 0;
    int count = 0;
    int total = 0;

    [[nodiscard]] bool is_last() const { return first + count == total; }
};

/// The first run of lines that have this many marked cells.
Band band_with(const std::vector<int>& marked_per_line, int marked) {
    const auto fits = [&](int count) { return count == marked; };
    const auto first = std::find_if(marked_per_line.begin(), marked_per_line.end(), fits);
    const auto end = std::find_if_not(first, marked_per_line.end(), fits);
    return {static_cast<int>(first - marked_per_line.begin()), static_cast<int>(end - first),
            static_cast<int>(marked_per_line.size())};
}

RegionName name_band(const Band& band, std::string_view noun) {
    const bool plural = band.count > 1;
    if (band.first == 1 && band.is_last() && plural) {
        return {sformat("every {} but the first", noun), false};
    }
    if (band.first == 0 || band.is_last()) {
        const char* end = band.first == 0 ? "first" : "last";
        return {sformat("the {} {}", end, plural ? counted(band.count, noun) : std::string(noun)),
                plural};
    }
    if (!plural) return {sformat("{} {}", noun, band.first), false};
    return {sformat("{}s {} to {}", noun, band.first, band.first + band.count - 1), true};
}

RegionName name_bands(const Band& rows, const Band& cols) {
    if (cols.count == 0) return name_band(rows, "row");
    if (rows.count == 0) return name_band(cols, "column");
    if (rows.is_last() && cols.is_last() && rows.count == cols.count) {
        if (rows.count == 1) return {"the last row and column", true};
        return {sformat("the last {} rows and columns", rows.count), true};
    }
    return {name_band(rows, "row").words + " and " + name_band(cols, "column").words, true};
}

}  // namespace

RegionName name_region(const std::vector<bool>& marked, int cols) {
    const auto rows = static_cast<int>(marked.size() / cols);
    std::vector<int> per_row(rows);
    std::vector<int> per_col(cols);
    std::int64_t count = 0;
    std::size_t last = 0;
    for (std::size_t i = 0; i < marked.size(); ++i) {
        if (!marked[i]) continue;
        ++per_row[i / cols];
        ++per_col[i % cols];
        ++count;
        last = i;
    }
    if (count == 1) return {sformat("the cell ({}, {})", last / cols, last % cols), false};
    if (count == std::ssize(marked)) return {"every cell", false};

    const Band row_band = band_with(per_row, cols);
    const Band col_band = band_with(per_col, rows);
    const std::int64_t in_bands = std::int64_t{row_band.count} * cols +
                                  std::int64_t{col_band.count} * (rows - row_band.count);
    if (count == in_bands) return name_bands(row_band, col_band);

    const auto first = std::find(marked.begin(), marked.end(), true) - marked.begin();
    if (first + count == std::ssize(marked)) return {sformat("the last {} cells", count), true};
    const Band box_rows = band_with(per_row, per_row[last / cols]);
    const Band box_cols = band_with(per_col, per_col[last % cols]);
    if (count == std::int64_t{box_rows.count} * box_cols.count &&
        box_cols.count == per_row[last / cols] && box_rows.count == per_col[last % cols]) {
        const RegionName columns = name_band(box_cols, "column");
        return {columns.words + " of " + name_band(box_rows, "row").words, columns.plural};
    }
    return {sformat("{} of the {} cells", count, marked.size()), true};
}

}  // namespace clinic
