#include "simulator/driver/cuts.hpp"

#include "simulator/source/grammar.hpp"

namespace clinic::sim {
namespace {

/// Walks down from a file's declarations to the statement that holds one token.
class CutFinder {
public:
    CutFinder(Tokens code, std::size_t culprit) : code_(code), culprit_(culprit) {}

    /// Searches the declarations of a file, a namespace or a class.
    [[nodiscard]] std::optional<Cut> among_declarations(std::size_t at, std::size_t end) const {
        while (at < end) {
            if (is(at, {"public", "protected", "private"}) && is(at + 1, {":"})) at += 2;
            const Declaration declaration = declaration_at(at, end);
            if (culprit_ < declaration.end) return within(declaration);
            at = declaration.end;
        }
        return std::nullopt;
    }

private:
    enum class Body { none, function, scope, values };

    struct Declaration {
        std::size_t begin = 0;
        std::size_t open = 0;  // The brace that starts its body, or else its end.
        std::size_t end = 0;
        Body body = Body::none;
        bool has_initializers = false;  // It is a constructor that has a list of them.
    };

    [[nodiscard]] bool is(std::size_t at, Spellings spellings) const {
        return is_at(code_, at, spellings);
    }

    [[nodiscard]] std::size_t next(std::size_t at) const { return step_over(code_, at); }

    /// Just past the next such token that is in no brackets, unless the block ends first.
    [[nodiscard]] std::size_t past(std::size_t at, std::string_view spelling) const {
        at = find_outer(code_, at, {spelling, "}"});
        return is(at, {spelling}) ? at + 1 : at;
    }

    [[nodiscard]] Declaration declaration_at(std::size_t begin, std::size_t end) const {
        Declaration found{begin};
        bool has_parameters = false;
        bool has_values = false;
        std::size_t at = is(begin, {"template"}) ? past_angles(code_, begin + 1) : begin;
        for (; at < end && !is(at, {";"}); at = next(at)) {
            if (is(at, {"operator"}))
                at += is(at + 2, {"="}) ? 2 : 1;
            else if (is(at, {"=", "enum"}) && !has_parameters)
                has_values = true;
            if (is(at, {"("}) && at > begin &&
                !is(at - 1, {"__align__", "alignas", "__attribute__"}))
                has_parameters = true;
            found.has_initializers |= has_parameters && !has_values && is(at, {":"});
            // Braces after a member's name hold its initial value.
            if (is(at, {"{"}) && (!found.has_initializers || is(at - 1, {")", "}"}))) break;
        }
        found.open = at;
        found.end = next(at);
        if (!is(at, {"{"})) return found;
        found.body = has_values ? Body::values : has_parameters ? Body::function : Body::scope;
        const bool ends_at_brace = found.body == Body::function || is(begin, {"namespace"}) ||
                                   (at > 0 && code_[at - 1].kind == TokenKind::literal);
        if (!ends_at_brace) found.end = past(found.end, ";");
        return found;
    }

    [[nodiscard]] std::optional<Cut> within(const Declaration& declaration) const {
        const auto [begin, open, end, body, has_initializers] = declaration;
        if (open < culprit_ && culprit_ + 1 < next(open)) {
            if (body == Body::function) return in_block(open);
            if (body == Body::scope && has_statements(open))
                return among_declarations(open + 1, next(open) - 1);
        }
        // The compiler would supply another constructor, and the program would run on with that.
        if (has_initializers && is(past(begin, ":") - 3, {"("})) return std::nullopt;
        Cut cut{begin, end, false, outer_names(begin, end)};
        if (body == Body::values) {
            for (const std::string_view name : outer_names(open + 1, next(open) - 1))
                cut.lost_names.push_back(name);
        }
        return cut;
    }

    /// Tells the braces of a namespace or a class from those around a variable's initial values.
    [[nodiscard]] bool has_statements(std::size_t open) const {
        return mentions(code_.subspan(open, next(open) - open), {";"});
    }

    /// The words that are in no brackets. Whatever these tokens declare is among them.
    [[nodiscard]] std::vector<std::string_view> outer_names(std::size_t at, std::size_t end) const {
        std::vector<std::string_view> names;
        for (; at < end; at = next(at)) {
            if (code_[at].kind == TokenKind::word) names.push_back(code_[at].text);
        }
        return names;
    }

    /// A cut in a statement that this one governs. Nothing if all of this one must go.
    [[nodiscard]] std::optional<Cut> below(std::size_t at) const {
        if (is(at, {"{"})) return in_block(at);
        const std::optional<std::size_t> body = governed_by(code_, at);
        if (!body || culprit_ < *body) return std::nullopt;
        const std::size_t end = end_of_statement(code_, *body);
        if (culprit_ >= end) return below(end);
        if (std::optional<Cut> deeper = below(*body)) return deeper;
        // A `case` that cannot be compiled takes its whole `switch` with it.
        return is(at, {"switch"}) || is(*body, {"{"}) ? std::nullopt
                                                      : std::optional(Cut{*body, end, true});
    }

    [[nodiscard]] std::optional<Cut> in_block(std::size_t open) const {
        const std::size_t close = next(open) - 1;
        std::size_t begin = open + 1;
        while (begin < close && end_of_statement(code_, begin) <= culprit_)
            begin = end_of_statement(code_, begin);
        if (begin >= close || culprit_ < begin || is_label(code_, begin)) return std::nullopt;
        if (std::optional<Cut> deeper = below(begin)) return deeper;

        // What follows may use its variables, and cannot be reached unless it has a label.
        std::size_t end = begin;
        while (end < close && !is_label(code_, end)) end = end_of_statement(code_, end);
        if (end >= close) return Cut{begin, close, true};
        return Cut{begin, end, true, outer_names(begin, end)};
    }

    Tokens code_;
    std::size_t culprit_;
};

}  // namespace

std::optional<Cut> cut_around(Tokens code, std::size_t culprit) {
    return CutFinder(code, culprit).among_declarations(0, code.size());
}

}  // namespace clinic::sim
