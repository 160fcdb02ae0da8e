/// @file
/// Turns CUDA source into C++ for the simulator, line for line.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "simulator/driver/assembly.hpp"
#include "simulator/driver/launches.hpp"
#include "simulator/driver/loops.hpp"

namespace clinic::sim {

/// What an `#include` asks for.
struct Include {
    std::string name;     ///< Without its quotes or angle brackets.
    bool quoted = false;  ///< In quotes, so it is looked for beside the file first.
};

/// Gives the `"name"` or `<name>` to include instead, or nothing to leave the directive as it is.
using IncludeResolver = std::function<std::optional<std::string>(const Include&)>;

/// Rewrites the files of one program, and remembers the macros that matter from one to the next.
///
/// What cannot work (a curly quote) becomes code that makes the compiler say so. That way it costs
/// nothing under `#if 0`.
class Rewriter {
public:
    /// Takes note of a `-D` option: `NAME` or `NAME=VALUE`.
    void define(std::string_view definition);

    /// The text as C++. The resolver may call this function again, for the header.
    std::string rewrite(std::string_view source, const IncludeResolver& resolve);

private:
    void rewrite_include(Tokens directive, const IncludeResolver& resolve, Edits& edits);
    void rewrite_define(Tokens directive, Edits& edits);
    void note_header_macro(std::string_view name, std::string_view value);

    ChevronMacros chevron_macros_;
    AssemblyRewriter assembly_;
    LoopRewriter loops_;
    /// For `#include MACRO`. A macro with several values has none here: the compiler must choose.
    std::map<std::string, std::string, std::less<>> header_macros_;
};

}  // namespace clinic::sim
