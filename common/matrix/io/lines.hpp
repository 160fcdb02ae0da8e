/// @file
/// Cutting the text of a matrix file into lines and fields, without copying it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace clinic {

/// Whether a character is a space or a tab.
constexpr bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

/// Whether a character is a digit, in any locale.
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Whether a character is an ASCII letter.
constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Whether the text starts with exactly three digits, as what follows a thousands separator does.
bool starts_with_digit_group(std::string_view text);

/// Replaces the typographic spaces, minus signs and commas of pasted text by their ASCII forms.
void simplify_punctuation(std::string& text);

/// A line that holds something.
struct Line {
    std::size_t number = 0;             ///< Counted from 1.
    std::string_view text;              ///< Without a comment or separators at its end.
    bool ended_with_semicolon = false;  ///< One of the dropped separators was a semicolon.
};

/// The lines of a text, less blank ones and comments. A copy goes on from the same place.
class LineReader {
public:
    /// Starts at the first line.
    explicit LineReader(std::string_view text) : rest_(text) {}

    /// The next line, if any.
    std::optional<Line> next();

private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

/// The fields of a line.
class Fields {
public:
    /// A space as the separator stands for any run of blanks.
    Fields(std::string_view line, char separator) : rest_(line), separator_(separator) {}

    /// The next field, if any, without the blanks and quotes around it. It may be empty.
    std::optional<std::string_view> next();

private:
    [[nodiscard]] bool separates(char c) const {
        return separator_ == ' ' ? is_blank(c) : c == separator_;
    }

    std::string_view rest_;
    char separator_;
};

}  // namespace clinic
