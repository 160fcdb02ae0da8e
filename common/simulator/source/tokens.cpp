#include "simulator/source/tokens.hpp"

#include <algorithm>

#include "support/format.hpp"

namespace clinic::sim {

bool Token::is_any(Spellings spellings) const {
    return std::find(spellings.begin(), spellings.end(), text) != spellings.end();
}

Tokens tokens_within(Tokens tokens, std::string_view part) {
    const auto start_of = [](const Token& token) { return token.text.data(); };
    return {std::ranges::lower_bound(tokens, part.data(), {}, start_of),
            std::ranges::lower_bound(tokens, part.data() + part.size(), {}, start_of)};
}

bool mentions(Tokens tokens, Spellings spellings) {
    return std::ranges::any_of(tokens, [&](const Token& token) { return token.is_any(spellings); });
}

bool is_at(Tokens tokens, std::size_t at, Spellings spellings) {
    return at < tokens.size() && tokens[at].is_any(spellings);
}

std::optional<std::size_t> partner(Tokens tokens, std::size_t index) {
    const bool forward = tokens[index].is_any({"(", "[", "{"});
    int depth = 0;
    // Going backward, the index wraps round past 0 and so ends the loop too.
    for (std::size_t i = index; i < tokens.size(); forward ? ++i : --i) {
        if (tokens[i].is_any({"(", "[", "{"})) ++depth;
        if (tokens[i].is_any({")", "]", "}"})) --depth;
        if (depth == 0) return i;
    }
    return std::nullopt;
}

std::size_t step_over(Tokens tokens, std::size_t at) {
    if (is_at(tokens, at, {"(", "[", "{"})) at = partner(tokens, at).value_or(tokens.size());
    return std::min(at + 1, tokens.size());
}

std::size_t find_outer(Tokens tokens, std::size_t at, Spellings spellings) {
    while (at < tokens.size() && !tokens[at].is_any(spellings)) at = step_over(tokens, at);
    return std::min(at, tokens.size());
}

std::size_t past_angles(Tokens tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t i = open; i < tokens.size() && !tokens[i].is_any({";", "{", "}", ")"});) {
        if (tokens[i] == "<") ++depth;
        if (tokens[i] == ">" && --depth == 0) return i + 1;
        i = step_over(tokens, i);
    }
    return open;
}

Tokens macro_body(Tokens directive) {
    const Tokens rest = directive.subspan(2);
    const bool has_parameters = !rest.empty() && rest.front() == "(" &&
                                rest.front().text.begin() == directive[1].text.end();
    return has_parameters ? rest.subspan(partner(rest, 0).value_or(0) + 1) : rest;
}

std::string spell(Tokens tokens) {
    std::string line;
    const char* previous_end = nullptr;
    for (const Token& token : tokens) {
        if (!line.empty() && token.text.data() != previous_end) line += ' ';
        line += token.text;
        previous_end = token.text.data() + token.text.size();
    }
    std::replace(line.begin(), line.end(), '\n', ' ');
    return line;
}

std::string string_literal(std::string_view bytes) {
    std::string literal = "\"";
    for (const char byte : bytes) {
        if (byte == '"' || byte == '\\') {
            literal += {'\\', byte};
        } else if (byte == '\n') {
            literal += "\\n";
        } else if (byte >= ' ' && byte <= '~') {
            literal += byte;
        } else {
            literal += sformat("\\{:03o}", static_cast<unsigned char>(byte));
        }
    }
    return literal + '"';
}

}  // namespace clinic::sim
