#include "simulator/driver/launches.hpp"

#include "support/format.hpp"

namespace clinic::sim {
namespace {

using Index = std::optional<std::size_t>;

bool three_at(Tokens tokens, std::size_t at, std::string_view chevron) {
    return at + 3 <= tokens.size() && tokens[at] == chevron && tokens[at + 1] == chevron &&
           tokens[at + 2] == chevron;
}

/// A word that can be part of a kernel's name, unlike the keywords that can stand before one.
bool is_name(const Token& token) {
    return token.kind == TokenKind::word &&
           !token.is_any({"if", "else", "for", "while", "do", "switch", "return", "constexpr",
                          "operator", "_Pragma"});
}

/// The `<` that matches the `>` at `close`.
Index template_start(Tokens tokens, std::size_t close) {
    int depth = 0;
    for (std::size_t i = close; i < tokens.size() && tokens[i] != ";"; --i) {
        if (tokens[i].is_any({")", "]", "}"})) i = partner(tokens, i).value_or(0);
        if (tokens[i] == ">") ++depth;
        if (tokens[i] == "<" && --depth == 0) return i;
    }
    return std::nullopt;
}

/// Where the name, or the expression that gives a kernel, starts if it ends just before `end`.
Index kernel_start(Tokens tokens, std::size_t end) {
    if (end == 0) return std::nullopt;
    const Token& last = tokens[end - 1];
    if (last.is_any({">", "]", ")"})) {
        const Index open = last == ">" ? template_start(tokens, end - 1) : partner(tokens, end - 1);
        if (!open) return std::nullopt;
        if (last != ")") return kernel_start(tokens, *open);
        // Parentheses hold a call's arguments, or else the whole kernel, as in `if (x) (*f)<<<`.
        const bool call = *open > 0 && (is_name(tokens[*open - 1]) || tokens[*open - 1] == ">");
        return call ? kernel_start(tokens, *open) : open;
    }
    if (!is_name(last) && last.kind != TokenKind::number) return std::nullopt;

    std::size_t start = end - 1;
    if (start > 0 && tokens[start - 1] == "template") --start;
    if (start == 0 || !tokens[start - 1].is_any({"::", ".", "->", "##"})) return start;
    const std::size_t joint = start - 1;
    const bool global = tokens[joint] == "::" &&
                        (joint == 0 || !(is_name(tokens[joint - 1]) || tokens[joint - 1] == ">"));
    return global ? joint : kernel_start(tokens, joint);
}

/// The `>>>` that ends the configuration which starts at `from`.
Index closing_chevrons(Tokens tokens, std::size_t from) {
    const std::size_t end = find_outer(tokens, from, {";", ")", "}"});
    for (std::size_t i = from; i < end; i = step_over(tokens, i)) {
        if (three_at(tokens, i, ">") && !three_at(tokens, i + 1, ">")) return i;
    }
    return std::nullopt;
}

/// The index after the parentheses that open at `at`, or `at` if none do.
std::size_t after_parentheses(Tokens tokens, std::size_t at) {
    if (!is_at(tokens, at, {"("})) return at;
    const Index close = partner(tokens, at);
    return close ? *close + 1 : at;
}

/// An expression for the text of the arguments whose parentheses open at `at`. Within a macro the
/// preprocessor makes it, so that it has the names at the macro's use and not its parameters.
std::string argument_text(Tokens tokens, std::size_t at, bool in_macro) {
    const std::size_t end = after_parentheses(tokens, at);
    const std::string text = end == at ? "" : spell(tokens.subspan(at + 1, end - at - 2));
    return in_macro ? sformat("CLINIC_ARGUMENT_TEXT({})", text) : string_literal(text);
}

/// Makes the call out of a kernel that ends before `first`, and a configuration up to `end`.
bool rewrite_launch(Tokens tokens, std::size_t first, std::size_t end, bool in_macro,
                    Edits& edits) {
    const Index start = kernel_start(tokens, first);
    if (!start || is_at(tokens, end, {";"})) return false;
    edits.insert_before(tokens[*start], " ::clinic_sim::clinic_launch(CLINIC_KERNEL(");
    edits.insert_before(tokens[first], sformat("), {}, ", argument_text(tokens, end, in_macro)));
    edits.insert_after(tokens[end - 1], ")");
    return true;
}

}  // namespace

bool rewrite_chevron_macro(Tokens body, Edits& edits) {
    if (!three_at(body, 0, "<") || closing_chevrons(body, 3) != body.size() - 3) return false;
    edits.insert_before(body.front(), " ");
    edits.erase(body.first(3));
    edits.erase(body.last(3));
    return true;
}

void rewrite_launches(Tokens tokens, bool in_macro, const ChevronMacros& macros, Edits& edits) {
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (three_at(tokens, i, "<")) {
            const Index close = closing_chevrons(tokens, i + 3);
            if (!close || !rewrite_launch(tokens, i, *close + 3, in_macro, edits)) continue;
            edits.erase(tokens.subspan(i, 3));
            edits.erase(tokens.subspan(*close, 3));
        } else if (macros.contains(tokens[i].text)) {
            // Of two pairs of parentheses the first is the macro's, and the last is the kernel's.
            const std::size_t after_one = after_parentheses(tokens, i + 1);
            const bool two = after_parentheses(tokens, after_one) != after_one;
            rewrite_launch(tokens, i, two ? after_one : i + 1, in_macro, edits);
        }
    }
}

}  // namespace clinic::sim
