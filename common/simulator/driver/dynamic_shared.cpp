#include "simulator/driver/dynamic_shared.hpp"

#include <algorithm>

#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// The declaration around the token at `at`, without its semicolon.
Tokens declaration_around(Tokens tokens, std::size_t at) {
    std::size_t first = at;
    while (first > 0 && !tokens[first - 1].is_any({";", "{", "}", ":"})) --first;
    std::size_t end = at;
    while (end < tokens.size() && !tokens[end].is_any({";", "{", "}"})) ++end;
    return tokens.subspan(first, end - first);
}

/// Whether the brace at `at` opens a namespace or an `extern "C"` block.
bool keeps_file_scope(Tokens tokens, std::size_t at) {
    const Tokens head = declaration_around(tokens, at);
    return std::find(head.begin(), head.end(), "namespace") != head.end() ||
           (!head.empty() && head.back().kind == TokenKind::literal);
}

/// Turns each `name[]...` into an initialised reference. Returns whether there was one.
bool rewrite_declarators(Tokens declaration, Edits& edits) {
    bool found = false;
    for (std::size_t i = 0; i + 2 < declaration.size(); ++i) {
        if (declaration[i + 1] != "[" || declaration[i + 2] != "]") continue;
        std::size_t last = i + 2;
        while (last + 1 < declaration.size() && declaration[last + 1] == "[")
            last = partner(declaration, last + 1).value_or(last + 1);
        std::size_t first = i;
        while (first >= 2 && declaration[first - 1] == "##") first -= 2;

        edits.insert_before(declaration[first], "(&");
        edits.insert_after(declaration[i], ")");
        edits.insert_after(declaration[last], sformat(" = ::clinic::sim::DynamicShared{{{}}}",
                                                      string_literal(declaration[i].text)));
        found = true;
    }
    return found;
}

void rewrite_declaration(Tokens declaration, bool file_scope, Edits& edits) {
    const auto keyword = std::find(declaration.begin(), declaration.end(), "extern");
    const bool external = keyword != declaration.end();
    // Given a size, nvcc takes even an `extern` declaration for an ordinary shared array.
    const bool dynamic = external && rewrite_declarators(declaration, edits);
    if (external) edits.replace(keyword->text, dynamic && file_scope ? "static" : "");
    for (std::size_t i = 0; i + 1 < declaration.size(); ++i) {
        const Token& token = declaration[i];
        // The simulator aligns all shared memory. A reference cannot have the array's alignment,
        // and `alignas` cannot follow what the macro `__shared__` stands for.
        if (token == "alignas" || (dynamic && token.is_any({"__align__", "__attribute__"}))) {
            if (declaration[i + 1] != "(") continue;
            edits.erase(declaration.subspan(i, partner(declaration, i + 1).value_or(i) - i + 1));
        } else if (dynamic && token.is_any({"__shared__", "__device__"})) {
            edits.erase(declaration.subspan(i, 1));
        }
    }
}

}  // namespace

void rewrite_dynamic_shared(Tokens tokens, bool in_macro, Edits& edits) {
    int depth = in_macro ? 1 : 0;  // Of the braces inside a function or a class.
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] == "{" && (depth > 0 || !keeps_file_scope(tokens, i))) ++depth;
        if (tokens[i] == "}" && depth > 0) --depth;
        if (tokens[i] == "__shared__")
            rewrite_declaration(declaration_around(tokens, i), depth == 0, edits);
    }
}

}  // namespace clinic::sim
