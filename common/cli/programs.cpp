#include "cli/programs.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "cli/notebook.hpp"
#include "report/text/columns.hpp"
#include "report/text/style.hpp"
#include "simulator/source/tokens.hpp"
#include "support/encoding.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

bool is_header(const fs::path& path) {
    return matches_any(path.extension().string(), ".cuh .h .hpp");
}

/// Sources and headers, but not those that a build left behind.
std::vector<fs::path> files_below(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    if (error) throw BadInput(sformat("cannot read {}: {}", folder.string(), error.message()));
    for (; entry != fs::end(entry); ++entry) {
        if (matches_any(entry->path().filename().string(), ".* build CMakeFiles cmake-build-*")) {
            entry.disable_recursion_pending();
        } else if (looks_like_source(entry->path()) && entry->is_regular_file()) {
            files.push_back(entry->path().lexically_normal());
        }
    }
    std::ranges::sort(files);
    return files;
}

/// Adds those that are compiled by themselves, and lets all find the headers.
void add_folder(const fs::path& folder, sim::Build& build) {
    const std::vector<fs::path> files = files_below(folder);
    std::set<fs::path> included;  // With no folder.
    for (const fs::path& file : files) {
        const std::string text = read_text(file);
        for (const std::vector<sim::Token>& directive : sim::tokenize(text).directives) {
            if (directive.size() < 2 || directive[0] != "include") continue;
            const std::string_view name = directive[1].text;
            if (name.starts_with('"'))
                included.insert(fs::path(name.substr(1, name.size() - 2)).filename());
        }
    }
    const std::size_t before = build.sources.size();
    for (const fs::path& file : files) {
        const fs::path parent = file.has_parent_path() ? file.parent_path() : ".";
        if (is_header(file) || included.contains(file.filename())) {
            if (std::ranges::count(build.include_dirs, parent) == 0)
                build.include_dirs.push_back(parent);
        } else {
            build.sources.push_back(file);
        }
    }
    build.include_dirs.push_back(folder);
    if (build.sources.size() == before)
        throw BadInput(sformat("{} has no .cu file: name the file to check", folder.string()));
}

}  // namespace

std::string Program::name() const {
    const auto cell_name = build.names.find(build.sources.front());
    return cell_name != build.names.end() ? cell_name->second : build.sources.front().string();
}

bool looks_like_source(const fs::path& path) {
    return is_header(path) || matches_any(path.extension().string(), ".cu .CU .c .cc .cpp .cxx");
}

bool defines_main(const std::string& text) {
    const std::vector<sim::Token> code = sim::tokenize(text).code;
    return std::ranges::adjacent_find(code, [](const sim::Token& name, const sim::Token& next) {
               return name.is_any({"main", "_tmain"}) && next == "(";
           }) != code.end();
}

std::vector<Program> programs_in(const Program& given, const fs::path& scratch) {
    const std::vector<fs::path>& paths = given.build.sources;
    if (paths.empty()) throw BadInput("check needs a source file, as in: clinic check my.cu");
    if (paths.size() == 1 && paths.front().extension() == ".ipynb")
        return programs_in_notebook(given, scratch);

    Program whole = given;
    whole.build.sources.clear();
    bool has_folder = false;
    for (const fs::path& path : paths) {
        std::error_code ignored;
        if (matches_any(path.filename().string(), "[Mm]akefile CMakeLists.txt")) {
            throw BadInput(
                sformat("{} is not run: name its folder, or paste its nvcc line after check",
                        path.string()));
        }
        if (fs::is_directory(path, ignored)) {
            add_folder(path, whole.build);
            has_folder = true;
        } else if (whole.build.sources.empty() || looks_like_source(path)) {
            whole.build.sources.push_back(path);
        } else {
            throw BadInput(
                sformat("{0} is no source file; to pass it to the program, end with: -- {0}",
                        path.string()));
        }
    }
    if (!has_folder) return {whole};

    std::vector<fs::path>& sources = whole.build.sources;
    const auto others = std::stable_partition(
        sources.begin(), sources.end(),
        [](const fs::path& source) { return defines_main(read_text(source)); });
    std::vector<std::string> mains;
    for (const fs::path& source : std::span(sources.begin(), others))
        mains.push_back(quoted_for_shell(source.string()));
    if (mains.size() > 1)
        throw BadInput(
            sformat("each of these has a main, so name the one to check: {}", listed(mains)));
    if (mains.size() == 1) return {whole};

    std::vector<Program> programs(sources.size(), whole);
    for (std::size_t i = 0; i < sources.size(); ++i) programs[i].build.sources = {sources[i]};
    return programs;
}

}  // namespace clinic
