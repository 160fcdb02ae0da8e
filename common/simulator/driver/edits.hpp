/// @file
/// Edits source text without moving any line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simulator/source/tokens.hpp"

namespace clinic::sim {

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
