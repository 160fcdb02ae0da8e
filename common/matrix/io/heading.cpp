#include "matrix/io/heading.hpp"

#include <algorithm>

#include "matrix/io/lines.hpp"
#include "matrix/io/number.hpp"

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

bool heads_row_labels(std::string_view line, char separator, std::size_t width) {
    Fields fields(line, separator);
    if (width < 2 || !fields.next().value_or("").empty()) return false;
    std::size_t names = 0;
    while (fields.next()) ++names;
    return names + 1 == width;
}

bool numbers_the_columns(std::string_view line) {
    Fields fields(line, ',');
    int column = 0;
    while (const auto field = fields.next()) {
        if (*field != std::to_string(column++)) return false;
    }
    return column > 1;
}

}  // namespace clinic
