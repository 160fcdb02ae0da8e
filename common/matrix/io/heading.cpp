#include "matrix/io/heading.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "matrix/io/number.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

bool starts_word(char c) {
    return is_letter(c) || static_cast<unsigned char>(c) >= 0x80;
}

bool is_word(std::string_view token) {
    return !is_missing_value(token) && std::find_if(token.begin(), token.end(), starts_word) <
                                           std::find_if(token.begin(), token.end(), is_digit);
}

bool stands_for_number(std::string_view field) {
    return is_missing_value(field) || parse_number(field, ElementType::float64).problem.empty();
}

/// A printed table has blanks above its labels, and a name flush right above each other column.
bool is_printed_above(std::string_view heading, std::string_view row) {
    std::string line;  // A byte for each character.
    for (; !heading.empty(); heading.remove_prefix(first_character(heading).size)) {
        line += heading.front();
    }
    if (line.size() != row.size()) return false;
    const std::size_t label_end = row.find(' ', row.find_first_not_of(' '));
    if (line.find_first_not_of(' ') <= label_end) return false;
    for (std::size_t at = label_end + 1; at < row.size(); ++at) {
        if (row[at] == ' ' && row[at - 1] != ' ' && (line[at] != ' ' || line[at - 1] == ' ')) {
            return false;
        }
    }
    return true;
}

/// Whether these words are column names and no title: they are set apart by more than a space, or
/// form a series such as `V1 V2` or `x y`.
bool are_column_names(std::string_view line, const std::vector<std::string_view>& words) {
    if (words.size() < 2) return false;
    line.remove_prefix(line.find_first_not_of(' '));
    if (line.find(' ') == line.npos || line.find("  ") != line.npos) return true;
    const auto stem = [](std::string_view word) {
        return word.substr(0, word.size() == 1 ? 0 : word.find_last_not_of("0123456789") + 1);
    };
    return std::all_of(words.begin(), words.end(),
                       [&](std::string_view word) { return stem(word) == stem(words[0]); });
}

}  // namespace

bool could_be_heading(std::string_view line) {
    bool has_value = false;
    while (!line.empty()) {
        const std::string_view token = line.substr(0, line.find_first_of(" \t,;\""));
        line.remove_prefix(std::min(token.size() + 1, line.size()));
        if (is_word(token)) return true;
        has_value = has_value || std::any_of(token.begin(), token.end(), is_digit) ||
                    is_missing_value(token);
    }
    return !has_value;
}

bool could_be_row(std::string_view line, char separator, std::size_t width) {
    std::size_t numbers = 0;
    std::size_t words = 0;
    std::size_t leading = 0;
    std::size_t trailing = 0;
    Fields fields(line, separator);
    while (const auto field = fields.next()) {
        if (stands_for_number(*field)) {
            ++numbers;
            ++trailing;
            if (words == 0) ++leading;
        } else if (!field->empty()) {
            ++words;
            trailing = 0;
        }
    }
    const bool has_slip = numbers > words || (numbers > 0 && numbers + words == width);
    const bool has_label = leading >= width || (trailing >= width && words <= 2);
    return has_slip || has_label;
}

std::size_t numbered_rows(LineReader rows, char separator) {
    std::size_t count = 0;
    std::size_t first = 0;
    for (; const auto row = rows.next(); ++count) {
        const auto label = Fields(row->text, separator).next();
        if (count == 0 && label == "1") first = 1;
        if (label != std::to_string(first + count)) return 0;
    }
    return count;
}

bool starts_with_quoted_label(std::string_view row) {
    const std::size_t end = row.find_first_not_of("0123456789", 1);
    return row.starts_with('"') && !row.ends_with('"') && end == row.find('"', 1);
}

bool heads_row_labels(std::string_view line, char separator, std::string_view row,
                      std::size_t width, bool numbered) {
    constexpr std::array<std::string_view, 10> label_names{
        "", "index", "Index", "id", "Id", "ID", "row", "Row", "rowname", "Unnamed: 0"};
    if (width < 2) return false;
    if (is_printed_above(line, row)) return true;
    std::vector<std::string_view> names;
    for (Fields fields(line, separator); const auto name = fields.next();) names.push_back(*name);
    if (names.size() == width && names[0].empty()) return true;
    if (names.size() >= width) {
        return numbered && std::count(label_names.begin(), label_names.end(), names[0]) > 0;
    }
    // A title may have one word fewer than there are columns, too.
    return names.size() + 1 == width && ((line.starts_with('"') && starts_with_quoted_label(row)) ||
                                         (numbered && are_column_names(line, names)));
}

std::size_t numbered_columns(Fields fields) {
    std::size_t count = 0;
    for (; const auto field = fields.next(); ++count) {
        if (*field != std::to_string(count)) return 0;
    }
    return count;
}

}  // namespace clinic
