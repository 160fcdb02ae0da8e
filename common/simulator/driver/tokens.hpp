/// @file
/// Splits C++ source into tokens, and edits it without moving any line.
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

/// A piece of the text that was split.
struct Token {
    TokenKind kind = TokenKind::punctuation;  ///< What it is.
    std::string_view text;                    ///< A view of the text, so it has a position too.

    /// Whether it is spelled so.
    bool operator==(std::string_view spelling) const { return text == spelling; }
    /// Whether it is spelled as one of these.
    [[nodiscard]] bool is_any(std::initializer_list<std::string_view> spellings) const;
};

/// Tokens that follow each other.
using Tokens = std::span<const Token>;

/// A file's tokens, without its comments.
struct TokenizedText {
    std::vector<Token> code;                     ///< All that is in no directive.
    std::vector<std::vector<Token>> directives;  ///< Each from the word after its `#`.
};

/// Splits UTF-8 text, which must outlive the result. Any text is accepted.
TokenizedText tokenize(std::string_view text);

/// Replaces odd spaces with plain ones, and drops invisible characters. What strings hold stays
/// the same.
std::string clean_characters(std::string_view text);

/// The index of the partner of the bracket at `index`, which may open or close: `()`, `[]`, `{}`.
std::optional<std::size_t> partner(Tokens tokens, std::size_t index);

/// What a `#define` stands for, without its name and its parameters.
Tokens macro_body(Tokens directive);

/// Tokens on one line, with one space wherever the source had anything between them.
std::string spell(Tokens tokens);

/// A string literal that holds these bytes.
std::string string_literal(std::string_view bytes);

/// Changes to a text, which are made all at once.
class Edits {
public:
    /// The text must outlive this object.
    explicit Edits(std::string_view text) : text_(text) {}

    /// Replaces a view of the text.
    void replace(std::string_view part, std::string replacement);
    /// Removes tokens, and leaves the line ends between them.
    void erase(Tokens tokens);
    /// Adds text in front of a token.
    void insert_before(const Token& token, std::string addition);
    /// Adds text behind a token.
    void insert_after(const Token& token, std::string addition);

    /// The changed text. Of two changes that overlap, the later is dropped.
    [[nodiscard]] std::string apply() const;

private:
    struct Edit {
        std::string_view part;
        std::string replacement;
    };
    std::string_view text_;
    std::vector<Edit> edits_;
};

}  // namespace clinic::sim
