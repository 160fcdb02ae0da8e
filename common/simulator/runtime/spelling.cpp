#include "simulator/runtime/spelling.hpp"

#include <algorithm>

namespace clinic::sim {
namespace {

bool is_name_character(char character) {
    return character == '_' || (character >= '0' && character <= '9') ||
           (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

std::string_view trim(std::string_view text, std::string_view front, std::string_view back) {
    text.remove_prefix(std::min(text.find_first_not_of(front), text.size()));
    return text.substr(0, text.find_last_not_of(back) + 1);
}

/// The end of the comment or string that starts here; `start` if none does.
std::size_t end_of_non_code(std::string_view text, std::size_t start) {
    const std::string_view rest = text.substr(start);
    if (rest.starts_with("//")) return std::min(text.find('\n', start), text.size());
    if (rest.starts_with("/*")) return std::min(text.find("*/", start + 2), text.size() - 2) + 2;
    if (!rest.starts_with('"')) return start;
    std::size_t end = start + 1;
    while (end < text.size() && text[end] != '"' && text[end] != '\n')
        end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
}

}  // namespace

std::vector<std::string> split_arguments(std::string_view text) {
    std::vector<std::string> pieces;
    int depth = 0;
    std::size_t start = 0;
    for (std::size_t i = 0; i <= text.size(); ++i) {
        const char character = i < text.size() ? text[i] : ',';
        if (character == '(' || character == '[' || character == '{') ++depth;
        if (character == ')' || character == ']' || character == '}') --depth;
        if (character != ',' || depth != 0) continue;
        pieces.emplace_back(trim(text.substr(start, i - start), " ", " "));
        start = i + 1;
    }
    return pieces;
}

std::string variable_in(std::string_view argument) {
    // The variable comes after any cast, and a cast to a pointer ends in a star.
    const std::size_t cast = argument.rfind('*');
    if (cast != std::string_view::npos) argument.remove_prefix(cast);
    argument = trim(argument, " *&>()", " ");
    while (argument.ends_with(')') && std::count(argument.begin(), argument.end(), ')') >
                                          std::count(argument.begin(), argument.end(), '(')) {
        argument = trim(argument.substr(0, argument.size() - 1), "", " ");
    }
    return std::string(argument);
}

std::string blank_non_code(std::string_view text) {
    std::string code(text);
    for (std::size_t at = 0; at < code.size();) {
        const std::size_t end = end_of_non_code(text, at);
        if (end == at) ++at;
        for (; at < end; ++at) code[at] = code[at] == '\n' ? '\n' : ' ';
    }
    return code;
}

bool is_whole_name(std::string_view code, std::size_t at, std::size_t size) {
    return (at == 0 || code[at] == '.' || !is_name_character(code[at - 1])) &&
           (at + size == code.size() || !is_name_character(code[at + size]));
}

std::string_view name_before(std::string_view text, std::size_t end) {
    text = text.substr(0, text.substr(0, end).find_last_not_of(" \t") + 1);
    std::size_t start = text.size();
    while (start > 0 && (is_name_character(text[start - 1]) || text[start - 1] == '.')) --start;
    return text.substr(start);
}

std::string array_at(std::string_view line, int column) {
    std::size_t at = std::min<std::size_t>(std::max(column, 1) - 1, line.size());
    // g++ points at the closing bracket, clang at the name.
    for (int depth = 0; at > 0 && at < line.size() && (depth > 0 || !is_name_character(line[at]));
         --at) {
        depth += static_cast<int>(line[at] == ']') - static_cast<int>(line[at] == '[');
    }
    std::size_t end = at;
    while (end < line.size() && is_name_character(line[end])) ++end;
    while (at > 0 && is_name_character(line[at - 1])) --at;
    const bool is_array = end > at && line.substr(end).starts_with('[');
    return is_array ? std::string(line.substr(at, end - at)) : "an array";
}

std::size_t end_of_statement(std::string_view code, std::size_t start) {
    int depth = 0;
    for (std::size_t at = start; at < code.size(); ++at) {
        if (code[at] == '{' || code[at] == '(') ++depth;
        if (code[at] == '}' || code[at] == ')') --depth;
        if (depth < 0) return at;
        if (depth > 0 || (code[at] != ';' && code[at] != '}')) continue;
        const std::size_t next = std::min(code.find_first_not_of(" \t\r\n", at + 1), code.size());
        if (!code.substr(next).starts_with("else")) return next;
    }
    return code.size();
}

}  // namespace clinic::sim
