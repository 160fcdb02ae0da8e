#include "cli/notebook.hpp"

#include <algorithm>
#include <iomanip>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <sstream>

#include "cli/nvcc_words.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// A cell that stands for a file.
struct FileCell {
    int number = 0;
    std::string name;  // With no folder.
    std::string text;
};

/// A command for the shell, up to a `&&` or its like.
struct ShellCommand {
    int cell = 0;
    Words words;
};

struct Notebook {
    std::vector<FileCell> files;
    std::vector<ShellCommand> commands;
};

Words words_in(std::string_view line) {
    std::istringstream stream{std::string(line)};
    Words words;
    for (std::string word; stream >> std::quoted(word);) words.push_back(word);
    return words;
}

void read_commands(std::string_view line, int cell, Notebook& notebook) {
    notebook.commands.push_back({cell, {}});
    for (const std::string& word : words_in(line)) {
        if (word.starts_with('#')) return;
        const bool is_last = word.ends_with(';');
        const bool is_operator = matches_any(word, "&& || ; | >* <* 2>*");
        if (!is_operator)
            notebook.commands.back().words.push_back(
                word.substr(0, word.size() - (is_last ? 1 : 0)));
        if (is_operator || is_last) notebook.commands.push_back({cell, {}});
    }
}

void read_cell(const std::string& text, int number, Notebook& notebook) {
    std::vector<std::string_view> lines = split_lines(text);
    std::erase_if(lines, [](std::string_view line) { return words_in(line).empty(); });
    if (lines.empty()) return;
    const Words magic = words_in(lines.front());
    const auto named = std::ranges::find_if(magic, looks_like_source);
    if (matches_any(magic.front(), "%%writefile %%file %%cu %%cuda*") && named != magic.end()) {
        notebook.files.push_back({number, fs::path(*named).filename(), text});
    } else if (matches_any(magic.front(), "%%cu %%cuda %%gpu %%nvcc")) {
        notebook.files.push_back({number, sformat("cell_{}.cu", number), text});
    }
    const bool is_shell = matches_any(magic.front(), "%%shell %%bash %%sh");
    for (const std::string_view line : lines) {
        if (is_shell || line.starts_with('!'))
            read_commands(line.substr(is_shell ? 0 : 1), number, notebook);
    }
}

Notebook read_notebook(const fs::path& path) {
    using Json = nlohmann::json;
    Notebook notebook;
    try {
        const Json json = Json::parse(read_text(path));
        int number = 0;
        for (const Json& cell : json.at("cells")) {
            ++number;
            if (cell.at("cell_type") != "code") continue;
            // The source is a list of lines, or one string, over which a loop goes once.
            std::string text;
            for (const Json& line : cell.at("source")) text += line.get<std::string>();
            read_cell(text, number, notebook);
        }
    } catch (const Json::exception&) {
        throw BadInput(
            sformat("{} is no notebook that Jupyter could open: save it again, or save the cell as "
                    "a .cu file",
                    path.string()));
    }
    return notebook;
}

/// Each file as it was when a cell ran; or as it first was, if that came later.
std::map<std::string, const FileCell*> files_at(const Notebook& notebook, int cell) {
    std::map<std::string, const FileCell*> files;
    for (const FileCell& file : notebook.files) {
        if (file.number <= cell || !files.contains(file.name)) files[file.name] = &file;
    }
    return files;
}

/// Takes the sources and macros from an nvcc line, and the arguments from the line that runs it.
void follow_commands(std::span<const ShellCommand> commands, const fs::path& folder,
                     Program& program) {
    const Words words = without_nvcc_options(commands.front().words);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const fs::path file = folder / fs::path(words[i]).filename();
        if (words[i] == "-I") {
            ++i;  // All cells are written into one folder.
        } else if (words[i].starts_with("-D")) {
            program.build.definitions.push_back(words[i] == "-D" ? words[++i] : words[i].substr(2));
        } else if (program.build.names.contains(file) && file != program.build.sources.front()) {
            program.build.sources.push_back(file);
        }
    }
    for (const auto& [cell, run] : commands.subspan(1)) {
        if (is_nvcc(run.front()) || !program.arguments.empty()) return;
        if (!run.front().starts_with("./")) continue;
        program.arguments.assign(run.begin() + 1, run.end());
        return;
    }
}

}  // namespace

std::vector<Program> programs_in_notebook(const Program& given, const fs::path& scratch) {
    const fs::path path = given.build.sources.front();
    Notebook notebook = read_notebook(path);
    std::erase_if(notebook.commands,
                  [](const ShellCommand& command) { return command.words.empty(); });
    std::vector<Program> programs;
    std::set<int> taken;
    for (const FileCell& source : notebook.files) {
        if (!source.name.ends_with(".cu") || taken.contains(source.number)) continue;
        const auto nvcc = std::ranges::find_if(notebook.commands, [&](const ShellCommand& command) {
            return is_nvcc(command.words.front()) && command.cell > source.number &&
                   files_at(notebook, command.cell)[source.name] == &source &&
                   std::ranges::any_of(command.words, [&](const std::string& word) {
                       return fs::path(word).filename() == source.name;
                   });
        });
        const bool is_built = nvcc != notebook.commands.end();
        const fs::path folder = scratch / std::to_string(source.number);
        Program& program = programs.emplace_back(given);
        program.cell = source.number;
        program.build.sources = {folder / source.name};
        program.build.include_dirs.push_back(fs::absolute(path).parent_path());
        const auto files = files_at(notebook, is_built ? nvcc->cell : source.number);
        for (const auto& [name, file] : files) {
            create_file(folder / name, file->text);
            program.build.names[folder / name] =
                sformat("{}, cell {}", path.string(), file->number);
        }
        if (is_built) follow_commands({nvcc, notebook.commands.end()}, folder, program);
        for (const fs::path& file : program.build.sources)
            taken.insert(files.at(file.filename())->number);
    }
    if (programs.empty())
        throw BadInput(
            sformat("{} has no CUDA cell: one starts with %%writefile NAME.cu, or with %%cuda",
                    path.string()));
    return programs;
}

}  // namespace clinic
