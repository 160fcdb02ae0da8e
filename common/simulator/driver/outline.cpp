#include "simulator/driver/outline.hpp"

#include <algorithm>
#include <charconv>

#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// Like step_over(), but also steps over template arguments.
std::size_t past_group(Tokens tokens, std::size_t at) {
    const bool opens = tokens[at] == "<" && at > 0 && tokens[at - 1] != "operator";
    return opens ? std::max(past_angles(tokens, at), at + 1) : step_over(tokens, at);
}

/// A word with parentheses after it that does not name a function.
bool is_decoration(const Token& token) {
    return token.is_any({"__attribute__", "__launch_bounds__", "__maxnreg__", "__cluster_dims__",
                         "__align__", "alignas", "decltype", "__typeof__", "__declspec"});
}

/// The name of the function that a head declares, or null.
const Token* function_name(Tokens head) {
    const Token* last = nullptr;  // The last token, template arguments aside.
    for (std::size_t i = 0; i < head.size() && head[i] != "="; i = past_group(head, i)) {
        if (head[i] == "operator") return &head[i];
        if (head[i] == "(" && last != nullptr && !is_decoration(*last)) {
            const bool pointer = is_at(head, i + 1, {"*", "&"});
            return pointer ? nullptr : last;
        }
        if (head[i] != "<") last = &head[i];
    }
    return nullptr;
}

Entity function_entity(Tokens head, const Token& name) {
    if (&name == head.data() || name == "operator" || (&name)[-1].is_any({"::", "~"}))
        return Entity::unsure;
    if (mentions(head, {"__global__"})) return Entity::kernel;
    // With one of nvcc's options, either side may call a constexpr function.
    if (mentions(head, {"constexpr", "consteval", "typedef", "using"})) return Entity::unsure;
    if (!mentions(head, {"__device__"})) return Entity::host_function;
    return mentions(head, {"__host__"}) ? Entity::unsure : Entity::device_function;
}

/// `specifiers` are all before the first name.
Entity variable_entity(Tokens specifiers) {
    if (mentions(specifiers, {"typedef", "using", "template", "__managed__", "__shared__"}))
        return Entity::unsure;
    if (mentions(specifiers, {"__constant__"})) return Entity::constant_variable;
    if (mentions(specifiers, {"__device__"})) return Entity::device_variable;
    const bool plain = mentions(specifiers, {"int", "unsigned", "long", "short", "char", "bool",
                                             "float", "double", "size_t", "*"});
    return plain && !mentions(specifiers, {"const", "constexpr", "enum", "<", "{"})
               ? Entity::host_variable
               : Entity::unsure;
}

/// The bytes of a string literal in a line marker.
std::string unquoted(std::string_view literal) {
    std::string bytes;
    for (std::size_t i = 1; i + 1 < literal.size(); ++i) {
        const bool escaped = literal[i] == '\\';
        if (escaped) ++i;
        int code = static_cast<unsigned char>(literal[i]);
        if (escaped && code >= '0' && code <= '3' && i + 3 < literal.size()) {
            std::from_chars(&literal[i], &literal[i + 3], code, 8);
            i += 2;
        }
        bytes += static_cast<char>(code);
    }
    return bytes;
}

}  // namespace

Outline::Outline(std::string text, const Sources& sources)
    : text_(std::move(text)), tokens_(tokenize(text_)) {
    read_markers(sources);
    for (std::size_t at = 0; at < code().size();) at = read_declaration(at);
}

std::string Outline::keep_keywords() {
    std::string text;
    for (const char* word : {"__global__", "__device__", "__host__", "__constant__", "__managed__",
                             "__shared__", "CLINIC_KERNEL", "CLINIC_ROUND", "CLINIC_PACE"})
        text += sformat("#undef {}\n", word);
    return text;
}

void Outline::read_markers(const Sources& sources) {
    markers_[text_.data()] = {};
    for (Tokens directive : tokens_.directives) {
        if (!directive.empty() && directive.front() == "line") directive = directive.subspan(1);
        if (directive.size() < 2 || directive[0].kind != TokenKind::number) continue;
        SourceLine& line = markers_[directive[0].text.data()];
        std::from_chars(directive[0].text.begin(), directive[0].text.end(), line.number);
        const std::string name = unquoted(directive[1].text);
        for (const SourceFile& file : sources.files()) {
            if (file.name == name) line.file = &file;
        }
    }
}

