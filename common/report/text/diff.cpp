#include "report/text/diff.hpp"

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

/// Otherwise `diff` would count a missing one as a change.
std::string with_last_newline(std::string_view text) {
    return std::string(text) + (text.empty() || text.ends_with('\n') ? "" : "\n");
}

}  // namespace

std::string unified_diff(const NamedText& before, const NamedText& after, int context,
                         bool colour) {
    const TemporaryDirectory folder;
    folder.write("before", with_last_newline(before.text));
    folder.write("after", with_last_newline(after.text));
    const ProcessResult diff =
        run_process({.arguments = {"diff", "--text", "--minimal", sformat("--unified={}", context),
                                   folder.path() / "before", folder.path() / "after"}});
    throw_if_interrupted();
    if (diff.exit_status == 0) return "";
    const std::size_t hunks = diff.out.find("\n@@");
    if (diff.exit_status != 1 || hunks == std::string::npos) {
        throw CannotRun(sformat("diff failed: {}", diff.err.substr(0, diff.err.find('\n'))));
    }
    std::string text = sformat("--- {}\n+++ {}\n", before.name, after.name);
    for (const std::string_view line : split_lines(std::string_view(diff.out).substr(hunks + 1))) {
        const Ink change = line.starts_with('+') ? Ink::good : Ink::bad;
        const Ink ink = line.starts_with('@') ? Ink::faint : change;
        text += paint(line, ink, colour && !line.starts_with(' ')) + '\n';
    }
    return text;
}

}  // namespace clinic
