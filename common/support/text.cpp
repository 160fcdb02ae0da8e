#include "support/text.hpp"

#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

namespace clinic {

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

std::string_view line_at(std::string_view text, int number) {
    for (; number > 1 && !text.empty(); --number)
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return text.substr(0, number == 1 ? text.find('\n') : 0);
}

Character first_character(std::string_view text) {
    if (text.empty()) return {};
    const auto length =
        static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
    std::int32_t size = 0;
    UChar32 code = 0;
    U8_NEXT_OR_FFFD(text, size, length, code);  // NOLINT(bugprone-inc-dec-in-conditions)
    return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

}  // namespace clinic
