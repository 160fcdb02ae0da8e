#include "support/outputs.hpp"

#include <algorithm>
#include <cctype>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

bool is_named_as_code(const fs::path& path) {
    std::string name = path.filename();
    for (char& letter : name) letter = std::tolower(static_cast<unsigned char>(letter));
    return matches_any(name, "*.cu *.cuh *.[ch] *.cc *.hh *.[ch]pp *.[ch]xx *.in[cl] *.ipynb");
}

/// What would be lost, or nothing.
std::string loss_at(const fs::path& path, const std::vector<InputFiles>& inputs) {
    std::error_code ignored;
    if (fs::is_other(path, ignored)) return "";  // A device or a pipe is not replaced.
    const auto is_here = [&](const fs::path& input) {
        return !input.empty() && same_file(input, path);
    };
    for (const InputFiles& files : inputs) {
        if (std::ranges::any_of(files.paths, is_here)) return files.role;
    }
    // The name is enough, for `clinic check --report a.cu b.cu` is an easy slip.
    const bool is_code = is_named_as_code(path) || is_named_as_code(fs::canonical(path, ignored));
    return is_code ? "a source file" : "";
}

}  // namespace

void guard_outputs(const std::vector<OutputFile>& outputs, std::vector<InputFiles> inputs) {
    for (const auto& [option, path] : outputs) {
        if (path.empty()) continue;
        if (const std::string loss = loss_at(path, inputs); !loss.empty()) {
            throw BadInput(sformat("{} {} would take the place of {}; name another", option,
                                   path.string(), loss));
        }
        require_writable(path);
        inputs.push_back({"the file of " + option, {path}});
    }
}

}  // namespace clinic
