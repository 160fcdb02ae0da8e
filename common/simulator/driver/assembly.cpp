#include "simulator/driver/assembly.hpp"

#include <algorithm>

#include "protocol/simulation.hpp"
#include "simulator/source/grammar.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::sim {
namespace {

/// PTX's instructions have dotted suffixes, as in `ld.global.f32` or `ex2.approx`; those of x86
/// have none.
bool is_ptx_text(const Token& token) {
    if (token.kind != TokenKind::literal) return false;
    const std::string_view text = token.text;
    const auto is_letter = [](char byte) { return byte >= 'a' && byte <= 'z'; };
    for (std::size_t i = 2; i + 1 < text.size(); ++i) {
        const std::size_t last = text.find_last_not_of("0123456789", i - 1);
        if (text[i] == '.' && is_letter(text[last]) && is_letter(text[i + 1]) &&
            text[last - 1] != '\\')
            return true;
    }
    return token.is_any({"\"trap;\"", "\"exit;\"", "\"brkpt;\""});
}

/// Whether an operand such as `"+r"(x)` starts here.
bool starts_operand(Tokens tokens, std::size_t at) {
    return is_at(tokens, at + 1, {"("}) && tokens[at].kind == TokenKind::literal;
}

/// The `r` of `"+r"`.
char letter_of(const Token& constraint) {
    return constraint.text[std::max<std::size_t>(constraint.text.size(), 2) - 2];
}

/// The letters of all operands' constraints.
std::string letters_in(Tokens tokens) {
    std::string letters;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (starts_operand(tokens, i)) letters += letter_of(tokens[i]);
    }
    return letters;
}

bool are_all_of_ptx(const std::string& letters) {
    return letters.find_first_not_of("rlhfdn") == std::string::npos;
}

/// Replaces a token so that findings can still tell the columns after it.
void replace_padded(const Token& token, std::string text, Edits& edits) {
    const std::size_t growth = (added_columns + text.size() - token.text.size()) % added_columns;
    edits.replace(token.text, text.append((added_columns - growth) % added_columns, ' '));
}

/// Makes a list of arguments of what stands in a statement's parentheses, or of a part of that.
void rewrite_operands(Tokens tokens, Edits& edits) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const Token before = i > 0 ? tokens[i - 1] : Token{};
        if (token == "(") {
            i = partner(tokens, i).value_or(i);
        } else if (starts_operand(tokens, i)) {
            // nvcc does not insist on the comma.
            replace_padded(
                token,
                sformat("{}{}, ::clinic_sim::ptx_{}<'{}'>", before == ")" ? ", " : "", token.text,
                        matches_any(token.text, "?[=+]*") ? "output" : "input", letter_of(token)),
                edits);
        } else if (token.is_any({":", "::", ","})) {
            const bool more = starts_operand(tokens, i + 1) ||
                              (i + 1 < tokens.size() && tokens[i + 1].kind == TokenKind::word);
            replace_padded(token, more ? "," : "", edits);
        } else if (token.kind == TokenKind::literal && before.is_any({":", "::", ","})) {
            replace_padded(token, "", edits);  // A clobber.
        }
    }
}

bool is_for_device(const Definition& function) {
    return mentions(function.head, {"__device__", "__global__"}) &&
           !mentions(function.head, {"__host__"});
}

/// Whether it only passes its arguments on, so that what goes wrong in it is its caller's doing.
bool is_wrapper(const Definition& function) {
    return !function.body.empty() && !mentions(function.head, {"__global__", "always_inline"}) &&
           !mentions(function.body, {"for", "while", "threadIdx"});
}

}  // namespace

void AssemblyRewriter::rewrite(const TokenizedText& file, Edits& edits) {
    std::vector<Tokens> lists;
    for (const Tokens directive : file.directives) {
        if (directive.size() < 3 || directive.front() != "define") continue;
        const Tokens body = macro_body(directive);
        if (mentions(body, {"asm", "__asm", "__asm__"})) {
            rewrite_statements(body, true, edits);
        } else if (const std::string letters = letters_in(body); !letters.empty()) {
            if (are_all_of_ptx(letters)) lists.push_back(body);
        } else if (holds_ptx(body)) {
            ptx_macros_.emplace(directive[1].text);
        }
    }
    rewrite_statements(file.code, false, edits);
    // Macros that stand for operands do not say whose they are.
    for (const Tokens list : lists) {
        if (program_has_ptx_ || holds_ptx(list)) rewrite_operands(list, edits);
    }
}

bool AssemblyRewriter::holds_ptx(Tokens tokens) const {
    const std::string letters = letters_in(tokens);
    return (are_all_of_ptx(letters) && letters.find_first_of("flh") != std::string::npos) ||
           std::any_of(tokens.begin(), tokens.end(), [&](const Token& token) {
               return is_ptx_text(token) || ptx_macros_.contains(token.text);
           });
}

void AssemblyRewriter::rewrite_statements(Tokens tokens, bool in_macro, Edits& edits) {
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (!tokens[i].is_any({"asm", "__asm", "__asm__"})) continue;
        const std::size_t open = tokens[i + 1].kind == TokenKind::word ? i + 2 : i + 1;
        const std::size_t close = tokens[open] == "(" ? partner(tokens, open).value_or(0) : 0;
        if (close == 0) continue;
        const Tokens inside = tokens.subspan(open + 1, close - open - 1);
        const Definition function = in_macro ? Definition{} : function_around(tokens, i);
        if (!is_for_device(function) && !holds_ptx(inside)) continue;

        program_has_ptx_ = true;
        replace_padded(tokens[i], "::clinic_sim::run_ptx", edits);
        if (open > i + 1) replace_padded(tokens[i + 1], "", edits);
        replace_padded(tokens[open],
                       is_wrapper(function) ? "(__builtin_return_address(0), " : "(nullptr, ",
                       edits);
        rewrite_operands(inside, edits);
        replace_padded(tokens[close], ", nullptr)", edits);
    }
}

}  // namespace clinic::sim
