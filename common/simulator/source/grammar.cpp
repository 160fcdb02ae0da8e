#include "simulator/source/grammar.hpp"

namespace clinic::sim {
namespace {

/// Whether the statement that starts at `first` goes on at `at`, with an `else` or the like.
bool goes_on(Tokens tokens, std::size_t first, std::size_t at) {
    if (tokens[first] == "if") return is_at(tokens, at, {"else"});
    if (tokens[first] == "do") return is_at(tokens, at, {"while"});
    return tokens[first].is_any({"try", "catch"}) && is_at(tokens, at, {"catch"});
}

/// Where the parameters begin, if a function's body opens at `open`.
std::optional<std::size_t> parameters_before(Tokens tokens, std::size_t open) {
    if (tokens[open] != "{") return std::nullopt;
    std::size_t end = open;
    while (end > 0 && !tokens[end - 1].is_any({")", ";", "{", "}"})) --end;
    if (end == 0 || tokens[end - 1] != ")" ||
        !tokens[end].is_any({"{", "const", "noexcept", "mutable", "->"}))
        return std::nullopt;
    const std::size_t first = partner(tokens, end - 1).value_or(0);
    if (first == 0 || tokens[first - 1].is_any({"if", "constexpr", "for", "while", "switch"}))
        return std::nullopt;
    return first;
}

}  // namespace

bool is_label(Tokens tokens, std::size_t at) {
    return is_at(tokens, at, {"case"}) ||
           (is_at(tokens, at + 1, {":"}) && tokens[at].kind == TokenKind::word);
}

std::optional<std::size_t> governed_by(Tokens tokens, std::size_t at) {
    if (is_at(tokens, at, {"else", "do", "try"})) return at + 1;
    if (!is_at(tokens, at, {"if", "for", "while", "switch", "catch"})) return std::nullopt;
    return step_over(tokens, at + (is_at(tokens, at + 1, {"constexpr"}) ? 2 : 1));
}

std::size_t end_of_statement(Tokens tokens, std::size_t at) {
    if (is_at(tokens, at, {"{", "}"})) return step_over(tokens, at);
    if (const std::optional<std::size_t> body = governed_by(tokens, at)) {
        const std::size_t end = end_of_statement(tokens, *body);
        return goes_on(tokens, at, end) ? end_of_statement(tokens, end) : end;
    }
    // A macro may need no semicolon, or stand for the head of a loop.
    const std::string_view closer = is_label(tokens, at) ? ":" : ";";
    while (at < tokens.size() && tokens[at] != "}") {
        const std::size_t next = step_over(tokens, at);
        const bool ends_block = tokens[at] == "{" && tokens[at - 1] == ")" &&
                                next < tokens.size() && tokens[next].kind == TokenKind::word;
        if (tokens[at] == closer || ends_block) return next;
        at = next;
    }
    return at;
}

Tokens declaration_around(Tokens tokens, std::size_t at) {
    std::size_t first = at;
    while (first > 0 && !tokens[first - 1].is_any({";", "{", "}", ":"})) --first;
    std::size_t end = at;
    while (end < tokens.size() && !tokens[end].is_any({";", "{", "}"})) ++end;
    return tokens.subspan(first, end - first);
}

Definition function_around(Tokens tokens, std::size_t at) {
    while (at-- > 0) {
        if (tokens[at] == "}") {
            at = partner(tokens, at).value_or(0);
        } else if (const std::optional<std::size_t> parameters = parameters_before(tokens, at)) {
            std::size_t first = *parameters;
            while (first > 0 && !tokens[first - 1].is_any({";", "{", "}"})) --first;
            return {tokens.subspan(first, at - first),
                    tokens.first(step_over(tokens, at)).subspan(at)};
        }
    }
    return {};
}

}  // namespace clinic::sim
