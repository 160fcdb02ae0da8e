#include "simulator/driver/loops.hpp"

#include <algorithm>
#include <utility>

#include "protocol/simulation.hpp"
#include "simulator/source/grammar.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::sim {
namespace {

constexpr std::string_view optimized_marker = "CLINIC_OPTIMIZED";

/// A product on the host is this deep.
constexpr int deep_nest = 3;

/// The parts of a `for` or a `while`.
struct Loop {
    Tokens condition;
    Tokens step;
    Tokens body;
};

/// The loop that starts at a token, if one does. A loop over a range has no condition.
std::optional<Loop> loop_at(Tokens tokens, std::size_t at) {
    if (!tokens[at].is_any({"for", "while"}) || !is_at(tokens, at + 1, {"("})) return std::nullopt;
    const std::size_t body = step_over(tokens, at + 1);
    if (body == tokens.size() || tokens[body] == ";") return std::nullopt;
    Loop loop{tokens.subspan(at + 2, body - at - 3),
              {},
              tokens.subspan(body, end_of_statement(tokens, body) - body)};
    if (tokens[at] == "while") return loop;
    const Tokens head = std::exchange(loop.condition, {});
    const std::size_t first = find_outer(head, 0, {";"}) + 1;
    const std::size_t second = find_outer(head, first, {";"});
    if (second < head.size()) {
        loop.condition = head.subspan(first, second - first);
        loop.step = head.subspan(second + 1);
    }
    return loop;
}

int depth_of_loops(Tokens tokens) {
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::optional<Loop> loop = loop_at(tokens, i);
        if (!loop) continue;
        depth = std::max(depth, 1 + depth_of_loops(loop->body));
        i = &loop->body.back() - tokens.data();
    }
    return depth;
}

/// Such a condition may declare a variable, and so cannot stand in parentheses.
bool assigns(Tokens condition) {
    for (std::size_t i = 1; i + 1 < condition.size(); ++i) {
        if (condition[i] == "=" && condition[i + 1] != "=" &&
            !condition[i - 1].is_any({"<", ">", "!", "="}))
            return true;
    }
    return false;
}

/// The `n` of a loop that goes on while `i < n` and steps `i`, if it is safe to work out twice.
Tokens bound_of(const Loop& loop) {
    const Tokens test = loop.condition;
    if (test.size() < 3 || test[0].kind != TokenKind::word || test[1] != "<" ||
        !mentions(loop.step, {test[0].text}))
        return {};
    const Tokens bound = test.subspan(test[2] == "=" ? 3 : 2);
    for (std::size_t i = 1; i < bound.size(); ++i) {
        const bool calls =
            bound[i] == "(" && bound[i - 1].kind == TokenKind::word &&
            !matches_any(bound[i - 1].text, "min max *[Cc]eil* *CEIL* cdiv *[Dd]iv*[Uu]p") &&
            (i < 2 || !bound[i - 2].is_any({".", "->"}));
        if (calls || (bound[i].is_any({"+", "-"}) && bound[i] == bound[i - 1].text)) return {};
    }
    // What stands in parentheses, or shifts, binds more tightly than the comparison.
    for (std::size_t i = 0; i < bound.size(); i = bound[i] == "(" ? step_over(bound, i) : i + 1) {
        if (bound[i].is_any({"<", ">"}) && is_at(bound, i + 1, {bound[i].text})) {
            ++i;
        } else if (bound[i].is_any({"&", "|", "^", "?", ",", "<", ">"})) {
            return {};
        }
    }
    return mentions(bound, {"="}) ? Tokens{} : bound;
}

/// Whether a round may be long: it has a loop, a call or a launch.
bool has_long_rounds(const Loop& loop) {
    const Tokens body = loop.body;
    const int depth = 1 + depth_of_loops(body);
    // A search ends long before its bound. A comparison with a whole product does not.
    if (mentions(body, {"break", "return", "goto"})) return depth >= deep_nest;
    for (std::size_t i = 0; i + 1 < body.size(); ++i) {
        const bool starts = i == 0 || body[i - 1].is_any({"{", ";"});
        const bool names = body[i].kind == TokenKind::word && body[i] != "if";
        if (((names || body[i].is_any({"]", ")"})) && body[i + 1] == "(") ||
            (names && starts && body[i + 1] == "<"))
            return true;
    }
    return depth > 1;
}

