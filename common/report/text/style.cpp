#include "report/text/style.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>

#include "report/text/columns.hpp"
#include "support/format.hpp"

namespace clinic {

std::size_t screen_width() {
    const std::size_t width = terminal_width(stdout).value_or(0);
    return width < 40 ? 100 : std::min<std::size_t>(width, 100);
}

std::string paragraph(std::string_view text, std::string_view indent) {
    std::string lines;
    for (const std::string& line : in_lines(text, screen_width() - indent.size())) {
        lines += sformat("{}{}\n", indent, line);
    }
    return lines;
}

std::string as_sentence(std::string text) {
    if (text.empty()) return text;
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text + '.';
}

std::string quoted_for_shell(const std::string& word) {
    constexpr const char* special = " \t\n\"'`$&|;<>()[]{}*?!#~\\";
    if (!word.empty() && word.find_first_of(special) == std::string::npos) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

std::string in_words(const Shape& shape) {
    return sformat("{}×{} times {}×{}", shape.m, shape.k, shape.k, shape.n);
}

void show(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

}  // namespace clinic
