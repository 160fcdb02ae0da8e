#include "simulator/driver/rewrite.hpp"

#include <algorithm>

#include "simulator/driver/dynamic_shared.hpp"
#include "simulator/source/characters.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace clinic::sim {
namespace {

std::optional<Include> parse_header_name(std::string_view text) {
    if (text.size() < 3) return std::nullopt;
    const bool quoted = text.front() == '"' && text.back() == '"';
    if (!quoted && (text.front() != '<' || text.back() != '>')) return std::nullopt;
    return Include{std::string(text.substr(1, text.size() - 2)), quoted};
}

/// Replaces odd spaces with plain ones, and drops invisible characters.
std::string clean_characters(std::string_view text) {
    Edits edits(text);
    for (const std::string_view blank : tokenize(text).odd_blanks)
        edits.replace(blank, is_invisible(first_character(blank).code) ? "" : " ");
    return edits.apply();
}

/// A pragma that makes the compiler name a look-alike.
std::string look_alike_error(const Token& token) {
    const std::string message = describe_look_alike(first_character(token.text).code);
    return "GCC error " + string_literal(message);
}

/// Visual C++ allows `void main()`, and nvcc a `main()` with no type. `tokens` starts at the name.
void rewrite_main(const Token& before, Tokens tokens, Edits& edits) {
    const std::size_t body = step_over(tokens, 1);
    if (!is_at(tokens, body, {"{"})) return;
    if (before.is_any({"", ";", "}"})) edits.insert_before(tokens.front(), "int ");
    if (before != "void") return;
    edits.replace(before.text, "int");
    const std::size_t end = partner(tokens, body).value_or(body);
    for (std::size_t i = body; i < end; ++i) {
        if (tokens[i] == "return" && tokens[i + 1] == ";") edits.insert_after(tokens[i], " 0");
    }
}

/// `tokens` starts at `__launch_bounds__` or its like. Its arguments may depend on a template's, so
/// only the compiler can work them out: `function` makes them the size of an array in the kernel.
void rewrite_qualifier(Tokens tokens, const char* array, const char* function, Edits& edits) {
    const std::size_t close = is_at(tokens, 1, {"("}) ? partner(tokens, 1).value_or(0) : 0;
    if (close == 0) return;
    const auto ends_head = [](const Token& token) { return token.is_any({"{", ";"}); };
    const auto body = std::find_if(tokens.begin(), tokens.end(), ends_head);
    if (body == tokens.end() || *body == ";") return;
    edits.insert_after(
        *body, sformat(" __attribute__((used)) static char {}[::clinic_sim::{}({})];", array,
                       function, spell(tokens.subspan(2, close - 2))));
}

/// The rewrites that need to see no more than a token's neighbours.
void rewrite_words(Tokens tokens, Edits& edits) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const Token before = i > 0 ? tokens[i - 1] : Token{};
        const Token after = i + 1 < tokens.size() ? tokens[i + 1] : Token{};
        if (token.kind == TokenKind::look_alike) {
            edits.replace(token.text,
                          sformat(" _Pragma({}) ", string_literal(look_alike_error(token))));
        } else if (token == "__noinline__" && !before.is_any({"(", ",", "::"})) {
            // It cannot be a macro, since the standard library uses the word in attributes.
            edits.replace(token.text, "__attribute__((noinline))");
        } else if (token == "main" && after == "(") {
            rewrite_main(before, tokens.subspan(i), edits);
        } else if (token == "__launch_bounds__") {
            rewrite_qualifier(tokens.subspan(i), "clinic_launch_bound", "first_of", edits);
        } else if (token == "__cluster_dims__") {
            rewrite_qualifier(tokens.subspan(i), "clinic_cluster_dims", "packed_sizes", edits);
        } else if (i >= 2 && tokens[i - 2] == "system" && before == "(" &&
                   token.is_any({"\"pause\"", "\"PAUSE\"", "\"Pause\"", "\"cls\""})) {
            edits.replace(token.text, "\"\"");
        }
    }
}

void rewrite_code(Tokens tokens, bool in_macro, const ChevronMacros& macros, Edits& edits) {
    rewrite_launches(tokens, in_macro, macros, edits);
    rewrite_dynamic_shared(tokens, in_macro, edits);
    rewrite_words(tokens, edits);
}

}  // namespace

void Rewriter::define(std::string_view definition) {
    const std::size_t equals = definition.find('=');
    if (equals != std::string_view::npos)
        note_header_macro(definition.substr(0, equals), definition.substr(equals + 1));
}

std::string Rewriter::rewrite(std::string_view source, const IncludeResolver& resolve) {
    const std::string text = clean_characters(source);
    const TokenizedText tokens = tokenize(text);
    Edits edits(text);
    for (const std::vector<Token>& directive : tokens.directives) {
        if (directive.size() < 2) continue;
        if (directive.front() == "include") rewrite_include(directive, resolve, edits);
        if (directive.front() == "define") rewrite_define(directive, edits);
    }
    assembly_.rewrite(tokens, edits);
    loops_.rewrite_code(tokens.code, edits);
    rewrite_code(tokens.code, false, chevron_macros_, edits);
    return edits.apply();
}

void Rewriter::rewrite_include(Tokens directive, const IncludeResolver& resolve, Edits& edits) {
    const Token& name = directive[1];
    if (name.kind == TokenKind::look_alike) {
        edits.replace(directive.front().text, sformat("pragma {} ", look_alike_error(name)));
        edits.erase(directive.subspan(1));
        return;
    }
    const auto macro = header_macros_.find(name.text);
    const std::optional<Include> include =
        parse_header_name(macro == header_macros_.end() ? name.text : macro->second);
    if (!include) return;
    if (const std::optional<std::string> file = resolve(*include))
        edits.replace(name.text, " " + *file);
}

void Rewriter::rewrite_define(Tokens directive, Edits& edits) {
    const std::string_view name = directive[1].text;
    const Tokens body = macro_body(directive);
    if (body.size() + 2 == directive.size()) note_header_macro(name, spell(body));
    if (rewrite_chevron_macro(body, edits)) {
        chevron_macros_.emplace(name);
    } else {
        loops_.rewrite_macro(name, body, edits);
        rewrite_code(body, true, chevron_macros_, edits);
    }
}

void Rewriter::note_header_macro(std::string_view name, std::string_view value) {
    const auto entry = header_macros_.emplace(name, value).first;
    if (entry->second != value) entry->second.clear();
}

}  // namespace clinic::sim
