#include "simulator/driver/contents.hpp"

#include <algorithm>

#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// The index of the next `,` or `;`, or of the bracket that closes what `at` lies in.
std::size_t end_of_item(Tokens tokens, std::size_t at) {
    return find_outer(tokens, at, {",", ";", ")", "}"});
}

void read_constants(Tokens tokens, Constants& constants) {
    bool is_constant = false;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        if (tokens[i - 1].is_any({"const", "constexpr", "enum", ";"}))
            is_constant = tokens[i - 1] != ";";
        if (!is_constant || tokens[i].kind != TokenKind::word || tokens[i + 1] != "=") continue;
        const Tokens value = tokens.first(end_of_item(tokens, i + 2)).subspan(i + 2);
        constants.emplace(tokens[i].text, spell(value));
    }
}

Constants file_constants(const Outline& outline, const Sources& sources) {
    Constants constants;
    for (const Declaration& declaration : outline.declarations()) {
        if (declaration.body.empty()) read_constants(declaration.head, constants);
    }
    for (const SourceFile& file : sources.files()) {
        for (const std::vector<Token>& directive : tokenize(file.text).directives) {
            if (directive.size() > 2 && directive.front() == "define")
                constants.emplace(directive[1].text, spell(Tokens(directive).subspan(2)));
        }
    }
    return constants;
}

/// All that follows the name in a declaration's head.
Tokens after_name(const Declaration& declaration) {
    return declaration.head.subspan(declaration.name - declaration.head.data() + 1);
}

std::vector<std::string> template_parameter_names(Tokens head) {
    std::vector<std::string> names;
    bool in_default = false;
    for (std::size_t i = 2, end = past_angles(head, 1); i < end; ++i) {
        if (!in_default && head[i].is_any({",", "=", ">"})) names.emplace_back(head[i - 1].text);
        if (head[i].is_any({",", "="})) in_default = head[i] == "=";
    }
    return names;
}

std::vector<std::string> parameter_names(const Declaration& function) {
    const Tokens rest = after_name(function);
    std::vector<std::string> names;
    for (std::size_t at = past_angles(rest, 0); at + 1 < rest.size() && rest[at] != ")";) {
        const std::size_t end = end_of_item(rest, at + 1);
        std::size_t last = at;
        while (last + 1 < end && !rest[last + 1].is_any({"=", "["})) ++last;
        const bool named = last > at + 1 && rest[last].kind == TokenKind::word;
        names.emplace_back(named ? rest[last].text : "");
        at = end;
    }
    return names;
}

/// What stands between the braces of `struct NAME {...}` or of `typedef struct {...} NAME;`.
Tokens struct_body(const Outline& outline, std::string_view name) {
    const Tokens code = outline.code();
    for (std::size_t i = 1; i + 1 < code.size(); ++i) {
        if (code[i] != name) continue;
        const bool before = code[i - 1] == "struct" && code[i + 1] == "{";
        if (!before && (code[i - 1] != "}" || code[i + 1] != ";")) continue;
        const std::size_t brace = before ? i + 1 : i - 1;
        const auto [open, close] = std::minmax({brace, partner(code, brace).value_or(brace)});
        return code.first(close).subspan(std::min(open + 1, close));
    }
    return {};
}

std::optional<PlainStruct> sole_struct_of(const DefinedFunction& function,
                                          const Declaration& declaration, const Outline& outline) {
    std::set<std::string_view> others;
    for (const Token& token : after_name(declaration)) {
        if (!token.is_any({"(", ")", ",", "&", "const", "struct"}) &&
            std::ranges::count(function.parameters, token.text) == 0)
            others.insert(token.text);
    }
    if (others.size() != 1 || function.is_template || !declaration.scope.empty())
        return std::nullopt;
    PlainStruct plain{std::string(*others.begin()), {}, {}};
    const Tokens body = struct_body(outline, plain.name);
    if (body.empty() || mentions(body, {"(", "[", "{", "<", "=", ":", "static"}))
        return std::nullopt;
    for (std::size_t i = 1; i + 1 < body.size(); ++i) {
        if (body[i + 1].is_any({",", ";"}))
            (body[i - 1] == "*" ? plain.pointers : plain.numbers).emplace_back(body[i].text);
    }
    // What a pointer leads to may be const, but a member that we are to set may not.
    for (std::size_t i = 0; i + 2 < body.size(); ++i) {
        if (body[i] == "const" && body[i + 1] != "*" && body[i + 2] != "*") return std::nullopt;
    }
    return plain;
}

