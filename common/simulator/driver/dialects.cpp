#include "simulator/driver/dialects.hpp"

#include "support/pattern.hpp"

namespace clinic::sim {
namespace {

bool names_wide_vector(const Token& token) {
    return token.kind == TokenKind::word &&
           (token.text.ends_with('2') || token.text.ends_with('4') ||
            token.text.ends_with("Complex")) &&
           matches_any(token.text, "float? double? *int? *char? *short? *long? cu*Complex");
}

/// Whether a type's alignment starts here: before its name, after its body, or on its first member.
bool aligns_type(Tokens tokens, std::size_t at) {
    const bool aligns =
        tokens[at].is_any({"__align__", "alignas"}) ||
        (tokens[at] == "__attribute__" && is_at(tokens, at + 3, {"aligned", "__aligned__"}));
    if (!aligns || at == 0) return false;
    if (tokens[at - 1].is_any({"struct", "class", "union"})) return true;
    if (tokens[at - 1] == "}") return tokens[at] != "alignas";
    return at >= 3 && tokens[at - 1] == "{" &&
           tokens[at - 3].is_any({"struct", "typedef", "union"});
}

}  // namespace

std::vector<Dialect> dialects_for(const Sources& sources) {
    bool has_vectors = false;
    bool aligned = false;
    for (const SourceFile& file : sources.files()) {
        const std::vector<Token> tokens = every_token(file.text);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            has_vectors = has_vectors || names_wide_vector(tokens[i]);
            aligned = aligned || aligns_type(tokens, i);
        }
    }
    if (!has_vectors) return {{17, false, aligned}, {20, false, aligned}};
    return {{17, false, aligned}, {17, true, aligned}, {20, false, aligned}, {20, true, aligned}};
}

}  // namespace clinic::sim
