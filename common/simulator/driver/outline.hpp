/// @file
/// The functions and variables that a program declares outside classes, and where each belongs.
/// This is no parser of C++: what it cannot tell surely, it leaves open.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/driver/source_line.hpp"
#include "simulator/source/tokens.hpp"

namespace clinic::sim {

/// What a name stands for.
enum class Entity {
    unsure,  ///< Anything else, such as a constant, or a name with overloads on both sides.
    kernel,  ///< A `__global__` function.
    device_function,    ///< A function that only the device can call.
    host_function,      ///< A function that only the host can call.
    device_variable,    ///< A `__device__` variable.
    constant_variable,  ///< A `__constant__` variable.
    host_variable,      ///< A number, a pointer or an array of the host's that is not `const`.
};

/// One declaration of the learner's.
struct Declaration {
    const Token* name = nullptr;     ///< Without its namespace.
    Entity entity = Entity::unsure;  ///< Going by this declaration alone.
    Tokens head;                     ///< All before its body, or its semicolon.
    Tokens body;                     ///< A function's, with its braces; empty if it has none.
    std::string scope = {};          ///< Its namespaces, each with `::` after it.
};

/// The declarations in rewritten text, which may have been through the preprocessor.
class Outline {
public:
    /// Line markers in the text say which of the sources each part is from.
    Outline(std::string text, const Sources& sources);
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;

    /// Directives that keep the preprocessor from expanding the words that an outline goes by.
    static std::string keep_keywords();

    /// All of the text's code.
    [[nodiscard]] Tokens code() const { return tokens_.code; }
    /// Those in the learner's files.
    [[nodiscard]] const std::vector<Declaration>& declarations() const { return declarations_; }
    /// What a name stands for, if all its declarations agree and no library has it.
    [[nodiscard]] Entity entity_of(std::string_view name) const;
    /// Whether anything of this name is declared outside the libraries.
    [[nodiscard]] bool learner_declares(std::string_view name) const;
    /// A kernel, and the device functions that it calls by name, however indirectly.
    [[nodiscard]] std::vector<const Declaration*> reached_from(const Declaration& kernel) const;
    /// Where a token stands.
    [[nodiscard]] SourceLine line_of(const Token& token) const;

private:
    void read_markers(const Sources& sources);
    [[nodiscard]] bool is_learners(const Token& token) const;
    std::size_t read_declaration(std::size_t start);
    void read_variables(Tokens head);
    void add(Declaration declaration);

    std::string text_;
    TokenizedText tokens_;
    std::map<const char*, SourceLine> markers_;  // Each with the line after it.
    std::vector<std::string> scopes_;            // Those that are open, while it is being read.
    std::vector<Declaration> declarations_;
    std::map<std::string_view, Entity> entities_;
};

}  // namespace clinic::sim
