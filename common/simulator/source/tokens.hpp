/// @file
/// Splits C++ source into tokens, and finds its way among them: for the driver before a
/// learner's source is compiled, and for the checks while it runs.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clinic::sim {

/// What a token is.
enum class TokenKind {
    word,         ///< An identifier or a keyword.
    number,       ///< With its separators and suffix.
    literal,      ///< A string or a character, or the `<name>` of an include.
    punctuation,  ///< One character, or `::`, `->` or `##`.
    look_alike,   ///< A character such as a curly quote.
};

/// Some words or marks to look for.
using Spellings = std::initializer_list<std::string_view>;

/// A piece of the text that was split.
struct Token {
    TokenKind kind = TokenKind::punctuation;  ///< What it is.
    std::string_view text;                    ///< A view of the text, so it has a position too.

    /// Whether it is spelled so.
    bool operator==(std::string_view spelling) const { return text == spelling; }
    /// Whether it is spelled as one of these.
    [[nodiscard]] bool is_any(Spellings spellings) const;
};

/// Tokens that follow each other.
using Tokens = std::span<const Token>;

/// A file's tokens, without its comments.
struct TokenizedText {
    std::vector<Token> code;                     ///< All that is in no directive.
    std::vector<std::vector<Token>> directives;  ///< Each from the word after its `#`.
    /// The odd spaces and the invisible characters that stand outside literals and comments.
    std::vector<std::string_view> odd_blanks;
};

/// Splits UTF-8 text, which must outlive the result. Any text is accepted.
TokenizedText tokenize(std::string_view text);

/// The tokens of its code and of its directives together, in the order of the text.
std::vector<Token> every_token(std::string_view text);

/// Those tokens that start in a part of their text, such as a line.
Tokens tokens_within(Tokens tokens, std::string_view part);

/// Whether some tokens have one of these spellings.
bool mentions(Tokens tokens, Spellings spellings);

/// Whether there is a token at this index, with one of these spellings.
bool is_at(Tokens tokens, std::size_t at, Spellings spellings);

/// The index of the partner of the bracket at `index`, which may open or close: `()`, `[]`, `{}`.
std::optional<std::size_t> partner(Tokens tokens, std::size_t index);

/// The index after a token or, if it opens a bracket, after its partner. At most the end.
std::size_t step_over(Tokens tokens, std::size_t at);

/// The first such token from `at` on that is in no brackets which open there, or else the end.
std::size_t find_outer(Tokens tokens, std::size_t at, Spellings spellings);

/// The index after the `>` that closes the `<` at `open`. If the statement has none, `open`.
std::size_t past_angles(Tokens tokens, std::size_t open);

/// What a `#define` stands for, without its name and its parameters.
Tokens macro_body(Tokens directive);

/// Tokens on one line, with one space wherever the source had anything between them.
std::string spell(Tokens tokens);

/// A string literal that holds these bytes.
std::string string_literal(std::string_view bytes);

}  // namespace clinic::sim
