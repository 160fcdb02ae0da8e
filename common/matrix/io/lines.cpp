#include "matrix/io/lines.hpp"

#include <algorithm>
#include <array>

#include "matrix/io/number.hpp"

namespace clinic {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct Lookalike {
    std::string_view typographic;
    char plain;
    bool groups_thousands = false;
};

constexpr std::array<Lookalike, 10> lookalikes{{
    {"\u00A0", ' ', true},  // no-break space
    {"\u202F", ' ', true},  // narrow no-break space
    {"\u2009", ' ', true},  // thin space
    {"\u3000", ' '},        // ideographic space
    {"\uFEFF", ' '},        // the byte-order mark of a file that was appended
    {"\u2212", '-'},        // minus sign
    {"\u2013", '-'},        // en dash
    {"\uFF0C", ','},        // full-width comma
    {"\uFF1B", ';'},        // full-width semicolon
    {"\x1A", ' '},          // the end of a DOS file
}};

const Lookalike* lookalike_at(std::string_view text, bool after_digit) {
    for (const Lookalike& lookalike : lookalikes) {
        if (!text.starts_with(lookalike.typographic)) continue;
        // As a plain space, it would split 1 234 into two numbers.
        const bool inside_number =
            lookalike.groups_thousands && after_digit &&
            starts_with_digit_group(text.substr(lookalike.typographic.size()));
        return inside_number ? nullptr : &lookalike;
    }
    return nullptr;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

bool is_padding(char c) {
    return is_blank(c) || c == ',' || c == ';';
}

/// A spreadsheet's `#N/A` is no comment: to skip it would drop a row, or the end of one.
bool starts_comment(std::string_view text) {
    return !is_missing_value(text.substr(0, text.substr(0, 32).find_first_of(" \t,;\"")));
}

std::string_view without_comment(std::string_view line) {
    std::string_view start = trim(line);
    if (start.starts_with('"')) start.remove_prefix(1);
    if (start.starts_with('%') || start.starts_with("//") || start.starts_with("```")) return {};
    if (start.starts_with('#') && starts_comment(start)) return {};
    for (const std::string_view mark : {"#", "//"}) {
        const std::size_t at = line.find(mark);
        if (at != nowhere && at > 0 && is_padding(line[at - 1]) &&
            starts_comment(line.substr(at))) {
            line = line.substr(0, at);
        }
    }
    return line;
}

/// The length of the line up to the end of its last field that is not empty.
std::size_t filled_length(std::string_view line) {
    while (!line.empty()) {
        if (is_padding(line.back())) {
            line.remove_suffix(1);
        } else if (line.ends_with("\"\"") && (line.size() == 2 || is_padding(line.end()[-3]))) {
            line.remove_suffix(2);
        } else {
            break;
        }
    }
    return line.size();
}

}  // namespace

bool starts_with_digit_group(std::string_view text) {
    return text.size() >= 3 && std::all_of(text.begin(), text.begin() + 3, is_digit) &&
           (text.size() == 3 || !is_digit(text[3]));
}

void simplify_punctuation(std::string& text) {
    const auto is_plain = [](char c) { return static_cast<unsigned char>(c) < 0x80 && c != 0x1A; };
    std::size_t kept = std::find_if_not(text.begin(), text.end(), is_plain) - text.begin();
    for (std::size_t at = kept; at < text.size();) {
        const bool after_digit = kept > 0 && is_digit(text[kept - 1]);
        const Lookalike* found = is_plain(text[at])
                                     ? nullptr
                                     : lookalike_at(std::string_view(text).substr(at), after_digit);
        text[kept++] = found != nullptr ? found->plain : text[at];
        at += found != nullptr ? found->typographic.size() : 1;
    }
    text.resize(kept);
}

std::optional<Line> LineReader::next() {
    while (!rest_.empty()) {
        const std::size_t end = std::min(rest_.find('\n'), rest_.size());
        const std::string_view text = without_comment(rest_.substr(0, end));
        rest_.remove_prefix(std::min(end + 1, rest_.size()));
        ++number_;
        if (const std::size_t length = filled_length(text); length > 0) {
            return Line{number_, text.substr(0, length), text.find(';', length) != nowhere};
        }
    }
    return std::nullopt;
}

std::optional<std::string_view> Fields::next() {
    if (separator_ == ' ') rest_ = trim(rest_);
    if (rest_.empty()) return std::nullopt;
    std::size_t end = 0;
    for (bool quoted = false; end < rest_.size() && (quoted || !separates(rest_[end])); ++end) {
        if (rest_[end] == '"') quoted = !quoted;
    }
    const std::string_view field = trim(rest_.substr(0, end));
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"') {
        return trim(field.substr(1, field.size() - 2));
    }
    return field;
}

}  // namespace clinic
