/// @file
/// A fixture that builds one source and runs it.
#pragma once

#include "simulator/driver/compile.hpp"
#include "simulator/driver/simulate.hpp"
#include "simulator/driver/workspace.hpp"

namespace clinic::sim {

/// Builds `my.cu`, with its own folder as an include folder.
class OneSource : public Workspace {
protected:
    /// Throws what compile() does.
    void build(const std::string& source) const {
        write("my.cu", source);
        compile({.sources = {at("my.cu")}, .include_dirs = {at("")}, .names_relative_to = at("")},
                at("program"));
    }

    /// Runs what was built, with one argument.
    [[nodiscard]] Simulation run(const std::string& argument = "0") const {
        return simulate({.arguments = {at("program"), argument}}, {});
    }
};

}  // namespace clinic::sim
