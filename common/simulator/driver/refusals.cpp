#include "simulator/driver/refusals.hpp"

#include <algorithm>
#include <set>

#include "support/format.hpp"

namespace clinic::sim {
namespace {

bool is_launched(Tokens body, std::size_t at) {
    return at >= 2 && body[at - 2] == "CLINIC_KERNEL" && body[at + 1].is_any({")", "<"});
}

/// `float x(1)` is no call, but a declaration.
bool is_called(Tokens body, std::size_t at) {
    const Token& before = body[at - 1];
    if (before.kind == TokenKind::word && !before.is_any({"return", "else", "do"})) return false;
    const std::size_t next = body[at + 1] == "<" ? past_angles(body, at + 1) : at + 1;
    return before != ">" && is_at(body, next, {"("});
}

/// Whether a name stands where no declaration could have it. `a * n` alone could be one.
bool is_operand(Tokens body, std::size_t at) {
    const Token& before = body[at - 1];
    if (before == "[") return !body[at - 2].is_any({"auto", "&"});
    if (before == "*" && at >= 3) {
        return body[at - 2].kind == TokenKind::number || body[at - 2] == "]" ||
               body[at - 3].is_any({"[", "=", "+", "-", "."});
    }
    if (before.is_any({";", "{", "}", ")"})) return body[at + 1] == "[";
    return before.is_any({"=", "+", "-", "/", "%", "<", "return"}) ||
           (before == "(" && !body[at + 1].is_any({")", ","}));
}

/// Finds what is refused in one program.
class Examiner {
public:
    explicit Examiner(const Outline& outline) : outline_(outline) {}

    std::vector<Finding> examine(const std::vector<SourceLine>& variable_arrays) {
        std::set<const Declaration*> on_device;
        for (const Declaration& declaration : outline_.declarations()) {
            if (declaration.entity != Entity::kernel || !is_compiled(declaration)) continue;
            for (const Declaration* reached : outline_.reached_from(declaration))
                on_device.insert(reached);
        }
        for (const Declaration& declaration : outline_.declarations()) {
            const Entity entity = outline_.entity_of(declaration.name->text);
            if (declaration.entity == Entity::kernel) examine_result(declaration);
            if (entity == Entity::kernel || entity == Entity::device_function)
                examine_arrays(declaration, variable_arrays);
            examine_shared(declaration.body.empty() ? declaration.head : declaration.body);
            if (on_device.contains(&declaration)) {
                examine_names(declaration, true);
            } else if (entity == Entity::host_function && is_compiled(declaration)) {
                examine_names(declaration, false);
            }
        }
        return std::move(findings_);
    }

private:
    void refuse(const SourceLine& line, const std::string& why, std::string advice) {
        findings_.push_back(line.finding(Severity::error, "nvcc-refuses",
                                         "nvcc will not compile this: " + why, std::move(advice)));
    }

    /// A template is compiled only if something uses it.
    [[nodiscard]] bool is_compiled(const Declaration& function) const {
        if (!mentions(function.head, {"template"})) return true;
        const auto uses_it = [&](const Declaration& other) {
            return !mentions(other.head, {"template"}) &&
                   mentions(other.body, {function.name->text});
        };
        return std::ranges::any_of(outline_.declarations(), uses_it);
    }

    void examine_result(const Declaration& kernel) {
        const Token& last = kernel.name[-1] == "__global__" && kernel.name - 1 != kernel.head.data()
                                ? kernel.name[-2]
                                : kernel.name[-1];
        if (!last.is_any(
                {"int", "unsigned", "long", "short", "char", "bool", "float", "double", "*"}))
            return;
        refuse(outline_.line_of(*kernel.name),
               sformat("the kernel {} returns a value", kernel.name->text),
               "a kernel returns void: write its result through a pointer");
    }

    void examine_arrays(const Declaration& function, const std::vector<SourceLine>& lines) {
        if (function.body.empty() || lines.empty()) return;
        const SourceLine first = outline_.line_of(function.body.front());
        const SourceLine last = outline_.line_of(function.body.back());
        for (const SourceLine& line : lines) {
            if (line.file != first.file || line.number < first.number || line.number > last.number)
                continue;
            refuse(line, "in device code an array's length must be a constant",
                   "give it a fixed length, with #define or constexpr");
        }
    }

