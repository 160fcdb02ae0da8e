/// @file
/// Lets a program name what is not simulated. Code that does not compile for that reason gives way
/// to a call that ends the run, so it costs nothing unless it is reached.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "simulator/driver/diagnostics.hpp"
#include "support/files.hpp"

namespace clinic::sim {

/// Cuts such code out of the rewritten copies of a program's files.
class Pruner {
public:
    /// The sources and the folder of their copies must outlive this object.
    Pruner(const Sources& sources, const TemporaryDirectory& folder)
        : sources_(sources), folder_(folder) {}

    /// Cuts out the code behind those errors that are due to a limit of the simulator, or to an
    /// earlier cut. Returns whether it cut any, so that compiling again is worth a try.
    bool prune(const std::vector<CompileError>& errors);

    /// For a build that has failed all the same. If the cuts may be why, throws CannotRun for the
    /// first of their causes, so that the learner is not blamed.
    /// @param source The file that was being built.
    /// @param missing_name The name that the failure is about, if it is about one.
    void throw_if_to_blame(const SourceFile& source, const std::string& missing_name) const;

private:
    [[nodiscard]] std::string reason_for(const CompileError& error) const;
    bool prune_file(const SourceFile& file, const std::vector<CompileError>& errors);

    const Sources& sources_;
    const TemporaryDirectory& folder_;
    std::vector<CompileError> causes_;
    std::set<std::string> removed_words_;
    /// The names that went with the cuts, and why each did.
    std::map<std::string, std::string, std::less<>> lost_names_;
};

}  // namespace clinic::sim
