#include "support/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "support/format.hpp"

namespace clinic {

bool is_terminal(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool use_colour(std::FILE* stream) {
    return is_terminal(stream) && std::getenv("NO_COLOR") == nullptr;
}

std::string paint(std::string_view text, Ink ink, bool colour) {
    constexpr std::array codes = {"32", "31", "1", "36", "1;31", "1;36"};
    if (!colour) return std::string(text);
    return sformat("\033[{}m{}\033[0m", codes.at(static_cast<std::size_t>(ink)), text);
}

std::optional<std::size_t> terminal_width(std::FILE* stream) {
    winsize size{};
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
    return size.ws_col;
}

}  // namespace clinic
