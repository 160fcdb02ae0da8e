#include "report/figure/grid.hpp"

#include <algorithm>
#include <set>

#include "report/figure/markup.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace clinic::view {
namespace {

std::string start_of(const GridAxis& axis, std::int64_t box) {
    return coordinate(axis.at(static_cast<double>(box)));
}

/// Calls `draw(line, first, end)` for each run of neighbours among (line, position) pairs.
template <typename Draw>
std::string join_runs(const std::set<Box>& pieces, Draw draw) {
    std::string data;
    for (auto piece = pieces.begin(); piece != pieces.end();) {
        const Box first = *piece;
        std::int64_t end = first.second;
        for (; piece != pieces.end() && *piece == Box(first.first, end); ++piece) ++end;
        data += draw(first.first, first.second, end);
    }
    return data;
}

}  // namespace

std::int64_t GridAxis::boxes() const {
    return parts(elements, step);
}

std::int64_t GridAxis::box_of(std::int64_t element) const {
    if (element < 0) return -std::min(parts(-element, step), stray_depth);
    if (element < elements) return element / step;
    return boxes() + std::min((element - elements) / step, stray_depth - 1);
}

double GridAxis::edge(std::int64_t element) const {
    // The last box may hold fewer elements than the others.
    if (element == elements) return end();
    return at(static_cast<double>(element) / static_cast<double>(step));
}

Box Grid::box_of(const Cell& cell) const {
    return {rows.box_of(cell.row),
            std::clamp<std::int64_t>(cols.box_of(cell.col), -1, cols.boxes())};
}

BoxGroups Grid::all() const {
    BoxGroups region;
    for (std::int64_t row = 0; row < rows.boxes(); ++row) {
        for (std::int64_t col = 0; col < cols.boxes(); ++col) region[{row, col}] = 0;
    }
    return region;
}

bool Grid::holds(std::string_view words) const {
    return rows.step * cols.step == 1 && rows.size >= 14 &&
           cols.size >= 7.6 * static_cast<double>(text_width(words));
}

std::string Grid::outline() const {
    if (rows.boxes() * cols.boxes() == 0) return "";
    return rectangle_path(cols.origin, rows.origin, cols.end(), rows.end());
}

std::string Grid::rectangle(const Cell& first, const Cell& end) const {
    return rectangle_path(cols.edge(first.col), rows.edge(first.row), cols.edge(end.col),
                          rows.edge(end.row));
}

std::string Grid::area(const BoxGroups& region) const {
    std::set<Box> pieces;
    for (const auto& entry : region) pieces.insert(entry.first);
    // Runs that lie right below one another become one rectangle: the file is smaller, and no seam
    // shows between them.
    std::map<Box, std::set<Box>> rows_of_run;
    join_runs(pieces, [&](std::int64_t row, std::int64_t first, std::int64_t end) {
        rows_of_run[{first, end}].emplace(0, row);
        return "";
    });
    std::string data;
    for (const auto& entry : rows_of_run) {
        const double left = cols.at(entry.first.first);
        const double right = cols.at(entry.first.second);
        data += join_runs(entry.second, [&](std::int64_t, std::int64_t top, std::int64_t bottom) {
            return rectangle_path(left, rows.at(top), right, rows.at(bottom));
        });
    }
    return data;
}

std::string Grid::borders(const BoxGroups& region) const {
    std::set<Box> across;
    std::set<Box> down;
    for (const auto& entry : region) {
        const auto [row, col] = entry.first;
        const auto differs = [&](const Box& other) {
            const auto neighbour = region.find(other);
            return neighbour == region.end() || neighbour->second != entry.second;
        };
        if (differs({row - 1, col})) across.emplace(row, col);
        if (differs({row + 1, col})) across.emplace(row + 1, col);
        if (differs({row, col - 1})) down.emplace(col, row);
        if (differs({row, col + 1})) down.emplace(col + 1, row);
    }
    return join_runs(across,
                     [&](std::int64_t row, std::int64_t first, std::int64_t end) {
                         return sformat("M{} {}H{}", start_of(cols, first), start_of(rows, row),
                                        start_of(cols, end));
                     }) +
           join_runs(down, [&](std::int64_t col, std::int64_t first, std::int64_t end) {
               return sformat("M{} {}V{}", start_of(cols, col), start_of(rows, first),
                              start_of(rows, end));
           });
}

std::string Grid::lines() const {
    if (std::min(rows.size, cols.size) < 3.5 || rows.step * cols.step > 1) return "";
    BoxGroups each = all();
    std::int64_t group = 0;
    for (auto& entry : each) entry.second = group++;
    return borders(each);
}

std::string Grid::label(const Box& box, std::string_view style, std::string_view words) const {
    return text(cols.at(box.second + 0.5), rows.at(box.first + 0.5) + 3.5, style, words);
}

}  // namespace clinic::view