/// Returns where the next one starts.
std::size_t Outline::read_declaration(std::size_t start) {
    const Tokens tokens = code().subspan(start);
    std::size_t end = 0;
    while (end < tokens.size() && !tokens[end].is_any({";", "}"})) {
        if (tokens[end] == "{") {
            const Tokens head = tokens.first(end);
            if (mentions(head, {"namespace"}) || (end == 2 && head[0] == "extern")) {
                const bool named = end > 1 && head[0] == "namespace";
                scopes_.push_back(named ? spell(head.subspan(1)) + "::" : "");
                return start + end + 1;
            }
            const Tokens body = tokens.subspan(end, step_over(tokens, end) - end);
            if (const Token* name = function_name(head)) {
                add({name, function_entity(head, *name), head, body});
                return start + end + body.size();
            }
            // A class may define a friend, and an enum has names that others could hide.
            const bool is_enum = mentions(head, {"enum"});
            for (std::size_t i = 0; is_learners(body[0]) && i + 1 < body.size(); ++i) {
                if (is_enum || (body[i + 1] == "(" && i > 0 &&
                                !body[i - 1].is_any({".", "->", "=", "return"})))
                    entities_[body[i].text] = Entity::unsure;
            }
        }
        end = step_over(tokens, end);
    }
    const Tokens head = tokens.first(end);
    if (const Token* name = function_name(head)) {
        add({name, function_entity(head, *name), head, {}});
    } else {
        read_variables(head);
    }
    if (is_at(tokens, end, {"}"}) && !scopes_.empty()) scopes_.pop_back();
    return start + end + 1;
}

void Outline::read_variables(Tokens head) {
    std::optional<Entity> entity;
    bool in_initializer = false;
    for (std::size_t i = 0; i < head.size(); i = past_group(head, i)) {
        if (head[i].is_any({"=", ","})) in_initializer = head[i] == "=";
        const bool ends =
            i + 1 == head.size() || head[i + 1].is_any({"=", ",", "[", "{", "__attribute__"});
        if (i == 0 || in_initializer || head[i].kind != TokenKind::word || !ends ||
            head[i - 1].is_any({"struct", "class", "union", "enum"}))
            continue;
        if (!entity) entity = variable_entity(head.first(i));
        add({&head[i], head[i - 1].is_any({"::", ":"}) ? Entity::unsure : *entity, head, {}});
    }
}

void Outline::add(Declaration declaration) {
    const bool own = is_learners(*declaration.name);
    const Entity entity = own ? declaration.entity : Entity::unsure;
    Entity& agreed = entities_.emplace(declaration.name->text, entity).first->second;
    if (agreed != entity) agreed = Entity::unsure;
    if (!own) return;
    for (const std::string& scope : scopes_) declaration.scope += scope;
    declarations_.push_back(std::move(declaration));
}

Entity Outline::entity_of(std::string_view name) const {
    const auto entry = entities_.find(name);
    return entry == entities_.end() ? Entity::unsure : entry->second;
}

bool Outline::learner_declares(std::string_view name) const {
    return std::any_of(declarations_.begin(), declarations_.end(),
                       [&](const Declaration& declaration) { return *declaration.name == name; });
}

std::vector<const Declaration*> Outline::reached_from(const Declaration& kernel) const {
    std::vector<const Declaration*> reached = {&kernel};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const Declaration& other : declarations_) {
            if (entity_of(other.name->text) == Entity::device_function &&
                std::find(reached.begin(), reached.end(), &other) == reached.end() &&
                mentions(reached[i]->body, {other.name->text}))
                reached.push_back(&other);
        }
    }
    return reached;
}

bool Outline::is_learners(const Token& token) const {
    return std::prev(markers_.upper_bound(token.text.data()))->second.file != nullptr;
}

SourceLine Outline::line_of(const Token& token) const {
    const auto& [position, next_line] = *std::prev(markers_.upper_bound(token.text.data()));
    if (next_line.file == nullptr) return {};
    const auto newlines = static_cast<int>(std::count(position, token.text.data(), '\n'));
    return {next_line.file, next_line.number + newlines - 1};
}

}  // namespace clinic::sim
