#include "entries/expression.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic {
namespace {

/// As in C, a division of two whole numbers drops its remainder.
struct Quantity {
    double value = 0;
    bool whole = true;
};

class Calculator {
public:
    Calculator(const std::string& text, const sim::Constants& names, int depth)
        : text_(text), tokens_(sim::tokenize(text).code), names_(names), depth_(depth) {}

    std::vector<Quantity> all() {
        std::vector<Quantity> values = list();
        if (at_ != tokens_.size()) fail(sformat("'{}' is out of place", tokens_[at_].text));
        return values;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw BadInput(sformat("cannot work out '{}': {}", text_, cause));
    }

    bool take(std::string_view spelling) {
        if (at_ == tokens_.size() || tokens_[at_] != spelling) return false;
        ++at_;
        return true;
    }

    sim::Token next() {
        if (at_ == tokens_.size()) fail("it ends too early");
        return tokens_[at_++];
    }

    std::vector<Quantity> list() {
        std::vector<Quantity> values = {shift()};
        while (take(",")) values.push_back(shift());
        return values;
    }

    std::vector<Quantity> list_in_parentheses() {
        std::vector<Quantity> values = list();
        if (!take(")")) fail("a ) is missing");
        return values;
    }

    Quantity shift() {
        Quantity left = sum();
        while (take("<") && take("<")) left.value *= std::exp2(sum().value);
        return left;
    }

    Quantity sum() {
        Quantity left = product();
        for (bool plus = false; (plus = take("+")) || take("-");) {
            const Quantity right = product();
            left = {left.value + (plus ? right.value : -right.value), left.whole && right.whole};
        }
        return left;
    }

    Quantity product() {
        Quantity left = factor();
        for (bool times = false; (times = take("*")) || take("/");) {
            const Quantity right = factor();
            left = {times ? left.value * right.value : left.value / right.value,
                    left.whole && right.whole};
            if (left.whole) left.value = std::trunc(left.value);
        }
        return left;
    }

    Quantity factor() {
        const sim::Token token = next();
        const std::string word(token.text);
        if (token == "(") {
            const bool real = take("float") || take("double");
            if (!real && !take("int")) return only(list_in_parentheses());
            take(")");
            const double value = factor().value;
            return {real ? value : std::trunc(value), !real};
        }
        if (token.kind == sim::TokenKind::number)
            return {std::strtod(word.c_str(), nullptr), word.find('.') == std::string::npos};
        if (token.kind != sim::TokenKind::word) fail(sformat("'{}' is out of place", word));
        if (take("(")) return called(word, list_in_parentheses());
        return named(take(".") ? sformat(".{}", next().text) : word);
    }

    [[nodiscard]] Quantity only(const std::vector<Quantity>& values) const {
        if (values.size() != 1) fail("a comma is out of place");
        return values.front();
    }

    [[nodiscard]] Quantity called(const std::string& name,
                                  const std::vector<Quantity>& arguments) const {
        if (matches_any(name, "ceil ceilf")) return {std::ceil(only(arguments).value)};
        if (arguments.size() != 2 || !matches_any(name, "*[Cc]eil* *CEIL* cdiv *[Dd]iv*[Uu]p"))
            fail(sformat("the function {} is not known", name));
        return {std::ceil(arguments[0].value / arguments[1].value)};
    }

    [[nodiscard]] Quantity named(const std::string& name) const {
        constexpr int deepest = 16;
        const auto known = names_.find(name);
        if (known == names_.end() || depth_ == deepest)
            fail(sformat("{} is no size among the parameters, and no constant of the file", name));
        return only(Calculator(known->second, names_, depth_ + 1).all());
    }

    const std::string& text_;
    std::vector<sim::Token> tokens_;
    const sim::Constants& names_;
    int depth_;
    std::size_t at_ = 0;
};

/// The list in `dim3(a, b)`, `(a, b)` or `16x16`.
std::string bare_list(std::string text) {
    if (text.find_first_not_of("0123456789x") == std::string::npos)
        std::ranges::replace(text, 'x', ',');
    const std::vector<sim::Token> tokens = sim::tokenize(text).code;
    const std::size_t open = !tokens.empty() && tokens.front() == "dim3" ? 1 : 0;
    if (tokens.size() <= open || !tokens[open].is_any({"(", "{"}) ||
        sim::partner(tokens, open) != tokens.size() - 1)
        return text;
    return sim::spell(sim::Tokens(tokens).subspan(open + 1, tokens.size() - open - 2));
}

}  // namespace

std::vector<std::int64_t> evaluate(const std::string& text, const sim::Constants& names) {
    constexpr double largest = 1U << 31U;
    const std::string list = bare_list(text);
    std::vector<std::int64_t> values;
    for (const Quantity& operand : Calculator(list, names, 0).all()) {
        if (std::isnan(operand.value) || operand.value < 0 || operand.value >= largest)
            throw BadInput(sformat("'{}' comes to {}, which is no size", text, operand.value));
        values.push_back(static_cast<std::int64_t>(operand.value));
    }
    return values;
}

}  // namespace clinic
