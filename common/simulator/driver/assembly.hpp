/// @file
/// Turns `asm` statements that hold PTX into calls. Assembly for the host is left alone.
#pragma once

#include <set>
#include <string>

#include "simulator/driver/edits.hpp"

namespace clinic::sim {

/// Rewrites the PTX of one program. The text stays as it was written, so that the preprocessor can
/// put it together; include/clinic/ptx.h has what the calls are made of.
class AssemblyRewriter {
public:
    /// Rewrites a file's code and its macros.
    void rewrite(const TokenizedText& file, Edits& edits);

private:
    [[nodiscard]] bool holds_ptx(Tokens tokens) const;
    void rewrite_statements(Tokens tokens, bool in_macro, Edits& edits);

    std::set<std::string, std::less<>> ptx_macros_;  // Those that stand for some of its text.
    bool program_has_ptx_ = false;
};

}  // namespace clinic::sim
