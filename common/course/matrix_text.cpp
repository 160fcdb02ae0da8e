#include "course/matrix_text.hpp"

#include <algorithm>
#include <cmath>

#include "judge/flaws.hpp"
#include "report/text/style.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

constexpr int most_rows = 10;
constexpr int most_cols = 16;
constexpr int map_width = 64;

std::string number(double value, ElementType type) {
    if (std::isnan(value)) return "nan";
    if (is_integer(type)) return value == poison(type) ? "unset" : sformat("{:.0f}", value);
    return sformat("{:.6g}", value);
}

/// A matrix as lines of equal width.
struct Table {
    std::vector<std::string> lines;
    std::size_t width = 0;
};

Table tabulate(const Matrix& matrix, ElementType type, const Comparison* marks, bool colour) {
    if (matrix.rows() > most_rows || matrix.cols() > most_cols) return {};
    std::size_t widest = 0;
    for (int row = 0; row < matrix.rows(); ++row) {
        for (int col = 0; col < matrix.cols(); ++col) {
            widest = std::max(widest, number(matrix.at(row, col), type).size());
        }
    }
    Table table = {{}, (widest + 2) * matrix.cols()};
    for (int row = 0; row < matrix.rows(); ++row) {
        std::string& line = table.lines.emplace_back();
        for (int col = 0; col < matrix.cols(); ++col) {
            const bool wrong = marks != nullptr && marks->is_wrong(row, col);
            const std::string cell =
                sformat("{:>{}}{}", number(matrix.at(row, col), type), widest, wrong ? '*' : ' ');
            line += paint(cell, Ink::bad, colour && wrong) + ' ';
        }
    }
    return table;
}

std::string indented(std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    return sformat("{}{}\n", result_indent, line);
}

/// The lines of a table, with a long run of equal ones cut down to its first.
std::string folded(const std::vector<std::string>& lines) {
    constexpr std::ptrdiff_t long_run = 4;
    std::string text;
    for (auto first = lines.begin(); first != lines.end();) {
        const auto end = std::find_if(first, lines.end(),
                                      [&](const std::string& line) { return line != *first; });
        text += indented(*first);
        if (end - first < long_run) {
            ++first;
            continue;
        }
        text += indented(sformat("({} more rows like that)", end - first - 1));
        first = end;
    }
    return text;
}

/// Empty if they do not fit.
std::string side_by_side(const TrialResult& result, bool colour) {
    const ElementType type = result.problem.type();
    const Table given = tabulate(*result.c, type, &result.comparison, colour);
    if (given.lines.empty()) return "";
    const Table expected = tabulate(result.problem.reference->values(), type, nullptr, false);
    const std::string heading = "it gave (* wrong)";
    const std::size_t left = std::max(given.width, heading.size()) + 4;
    if (result_indent.size() + left + expected.width > screen_width()) return "";

    std::vector<std::string> lines = {sformat("{:{}}expected", heading, left)};
    for (std::size_t row = 0; row < given.lines.size(); ++row) {
        lines.push_back(given.lines[row] + std::string(left - given.width, ' ') +
                        expected.lines[row]);
    }
    return folded(lines);
}

/// One line of the map, for a band of rows.
struct Stripe {
    int first_row = 0;
    int last_row = 0;
    std::string marks;
};

/// Rows that look alike share a line, so an edge of one row shows however large the result is.
std::vector<Stripe> stripes_of(const Pattern& pattern, int rows, int cols, int rows_per_stripe) {
    const int width = std::min(cols, map_width);
    std::vector<Stripe> stripes;
    for (int first = 0; first < rows; first += rows_per_stripe) {
        const int end = std::min(rows, first + rows_per_stripe);
        std::string marks(width, '.');
        for (std::size_t i = std::size_t{1} * first * cols; i < std::size_t{1} * end * cols; ++i) {
            char& mark = marks[i % cols * width / cols];
            if (pattern.flaws[i] == Flaw::blank) mark = '0';
            if (pattern.flaws[i] != Flaw::none && mark == '.') mark = 'x';
        }
        if (stripes.empty() || stripes.back().marks != marks) stripes.push_back({first, 0, marks});
        stripes.back().last_row = end - 1;
    }
    return stripes;
}

std::string map_of(const Pattern& pattern, int rows, int cols, bool colour) {
    constexpr int most_stripes = 8;
    std::vector<Stripe> stripes = stripes_of(pattern, rows, cols, 1);
    if (stripes.size() > most_stripes) {
        stripes = stripes_of(pattern, rows, cols, (rows + most_stripes - 1) / most_stripes);
    }
    const std::size_t label_width = sformat("rows {0}-{0}  ", rows - 1).size();
    std::string text = indented(sformat("{:{}}{} (. right, x wrong, 0 zero or never written)", "",
                                        label_width, counted(cols, "column")));
    for (const Stripe& stripe : stripes) {
        std::string line = sformat("{:{}}",
                                   stripe.first_row == stripe.last_row
                                       ? sformat("row {}", stripe.first_row)
                                       : sformat("rows {}-{}", stripe.first_row, stripe.last_row),
                                   label_width);
        for (const char mark : stripe.marks) {
            line += paint({&mark, 1}, Ink::bad, colour && mark != '.');
        }
        text += indented(line);
    }
    return text;
}

/// The first and the last wrong cell, with their numbers.
std::string examples(const TrialResult& result) {
    const Reference& reference = *result.problem.reference;
    std::vector<std::pair<int, int>> cells;
    for (int row = 0; row < reference.rows(); ++row) {
        for (int col = 0; col < reference.cols(); ++col) {
            if (!result.comparison.is_wrong(row, col) || !reference.find(row, col)) continue;
            if (cells.size() == 2) cells.pop_back();
            cells.emplace_back(row, col);
        }
    }
    std::string text;
    std::string previous;
    for (const auto& [row, col] : cells) {
        const std::string values =
            sformat("{}, not {}", number(result.c->at(row, col), reference.type()),
                    number(reference.find(row, col)->value, reference.type()));
        if (values == previous) break;
        text += sformat("{} ({}, {}) is {}", text.empty() ? "cell" : "; cell", row, col, values);
        previous = values;
    }
    return text;
}

}  // namespace

std::string picture_of(const Matrix& matrix) {
    const Table table = tabulate(matrix, matrix.type(), nullptr, false);
    return result_indent.size() + table.width > screen_width() ? "" : folded(table.lines);
}

std::string picture_of_wrong_result(const TrialResult& result, bool colour) {
    const Pattern pattern = find_pattern(result);
    const std::string sentence = as_sentence(pattern.sentence);
    const std::string tables = side_by_side(result, colour);
    if (!tables.empty()) return tables + paragraph(sentence, result_indent);

    const Comparison& comparison = result.comparison;
    const bool all_alike = std::count(pattern.flaws.begin(), pattern.flaws.end(),
                                      pattern.flaws.front()) == std::ssize(pattern.flaws);
    return (all_alike ? "" : map_of(pattern, comparison.rows, comparison.cols, colour)) +
           paragraph(sentence + " " + as_sentence(examples(result)), result_indent);
}

}  // namespace clinic
