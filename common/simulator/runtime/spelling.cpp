#include "simulator/runtime/spelling.hpp"

#include <algorithm>

#include "simulator/source/tokens.hpp"

namespace clinic::sim {
namespace {

/// An expression without its outermost cast, parentheses, `&` or `*`. Itself if it has none.
Tokens operand_of(Tokens tokens) {
    if (tokens.size() < 2) return tokens;
    if (tokens[0].is_any({"&", "*"})) return tokens.subspan(1);
    if (tokens[0].text.ends_with("_cast") && tokens[1] == "<")
        return tokens.subspan(past_angles(tokens, 1));
    if (tokens[0] != "(") return tokens;
    const std::size_t after = step_over(tokens, 0);
    if (after == tokens.size()) return tokens.subspan(1, after - 2);
    const bool is_cast = tokens[after].kind == TokenKind::word || tokens[after].is_any({"&", "("});
    return is_cast ? tokens.subspan(after) : tokens;
}

}  // namespace

std::vector<std::string> split_arguments(std::string_view text) {
    const std::vector<Token> tokens = tokenize(text).code;
    std::vector<std::string> pieces;
    for (std::size_t start = 0; start <= tokens.size();) {
        const std::size_t end = find_outer(tokens, start, {","});
        pieces.push_back(spell(Tokens(tokens).subspan(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string variable_in(std::string_view argument) {
    const std::vector<Token> tokens = tokenize(argument).code;
    Tokens rest = tokens;
    while (operand_of(rest).size() < rest.size()) rest = operand_of(rest);
    return spell(rest);
}

std::string name_before(std::string_view text, std::size_t end) {
    const std::vector<Token> tokens = tokenize(text.substr(0, end)).code;
    if (tokens.empty() || tokens.back().kind != TokenKind::word) return "";
    std::size_t start = tokens.size() - 1;
    while (start >= 2 && tokens[start - 1] == "." && tokens[start - 2].kind == TokenKind::word)
        start -= 2;
    return spell(Tokens(tokens).subspan(start));
}

std::string array_at(std::string_view line, int column) {
    const std::vector<Token> tokens = tokenize(line).code;
    const std::size_t reach = column > std::ssize(line) ? 0 : std::max(column, 1);
    std::size_t end = tokens_within(tokens, line.substr(0, reach)).size();
    // g++ points at the closing bracket, clang at the name.
    while (end > 0 && tokens[end - 1].kind == TokenKind::punctuation)
        end = tokens[end - 1] == "]" ? partner(tokens, end - 1).value_or(0) : end - 1;
    return end > 0 && is_at(tokens, end, {"["}) ? std::string(tokens[end - 1].text) : "an array";
}

}  // namespace clinic::sim
