#include "simulator/driver/dynamic_shared.hpp"

#include <algorithm>

#include "simulator/source/grammar.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// Starts the name of an array that is declared only to be compared with its namesakes.
constexpr std::string_view namesake_prefix = "clinic_extern_shared_";

/// Whether the brace at `at` opens a namespace or an `extern "C"` block.
bool keeps_file_scope(Tokens tokens, std::size_t at) {
    const Tokens head = declaration_around(tokens, at);
    return mentions(head, {"namespace"}) ||
           (!head.empty() && head.back().kind == TokenKind::literal);
}

/// Turns each `name[]...` into an initialised reference. Returns the names.
std::vector<std::string_view> rewrite_declarators(Tokens declaration, Edits& edits) {
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i + 2 < declaration.size(); ++i) {
        if (declaration[i + 1] != "[" || declaration[i + 2] != "]") continue;
        std::size_t last = i + 2;
        while (is_at(declaration, last + 1, {"["}))
            last = partner(declaration, last + 1).value_or(last + 1);
        std::size_t first = i;
        while (first >= 2 && declaration[first - 1] == "##") first -= 2;

        edits.insert_before(declaration[first], "(&");
        edits.insert_after(declaration[i], ")");
        edits.insert_after(declaration[last], sformat(" = ::clinic_sim::DynamicShared{{{}}}",
                                                      string_literal(declaration[i].text)));
        names.push_back(declaration[i].text);
    }
    return names;
}

/// All arrays of one name in a namespace are one, so they must have one type. A reference hides
/// that from the compiler, and a true `extern` declaration beside it shows it again.
void declare_namesake(std::string_view name, Tokens declaration, Edits& edits) {
    edits.insert_after(declaration.back(),
                       sformat("; extern ::clinic_sim::SharedElement<decltype({1})> {0}{1}[]",
                               namesake_prefix, name));
}

/// The symbol table gives only an array's size. So beside one of several dimensions, this declares
/// an array as long as a step in each of them, for subscripts_of() to find.
void declare_steps(Tokens declaration, Edits& edits) {
    std::string steps;
    for (std::size_t i = 0; i < declaration.size(); ++i) {
        const Token& name = declaration[i];
        if (name.is_any({"<", "=", "extern"})) return;
        if (name == "(") i = partner(declaration, i).value_or(declaration.size());
        int dimensions = 0;
        for (; is_at(declaration, i + 1, {"["}); ++dimensions)
            i = partner(declaration, i + 1).value_or(declaration.size());
        if (name.kind != TokenKind::word || dimensions < 2) continue;
        std::string element(name.text);
        for (int dimension = 0; dimension < dimensions; ++dimension) {
            element += "[0]";
            steps +=
                sformat("; static const char clinic_step{}_{}[sizeof {}] __attribute__((used)){{}}",
                        dimension, name.text, element);
        }
    }
    if (!steps.empty()) edits.insert_after(declaration.back(), steps);
}

void rewrite_declaration(Tokens declaration, bool file_scope, bool compare, Edits& edits) {
    const auto keyword = std::find(declaration.begin(), declaration.end(), "extern");
    const bool external = keyword != declaration.end();
    // Given a size, nvcc takes even an `extern` declaration for an ordinary shared array.
    const auto names =
        external ? rewrite_declarators(declaration, edits) : std::vector<std::string_view>();
    const bool dynamic = !names.empty();
    for (const std::string_view name : names) {
        if (compare) declare_namesake(name, declaration, edits);
    }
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
    // In a macro the name may be a parameter, and namesakes cannot differ in their linkage.
    const bool compare = !in_macro && !mentions(tokens, {"\"C\""});
    int depth = in_macro ? 1 : 0;  // Of the braces inside a function or a class.
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] == "{" && (depth > 0 || !keeps_file_scope(tokens, i))) ++depth;
        if (tokens[i] == "}" && depth > 0) --depth;
        if (tokens[i] != "__shared__") continue;
        const Tokens declaration = declaration_around(tokens, i);
        rewrite_declaration(declaration, depth == 0, compare, edits);
        const auto end = static_cast<std::size_t>(&declaration.back() - tokens.data()) + 1;
        if (!in_macro && depth > 0 && is_at(tokens, end, {";"})) declare_steps(declaration, edits);
    }
}

std::string explain_dynamic_shared(std::string_view message) {
    const std::size_t at = message.find(namesake_prefix);
    if (at == std::string_view::npos) return std::string(message);
    const std::string_view rest = message.substr(at + namesake_prefix.size());
    return sformat(
        "the extern __shared__ array {} has two types, and nvcc allows one for a name: declare it "
        "as char, and cast its address",
        rest.substr(0, rest.find_first_of(" '[")));
}

}  // namespace clinic::sim
