#include "simulator/driver/tokens.hpp"

#include <algorithm>

#include "support/format.hpp"

namespace clinic::sim {

bool Token::is_any(std::initializer_list<std::string_view> spellings) const {
    return std::find(spellings.begin(), spellings.end(), text) != spellings.end();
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

void Edits::replace(std::string_view part, std::string replacement) {
    edits_.push_back({part, std::move(replacement)});
}

void Edits::erase(Tokens tokens) {
    for (const Token& token : tokens) {
        // A string can span lines. Splices keep the count, inside a macro as well as outside.
        std::string splices;
        for (const char byte : token.text) {
            if (byte == '\n') splices += "\\\n";
        }
        replace(token.text, splices);
    }
}

void Edits::insert_before(const Token& token, std::string addition) {
    replace(token.text.substr(0, 0), std::move(addition));
}

void Edits::insert_after(const Token& token, std::string addition) {
    replace(token.text.substr(token.text.size()), std::move(addition));
}

std::string Edits::apply() const {
    std::vector<Edit> edits = edits_;
    std::stable_sort(edits.begin(), edits.end(), [](const Edit& a, const Edit& b) {
        return std::pair(a.part.data(), !a.part.empty()) <
               std::pair(b.part.data(), !b.part.empty());
    });
    std::string result;
    const char* done = text_.data();
    for (const Edit& edit : edits) {
        if (edit.part.data() < done) continue;
        result.append(done, edit.part.data()).append(edit.replacement);
        done = edit.part.data() + edit.part.size();
    }
    return result.append(done, text_.data() + text_.size());
}

}  // namespace clinic::sim