void read_words(Tokens tokens, DefinedFunction& function) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        // The rewriter numbers the loops.
        if (i >= 2 && tokens[i - 2].is_any({"CLINIC_ROUND", "CLINIC_PACE"})) continue;
        if (tokens[i].kind == TokenKind::word || tokens[i].kind == TokenKind::number)
            function.words.emplace(tokens[i].text);
        if (tokens[i].text.find("mma.sync") != std::string_view::npos)
            function.words.emplace("mma.sync");
        if (i >= 2 && tokens[i - 1] == ".")
            function.words.insert(sformat("{}.{}", tokens[i - 2].text, tokens[i].text));
    }
}

/// Within a function the arguments may be its own names, so only plain ones are taken from there.
std::vector<std::string> instances_of(const Token& name, const Outline& outline) {
    const auto is_plain = [](const Token& token) {
        return token.kind == TokenKind::number ||
               token.is_any({"<", ">", ",", "float", "double", "int", "true", "false", "half",
                             "__half", "nv_bfloat16", "__nv_bfloat16", "int8_t", "int32_t"});
    };
    std::vector<std::string> instances;
    for (const Declaration& other : outline.declarations()) {
        const auto add = [&](Tokens rest, bool must_be_plain) {
            if (rest.empty() || rest.front() != "<") return;
            const Tokens arguments = rest.first(past_angles(rest, 0));
            if (!arguments.empty() && std::ranges::count(instances, spell(arguments)) == 0 &&
                (!must_be_plain || std::ranges::all_of(arguments, is_plain)))
                instances.push_back(spell(arguments));
        };
        if (*other.name == name.text) add(after_name(other), false);
        for (std::size_t i = 0; i < other.body.size(); ++i) {
            if (other.body[i] == name.text) add(other.body.subspan(i + 1), true);
        }
    }
    return instances;
}

DefinedFunction describe_function(const Declaration& declaration, const Outline& outline) {
    DefinedFunction function;
    function.name = declaration.scope + std::string(declaration.name->text);
    function.is_kernel = declaration.entity == Entity::kernel;
    function.is_template = declaration.head.front() == "template";
    if (function.is_template)
        function.template_parameters = template_parameter_names(declaration.head);
    function.place = outline.line_of(*declaration.name).finding(Severity::error, "", "", "");
    function.parameters = parameter_names(declaration);
    function.sole_struct = sole_struct_of(function, declaration, outline);
    std::vector<const Declaration*> reached = {&declaration};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        read_words(reached[i]->head, function);
        read_words(reached[i]->body, function);
        read_constants(reached[i]->body, function.constants);
        for (const Declaration& other : outline.declarations()) {
            if (!other.body.empty() && function.words.contains(other.name->text) &&
                std::ranges::count(reached, &other) == 0)
                reached.push_back(&other);
        }
    }
    function.instances = instances_of(*declaration.name, outline);
    return function;
}

/// The static functions of the host's that a class defines, whose `{` is at `open`.
std::vector<Declaration> static_members(Tokens code, std::size_t open) {
    std::vector<Declaration> members;
    const std::size_t close = partner(code, open).value_or(open);
    for (std::size_t start = open + 1, at = start, name = 0; at < close; ++at) {
        const std::size_t end = code[at].is_any({"(", "{"}) ? partner(code, at).value_or(at) : at;
        const Tokens head = code.subspan(start, at - start);
        if (code[at] == "(" && name < start) name = at - 1;
        if (code[at] == "{" && name > start && mentions(head, {"static"}) &&
            !mentions(head, {"__device__", "operator"})) {
            members.push_back({&code[name], Entity::host_function, head,
                               code.subspan(at, end + 1 - at),
                               sformat("{}::", code[open - 1].text)});
        }
        if (code[at].is_any({";", "{"})) start = end + 1;
        at = end;
    }
    return members;
}

}  // namespace

bool DefinedFunction::uses(std::initializer_list<std::string_view> any) const {
    return std::ranges::any_of(any, [&](std::string_view word) { return words.contains(word); });
}

Contents contents_of(const Outline& outline, const Sources& sources) {
    Contents contents;
    for (const SourceFile& file : sources.files()) contents.text += file.text;
    const Constants constants = file_constants(outline, sources);
    for (const Declaration& declaration : outline.declarations()) {
        if (declaration.body.empty()) continue;
        if (*declaration.name == "main") {
            contents.has_main = true;
        } else if (declaration.entity == Entity::kernel ||
                   declaration.entity == Entity::host_function) {
            DefinedFunction& function =
                contents.functions.emplace_back(describe_function(declaration, outline));
            function.constants.insert(constants.begin(), constants.end());
        }
    }
    const Tokens code = outline.code();
    for (std::size_t i = 2; i < code.size(); ++i) {
        if (code[i] != "{" || !code[i - 2].is_any({"struct", "class"}) ||
            outline.line_of(code[i]).file == nullptr)
            continue;
        for (const Declaration& member : static_members(code, i))
            contents.members.push_back(describe_function(member, outline));
    }
    return contents;
}

}  // namespace clinic::sim
