#include "report/text/diff.hpp"

#include <cerrno>
#include <fstream>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

std::string saved_lines(const std::filesystem::path& path, std::string_view text) {
    std::ofstream file(path);
    for (const std::string_view line : split_lines(text)) file << line << '\n';
    if (!file.flush()) throw_temporary_fault(errno);
    return path.string();
}

}  // namespace

std::string unified_diff(const NamedText& before, const NamedText& after, int context,
                         bool colour) {
    const TemporaryDirectory folder;
    const ProcessResult diff =
        run_process({.arguments = {"diff", "--text", "--minimal", sformat("--unified={}", context),
                                   saved_lines(folder.path() / "before", before.text),
                                   saved_lines(folder.path() / "after", after.text)}});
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
