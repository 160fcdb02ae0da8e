#include "matrix/io/number.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "matrix/io/lines.hpp"
#include "support/unicode.hpp"

namespace clinic {
namespace {

constexpr std::string_view not_a_number = "is not a number";
/// What stands before a group of thousands, the last bytes of three typographic spaces included.
constexpr std::string_view group_marks = ".,' \xA0\xAF\x89";

/// Why a field that from_chars did not take is no number.
std::string_view diagnose(std::string_view field) {
    if (is_missing_value(field)) return "is not a finite number";
    if (field.find_first_of("()") != std::string_view::npos) {
        return "is not a number: remove the brackets";
    }
    if (std::any_of(field.begin(), field.end(), is_letter)) return not_a_number;
    for (std::size_t at = 1; at + 1 < field.size(); ++at) {
        const bool may_group = group_marks.find(field[at]) != std::string_view::npos;
        if (may_group && starts_with_digit_group(field.substr(at + 1))) {
            return "is not a number: save the file without thousands separators";
        }
    }
    if (std::any_of(field.begin(), field.end(), is_blank)) {
        return "is not one number: use one kind of separator, and one row a line";
    }
    return not_a_number;
}

template <typename T>
std::errc convert(std::string_view text, T& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return end == text.data() + text.size() ? error : std::errc::invalid_argument;
}

/// Rounds once, straight to T, so that what we wrote reads back exactly.
template <typename T>
Number parse_as(std::string_view text, std::string_view field, std::string_view too_large) {
    T value{};
    const std::errc error = convert(text, value);
    if (error == std::errc{} && std::isfinite(value)) return {value, {}};
    if (error != std::errc::result_out_of_range) return {0, diagnose(field)};
    long double wide = 0;
    if (convert(text, wide) != std::errc{}) return {0, "has an exponent that is out of range"};
    if (std::abs(wide) < 1) return {static_cast<T>(wide), {}};
    return {0, too_large};
}

/// For the types of 16 bits, which from_chars does not know.
template <typename T>
Number parse_short(std::string_view text, std::string_view field, std::string_view too_large) {
    const Number number = parse_as<double>(text, field, too_large);
    const double rounded = T(number.value);
    return std::isfinite(rounded) ? Number{rounded, number.problem} : Number{0, too_large};
}

Number parse_plain(std::string_view text, std::string_view field, ElementType type) {
    if (type == ElementType::float32) {
        return parse_as<float>(text, field, "is too large for a float");
    }
    if (type == ElementType::float64) {
        return parse_as<double>(text, field, "is too large for a double");
    }
    if (type == ElementType::float16) {
        return parse_short<Half>(text, field, "is too large for a half, which ends at 65504");
    }
    if (type == ElementType::bfloat16) {
        return parse_short<Bfloat16>(text, field, "is too large for a bfloat16");
    }
    constexpr std::string_view too_large = "is too large for an int";
    const Number number = parse_as<double>(text, field, too_large);
    if (number.value != std::floor(number.value))
        return {0, "is not a whole number, and this run multiplies ints"};
    const bool fits = with_element_type(type, [&]<typename T>(T) {
        using Limits = std::numeric_limits<T>;
        return number.value <= static_cast<double>(Limits::max()) &&
               number.value >= static_cast<double>(Limits::lowest());
    });
    return fits ? number : Number{0, too_large};
}

}  // namespace

Number parse_number(std::string_view field, ElementType type) {
    std::string_view text = field;
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    // Fortran writes a double's exponent with a D.
    const auto is_foreign = [](char c) { return c == ',' || c == 'D' || c == 'd'; };
    if (std::none_of(text.begin(), text.end(), is_foreign)) return parse_plain(text, field, type);
    std::string plain(text);
    std::replace(plain.begin(), plain.end(), ',', '.');
    std::replace_if(plain.begin(), plain.end(), is_foreign, 'e');
    return parse_plain(plain, field, type);
}

bool is_missing_value(std::string_view field) {
    constexpr std::array<std::string_view, 11> words{
        "NAN", "INF", "INFINITY", "NA", "N/A", "NULL", "NONE", "#N/A", "#NA", "#NV", "#N/D"};
    if (field.starts_with('-') || field.starts_with('+')) field.remove_prefix(1);
    if (field.size() > 16) return false;
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    // Spreadsheets shout their errors in every language: #REF!, #NAME?, #WERT!
    if (field.size() > 3 && field.starts_with('#') &&
        (field.ends_with('!') || field.ends_with('?'))) {
        return std::none_of(field.begin(), field.end(), is_lower);
    }
    std::string upper(field);
    for (char& c : upper) c = is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
    return std::find(words.begin(), words.end(), upper) != words.end();
}

bool could_be_thousands(std::string_view field, char mark) {
    if (field.starts_with('-') || field.starts_with('+')) field.remove_prefix(1);
    if (field.size() < 5 || field.size() > 7 || field.front() == '0') return false;
    const std::size_t at = field.size() - 4;
    return field[at] == mark && std::all_of(field.begin(), field.begin() + at, is_digit) &&
           starts_with_digit_group(field.substr(at + 1));
}

std::string quote_field(std::string_view field) {
    std::string text(cut_to_width(field, 40));
    for (char& c : text) c = static_cast<unsigned char>(c) < ' ' || c == 0x7F ? ' ' : c;
    return "'" + text + (text.size() < field.size() ? "...'" : "'");
}

}  // namespace clinic
