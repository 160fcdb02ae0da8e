#include "matrix/io/separator.hpp"

namespace clinic {
namespace {

/// How one line uses commas, outside quotes.
struct Commas {
    std::size_t tight = 0;  ///< Between two digits, where a decimal comma would be.
    std::size_t loose = 0;  ///< Anywhere else.
    bool crowded = false;  ///< A second comma or a point follows or precedes with no blank between.
    bool blanks = false;   ///< The line has blanks between its numbers.
};

Commas survey_commas(std::string_view line) {
    Commas commas;
    while (is_blank(line.front())) line.remove_prefix(1);
    bool quoted = false;
    bool has_comma = false;
    bool has_point = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        if (c == '"') quoted = !quoted;
        if (quoted) continue;
        if (is_blank(c)) {
            commas.blanks = true;
            has_comma = has_point = false;
        } else if (c == '.') {
            commas.crowded = commas.crowded || has_comma;
            has_point = true;
        } else if (c == ',') {
            // A line never ends with a comma.
            if (at > 0 && is_digit(line[at - 1]) && is_digit(line[at + 1])) {
                ++commas.tight;
                commas.crowded = commas.crowded || has_comma || has_point;
                has_comma = true;
            } else {
                ++commas.loose;
            }
        }
    }
    return commas;
}

}  // namespace

Separator find_separator(LineReader lines) {
    bool any_comma = false;
    bool crowded = false;
    bool loose = false;
    bool between_blanks = false;
    std::optional<Line> spaced_pairs;  // 1,5, 2,5
    std::optional<Line> closed_pair;   // 1,5;
    while (const auto line = lines.next()) {
        if (line->text.find(';') != std::string_view::npos) return {';', false, {}};
        if (crowded || line->text.find(',') == std::string_view::npos) continue;
        const Commas commas = survey_commas(line->text);
        any_comma = any_comma || commas.tight + commas.loose > 0;
        crowded = commas.crowded;
        loose = loose || commas.loose > 0;
        between_blanks = between_blanks || (commas.tight > 0 && commas.blanks);
        if (!spaced_pairs && commas.tight > 1 && commas.loose > 0) spaced_pairs = line;
        if (!closed_pair && commas.tight > 0 && line->ended_with_semicolon) closed_pair = line;
    }
    if (crowded) return {',', false, {}};
    if (loose) return {',', false, spaced_pairs};
    if (!any_comma || between_blanks) return {' ', false, {}};
    return {',', true, closed_pair};
}

}  // namespace clinic