/// Optimised, a function that lacks its `return` would run on into the next.
bool returns_at_end(Tokens head, Tokens body) {
    const auto name = std::find(head.begin(), head.end(), "(") - 1;
    if (*name == "main" || (name != head.begin() && name[-1] == "void")) return true;
    if (name - head.begin() >= 3 && name[-1] == "::" && name[-3] == "void") return true;
    std::size_t last = 1;
    for (std::size_t at = 1; at + 1 < body.size(); at = end_of_statement(body, at)) last = at;
    return body[last] == "return";
}

/// Where an attribute can go in a function's head: after any label, `template` and `extern "C"`.
const Token* start_of_declaration(Tokens head) {
    std::size_t at = 0;
    while (at + 2 < head.size()) {
        if (head[at + 1] == ":" || head[at + 1].kind == TokenKind::literal) {
            at += 2;
        } else if (head[at] == "template") {
            at = past_angles(head, at + 1);
        } else {
            return head[at].kind == TokenKind::word && head[at + 1] != "(" ? &head[at] : nullptr;
        }
    }
    return nullptr;
}

/// Pads an addition, of which `already` columns are elsewhere.
std::string padded(std::string text, std::size_t already = 0) {
    return text.append(added_columns - (text.size() + already) % added_columns, ' ');
}

}  // namespace

bool LoopRewriter::is_device_code(Tokens tokens) const {
    return std::any_of(tokens.begin(), tokens.end(),
                       [&](const Token& token) { return device_words_.contains(token.text); });
}

void LoopRewriter::rewrite_macro(std::string_view name, Tokens body, Edits& edits) {
    if (is_device_code(body)) device_words_.emplace(name);
    rewrite_device_loops(body, edits);
}

void LoopRewriter::rewrite_code(Tokens tokens, Edits& edits) {
    std::size_t start = 0;
    for (std::size_t i = 0; i < tokens.size();) {
        const Tokens head = tokens.subspan(start, i - start);
        if (tokens[i] == "{" && mentions(head, {")"}) && head.front() != "(" &&
            !head.front().is_any({"namespace", "struct", "class"})) {
            const Tokens body = tokens.subspan(i, step_over(tokens, i) - i);
            if (is_device_code(head) || is_device_code(body)) {
                rewrite_device_loops(body, edits);
            } else if (mentions(head, {"("}) && body.size() > 2) {
                rewrite_host_function(head, body, edits);
            }
            start = i += body.size();
        } else if (tokens[i++].is_any({";", "{", "}"})) {
            start = i;
        }
    }
}

void LoopRewriter::rewrite_device_loops(Tokens tokens, Edits& edits) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::optional<Loop> loop = loop_at(tokens, i);
        if (!loop || loop->condition.empty() || assigns(loop->condition)) continue;
        edits.insert_before(loop->condition.front(), "(");
        edits.insert_after(loop->condition.back(),
                           padded(sformat(") CLINIC_ROUND({})", loops_++), 1));
    }
}

void LoopRewriter::rewrite_host_function(Tokens head, Tokens body, Edits& edits) {
    for (std::size_t i = 0; i < body.size(); ++i) {
        const std::optional<Loop> loop = loop_at(body, i);
        const Tokens bound = loop ? bound_of(*loop) : Tokens{};
        if (bound.empty() || !has_long_rounds(*loop)) continue;
        edits.insert_before(loop->condition.front(),
                            padded(sformat("CLINIC_PACE({}, {}, ({})), ", loops_++,
                                           loop->condition.front().text, spell(bound))));
    }
    // An accessor such as `at(row, col)` is inlined only if it is optimised too.
    const bool accessor = body[1] == "return" && mentions(body, {"["});
    const Token* declaration = start_of_declaration(head);
    if ((accessor || depth_of_loops(body) >= deep_nest) && declaration != nullptr &&
        returns_at_end(head, body))
        edits.insert_before(*declaration, padded(std::string(optimized_marker)));
}

bool has_optimized_function(std::string_view code) {
    return code.find(optimized_marker) != std::string_view::npos;
}

}  // namespace clinic::sim
