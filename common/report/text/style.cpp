#include "report/text/style.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>

#include "report/text/columns.hpp"
#include "support/format.hpp"

namespace clinic {

std::string paint(std::string_view text, Ink ink, bool colour) {
    constexpr std::array codes = {"32", "31", "1", "36"};
    if (!colour) return std::string(text);
    return sformat("\033[{}m{}\033[0m", codes.at(static_cast<std::size_t>(ink)), text);
}

std::size_t screen_width() {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col < 40) return 100;
    return std::min<std::size_t>(window.ws_col, 100);
}

std::string paragraph(std::string_view text, std::string_view indent) {
    std::string lines;
    if (text.empty()) return lines;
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
    if (word.find_first_of(" \t\n\"'`$&|;<>()[]{}*?!#~\\") == std::string::npos) return word;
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