    void examine_shared(Tokens tokens) {
        bool in_shared = false;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (tokens[i].is_any({"__shared__", ";", "struct", "union"}))
                in_shared = tokens[i] == "__shared__";
            if (!in_shared) continue;
            if (tokens[i].is_any({"(", "["})) i = partner(tokens, i).value_or(i);
            if (tokens[i] == "<") i = std::max(i + 1, past_angles(tokens, i)) - 1;
            if (!tokens[i].is_any({"=", "{"})) continue;
            refuse(outline_.line_of(tokens[i]), "a __shared__ variable cannot have an initialiser",
                   "let threads assign it, and call __syncthreads() before it is read");
            in_shared = false;
        }
    }

    /// Looks at each name's first use. A later one may be of a local that hides it.
    void examine_names(const Declaration& function, bool on_device) {
        const Tokens body = function.body;
        // Parts of such a function run on the other side, or are not compiled.
        if (mentions(body, {"__device__", "__host__", "struct", "class"})) return;
        const auto if_constexpr = [](const Token& a, const Token& b) {
            return a == "if" && b == "constexpr";
        };
        if (std::adjacent_find(body.begin(), body.end(), if_constexpr) != body.end()) return;

        std::set<std::string_view> hidden;
        for (const Token& token : function.head) hidden.insert(token.text);
        for (std::size_t i = 1; i + 1 < body.size(); ++i) {
            if (body[i].is_any({"sizeof", "decltype", "__typeof__"})) {
                i = body[i + 1] == "(" ? partner(body, i + 1).value_or(i) : i + 1;
                continue;
            }
            const bool qualified =
                body[i - 1].is_any({".", "->"}) || (body[i - 1] == "::" && body[i - 2] != "std");
            if (body[i].kind != TokenKind::word || qualified || hidden.contains(body[i].text))
                continue;
            if (on_device) examine_on_device(body, i);
            if (body[i - 1] == "::") continue;
            if (!on_device) examine_on_host(body, i);
            if (!is_launched(body, i) && !is_called(body, i)) hidden.insert(body[i].text);
        }
    }

    void examine_on_host(Tokens body, std::size_t at) {
        const std::string_view name = body[at].text;
        const Entity entity = outline_.entity_of(name);
        if (entity == Entity::unsure) return;
        const SourceLine line = outline_.line_of(body[at]);
        if (is_launched(body, at)) {
            if (entity == Entity::host_function || entity == Entity::device_function) {
                refuse(line, sformat("{} is launched, but it is not a kernel", name),
                       sformat("declare {} with __global__", name));
            }
        } else if (entity == Entity::kernel && is_called(body, at)) {
            refuse(line, sformat("the kernel {} is called like a plain function", name),
                   sformat("launch it, as in {}<<<grid, block>>>(...)", name));
        } else if (entity == Entity::device_function && is_called(body, at)) {
            refuse(
                line, sformat("host code calls {}, which is a __device__ function", name),
                sformat("declare {} with __host__ __device__, so that both sides have it", name));
        }
    }

    void examine_on_device(Tokens body, std::size_t at) {
        const std::string_view name = body[at].text;
        const Entity entity = body[at - 1] == "::" ? Entity::unsure : outline_.entity_of(name);
        const bool of_library = ((body[at].is_any({"rand", "srand", "exit", "fprintf", "scanf"}) &&
                                  is_called(body, at)) ||
                                 (body[at].is_any({"cout", "cerr"}) && body[at + 1] == "<")) &&
                                !outline_.learner_declares(name);
        if (of_library) {
            refuse(outline_.line_of(body[at]),
                   sformat("device code uses {}, which only the host has", name),
                   "do this in host code; a kernel can print with printf");
        } else if (entity == Entity::host_function && is_called(body, at)) {
            refuse(
                outline_.line_of(body[at]),
                sformat("device code calls {}, which is a host function", name),
                sformat("declare {} with __host__ __device__, so that both sides have it", name));
        } else if (entity == Entity::host_variable && is_operand(body, at)) {
            refuse(
                outline_.line_of(body[at]),
                sformat("device code uses {}, which is a variable of the host's", name),
                "pass it to the kernel as an argument, or make it const if it is a fixed number");
        }
    }

    const Outline& outline_;
    std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> refused_code(const Outline& outline,
                                  const std::vector<SourceLine>& variable_arrays) {
    return Examiner(outline).examine(variable_arrays);
}

}  // namespace clinic::sim
