/// @file
/// What a source holds that could be called with no `main`, as far as its text tells.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "simulator/driver/outline.hpp"

namespace clinic::sim {

/// For each name of a macro or a constant, the text of its value.
using Constants = std::map<std::string, std::string, std::less<>>;

/// A struct of numbers and pointers, with no functions.
struct PlainStruct {
    std::string name;                   ///< Of the type.
    std::vector<std::string> pointers;  ///< The names of those members.
    std::vector<std::string> numbers;   ///< The names of the others.
};

/// A kernel or a host function that the learner defines.
struct DefinedFunction {
    std::string name;                              ///< With its namespaces.
    bool is_kernel = false;                        ///< It is `__global__`.
    bool is_template = false;                      ///< Its name needs arguments.
    std::vector<std::string> template_parameters;  ///< Their names.
    std::vector<std::string> instances;      ///< Template arguments that the file gives it: `<16>`.
    Finding place;                           ///< Only the file, the line and its text are set.
    std::vector<std::string> parameters;     ///< Their names; empty where one has none.
    std::optional<PlainStruct> sole_struct;  ///< Set if all of them are of this type.
    /// The names and numbers in it and in all that it calls. `threadIdx.y` and its like are one,
    /// and so is `mma.sync`.
    std::set<std::string, std::less<>> words;
    Constants constants;  ///< Its own, and the file's.

    /// Whether it, or something that it calls, has one of these words.
    [[nodiscard]] bool uses(std::initializer_list<std::string_view> any) const;
};

/// The first source of a build, with its headers.
struct Contents {
    std::vector<DefinedFunction> functions;  ///< In the order of their definitions.
    std::vector<DefinedFunction> members;    ///< The static ones of its classes.
    bool has_main = false;                   ///< It is a whole program.
    std::string text;                        ///< Of all the files, comments included.
};

/// Reads the outline of a source whose macros have been expanded.
Contents contents_of(const Outline& outline, const Sources& sources);

}  // namespace clinic::sim
