#include <algorithm>

#include "simulator/source/characters.hpp"
#include "simulator/source/tokens.hpp"
#include "support/text.hpp"

namespace clinic::sim {
namespace {

bool is_digit(char32_t code) {
    return code >= '0' && code <= '9';
}

bool is_word_character(char32_t code) {
    if (code >= 0x80)
        return !is_odd_space(code) && !is_invisible(code) && describe_look_alike(code).empty();
    return is_digit(code) || (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') ||
           code == '_' || code == '$';
}

/// One pass over a text, which yields its tokens.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {
        while (at_ < text_.size()) {
            if (!skip_blank() && !skip_comment()) read_token();
        }
    }

    TokenizedText& tokens() { return tokens_; }

private:
    [[nodiscard]] bool sees(std::string_view start) const {
        return text_.substr(at_).starts_with(start);
    }

    [[nodiscard]] Character peek() const { return first_character(text_.substr(at_)); }

    /// Compilers allow blanks between the backslash and the end of the line.
    bool skip_splice() {
        if (!sees("\\")) return false;
        const std::size_t end = text_.find_first_not_of(" \t\r", at_ + 1);
        if (end == std::string_view::npos || text_[end] != '\n') return false;
        at_ = end + 1;
        return true;
    }

    bool skip_blank() {
        if (skip_splice()) return true;
        const Character next = peek();
        if (next.code == '\n') {
            in_directive_ = false;
            at_line_start_ = true;
        } else if (is_odd_space(next.code) || is_invisible(next.code)) {
            tokens_.odd_blanks.push_back(text_.substr(at_, next.size));
        } else if (next.code > ' ') {
            return false;
        }
        at_ += next.size;
        return true;
    }

    bool skip_comment() {
        if (sees("/*")) {
            const std::size_t end = text_.find("*/", at_ + 2);
            at_ = end == std::string_view::npos ? text_.size() : end + 2;
            return true;
        }
        if (!sees("//")) return false;
        while (at_ < text_.size() && !sees("\n")) {
            if (!skip_splice()) ++at_;
        }
        return true;
    }

    /// An unclosed quote ends with its line: text under `#if 0` is full of apostrophes.
    void skip_quoted(char closer) {
        ++at_;
        while (at_ < text_.size() && text_[at_] != closer && !sees("\n")) {
            if (skip_splice()) continue;
            if (sees("\\")) ++at_;
            at_ += peek().size;
        }
        if (at_ < text_.size() && text_[at_] == closer) ++at_;
    }

    void skip_raw_string() {
        const std::size_t open = text_.find('(', at_);
        if (open == std::string_view::npos) return skip_quoted('"');
        const std::string closer = ")" + std::string(text_.substr(at_ + 1, open - at_ - 1)) + '"';
        const std::size_t close = text_.find(closer, open);
        at_ = close == std::string_view::npos ? text_.size() : close + closer.size();
    }

    void skip_number() {
        while (is_word_character(peek().code) || sees(".") || sees("'")) at_ += peek().size;
    }

    TokenKind skip_word() {
        const std::size_t start = at_;
        while (is_word_character(peek().code)) at_ += peek().size;
        const Token word{TokenKind::word, text_.substr(start, at_ - start)};
        if (!sees("\"") || !word.is_any({"R", "LR", "uR", "UR", "u8R"})) return TokenKind::word;
        skip_raw_string();
        return TokenKind::literal;
    }

    [[nodiscard]] bool expects_header_name() const {
        return in_directive_ && tokens_.directives.back().size() == 1 &&
               tokens_.directives.back().front() == "include";
    }

    TokenKind skip_token() {
        const Character next = peek();
        if (sees("\"") || sees("'") || (sees("<") && expects_header_name())) {
            skip_quoted(sees("<") ? '>' : text_[at_]);
            return TokenKind::literal;
        }
        if (is_digit(next.code)) {
            skip_number();
            return TokenKind::number;
        }
        if (is_word_character(next.code)) return skip_word();
        at_ += sees("::") || sees("->") || sees("##") ? 2 : next.size;
        return next.code < 0x80 ? TokenKind::punctuation : TokenKind::look_alike;
    }

    void read_token() {
        const std::size_t start = at_;
        const TokenKind kind = skip_token();
        const Token token{kind, text_.substr(start, at_ - start)};
        if (at_line_start_ && token == "#") {
            in_directive_ = true;
            tokens_.directives.emplace_back();
        } else {
            (in_directive_ ? tokens_.directives.back() : tokens_.code).push_back(token);
        }
        at_line_start_ = false;
    }

    std::string_view text_;
    TokenizedText tokens_;
    std::size_t at_ = 0;
    bool at_line_start_ = true;
    bool in_directive_ = false;
};

}  // namespace

TokenizedText tokenize(std::string_view text) {
    return std::move(Lexer(text).tokens());
}

std::vector<Token> every_token(std::string_view text) {
    TokenizedText parts = tokenize(text);
    std::vector<Token> all = std::move(parts.code);
    for (const Tokens directive : parts.directives)
        all.insert(all.end(), directive.begin(), directive.end());
    std::ranges::sort(all, {}, [](const Token& token) { return token.text.data(); });
    return all;
}

}  // namespace clinic::sim
