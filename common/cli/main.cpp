/// @file
/// `clinic`: reads the command line, and hands over to a subcommand.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>

#include "cli/check.hpp"
#include "cli/course_commands.hpp"
#include "cli/nvcc_words.hpp"
#include "course/benchmark.hpp"
#include "course/catalogue.hpp"
#include "course/command.hpp"
#include "course/options.hpp"
#include "course/practice.hpp"
#include "report/text/style.hpp"
#include "report/text/trace_text.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

using CommandWords = std::vector<std::string>;

/// Returns false if the arguments only ask for help, which it prints. Throws BadInput.
bool parse(CLI::App& app, const CommandWords& arguments) {
    app.allow_extras();
    try {
        app.parse(CommandWords(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        show(app.help());
        return false;
    } catch (const CLI::ParseError& error) {
        throw BadInput(sformat("{}; see {} --help", error.what(), app.get_name()));
    }
    if (app.remaining().empty()) return true;
    const std::string extra = app.remaining().front();
    throw BadInput(sformat("{} {}; see {} --help",
                           extra.starts_with('-') ? "unknown option" : "unexpected argument", extra,
                           app.get_name()));
}

bool starts_with_digit(std::string_view text) {
    return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) != 0;
}

/// Whether the word after `--trace` is meant as its cell, well formed or not, and not as a file.
bool is_meant_as_cell(const std::string& word) {
    std::error_code ignored;
    if (std::filesystem::exists(word, ignored) || word.ends_with(".cu")) return false;
    const bool is_option = word.starts_with('-') && !starts_with_digit(word.substr(1));
    return starts_with_digit(word) || (!is_option && word.find(',') != std::string::npos);
}

/// Takes out what CLI11 would misread: the program's own arguments, nvcc's options, and the cell
/// that may follow `--trace`. A source whose name starts with a dash is marked as a path.
CommandWords sift(const CommandWords& arguments, CheckOptions& options) {
    const auto end = std::find(arguments.begin(), arguments.end(), "--");
    if (end != arguments.end()) options.program.arguments.assign(end + 1, arguments.end());
    CommandWords rest;
    for (auto word = arguments.begin(); word != end; ++word) {
        std::error_code ignored;
        if (word->starts_with("--trace=")) {
            options.cell = parse_cell(word->substr(word->find('=') + 1));
            rest.emplace_back("--trace");
        } else if (word != arguments.begin() && word[-1] == "--trace" && is_meant_as_cell(*word)) {
            options.cell = parse_cell(*word);
        } else if (word->starts_with('-') && std::filesystem::is_regular_file(*word, ignored)) {
            rest.push_back("./" + *word);
        } else {
            rest.push_back(*word);
        }
    }
    options.ask_nvcc = !caps_registers(rest);
    return without_nvcc_options(rest);
}

double parse_timeout(const std::string& text) {
    char* end = nullptr;
    const double seconds = std::strtod(text.c_str(), &end);
    if (*end == '\0' && std::isfinite(seconds) && seconds > 0) return seconds;
    throw BadInput(sformat("--timeout takes a number of seconds above 0, not '{}'", text));
}

/// An empty name, as from a shell variable that is not set, must not pass for no option at all.
template <typename Path>
void add_output(CLI::App& app, const std::string& option, Path& path, const std::string& help) {
    const auto take = [option, &path](const std::string& name) {
        if (name.empty()) throw BadInput(option + " needs the name of a file");
        path = name;
    };
    app.add_option_function<std::string>(option, take, help)->option_text("FILE");
}

int check_command(CLI::App& app, const CommandWords& arguments) {
    CheckOptions options;
    CommandWords sources;
    CommandWords include_dirs;
    app.add_option("FILE", sources, "Source files, a folder, or a notebook")->type_name("");
    app.add_option("-I", include_dirs, "Look for headers here too")
        ->option_text("DIR")
        ->allow_extra_args(false);
    app.add_option("-D", options.program.build.definitions, "Define a macro")
        ->option_text("NAME[=VALUE]")
        ->allow_extra_args(false);
    app.add_option("--entry", options.entry.entry, "Judge this function alone, with no main")
        ->option_text("NAME");
    app.add_option_function<std::string>(
           "--size", [&](const auto& text) { options.entry.size = parse_size(text); },
           "Try it on this one shape: M×K times K×N")
        ->option_text("MxNxK");
    app.add_option("--grid", options.entry.launch.grid,
                   "A lone kernel's grid, as in '(N+15)/16, (M+15)/16'")
        ->option_text("EXPR");
    app.add_option("--block", options.entry.launch.block, "A lone kernel's block, as in '16, 16'")
        ->option_text("EXPR");
    app.add_option("--cell", options.notebook_cell, "Check only this cell of a notebook")
        ->option_text("N");
    app.add_flag("--debug", options.debug,
                 "Then open gdb at the first error, or at the kernel's start");
    app.add_flag("--full", options.full, "Check every block, and leave out no host loop: slow");
    app.add_flag("--trace", options.trace, "Show what the threads did, or how one cell came about")
        ->option_text("[ROW,COL]");
    add_output(app, "--figure", options.figure, "Draw the trace, as .svg or .html");
    add_output(app, "--report", options.report, "Write the verdict and the findings as JSON");
    app.add_option_function<std::string>(
           "--timeout", [&](const auto& text) { options.timeout_seconds = parse_timeout(text); },
           "Stop the program after this long (default: 900, or 60 for one block)")
        ->option_text("SECONDS");
    app.footer(
        "What follows -- goes to the program. Its stdin and stdout are its own; findings go to\n"
        "stderr. It runs on this machine like any other program: this is no sandbox.\n\n"
        "Examples:\n"
        "  clinic check my.cu\n"
        "  clinic check my.cu --trace 2,3\n"
        "  clinic check kernel_only.cu --size 5x7x3\n"
        "  clinic check nvcc -O2 -arch=sm_75 -o my my.cu\n"
        "  clinic check main.cu kernels.cu -I include -D TILE=16 -- 100 100");
    if (!parse(app, sift(arguments, options))) return exit_right;

    options.program.build.sources.assign(sources.begin(), sources.end());
    options.program.build.include_dirs.assign(include_dirs.begin(), include_dirs.end());
    return check(options);
}

int list_command(CLI::App& app, const CommandWords& arguments) {
    app.footer("Example:\n  clinic list");
    return parse(app, arguments) ? list_lessons() : exit_right;
}

int tour_command(CLI::App& app, const CommandWords& arguments) {
    std::string backend = "auto";
    app.add_option("--backend", backend, "Where to run; auto takes a GPU if there is one")
        ->check(CLI::IsMember({"auto", "gpu", "cpu"}))
        ->option_text("auto|gpu|cpu");
    app.footer("Example:\n  clinic tour --backend cpu");
    return parse(app, arguments) ? tour(backend) : exit_right;
}

int practice_command(CLI::App& app, const CommandWords& arguments) {
    PracticeOptions options;
    std::string dir = options.dir.string();
    app.add_option("NN", options.lesson,
                   "The exercise: 01 to 17, 23 to 26, write_kernel, write_host or write_tiles")
        ->type_name("");
    app.add_option("--set", options.set, "Which exercises count (default: bugs, 01 to 11)")
        ->check(CLI::IsMember({"bugs", "write", "speed", "tensor", "all"}))
        ->option_text("bugs|write|speed|tensor|all");
    app.add_option("--dir", dir, "Where your files are (default: practice)")->option_text("DIR");
    app.add_flag("--watch", options.watch, "Judge the file again on every save");
    app.add_flag("--hint", options.hint, "Give one more hint");
    add_output(app, "--report", options.report, "Only judge, and write each state as JSON");
    app.footer(
        "With no NN, it takes the first exercise of the set that is not solved.\n\nExamples:\n"
        "  clinic practice\n  clinic practice 03 --watch\n  clinic practice write_kernel --hint\n"
        "  clinic practice --set all --dir handed_in --report marks.json");
    if (!parse(app, arguments)) return exit_right;
    options.dir = dir;
    return practice(options);
}

int bench_command(CLI::App& app, const CommandWords& arguments) {
    BenchOptions options;
    CommandWords sizes;
    app.add_option("--size", sizes, "Time this shape, not the usual ones; may be repeated")
        ->option_text("MxNxK");
    app.add_option("--lesson", options.lessons, "Time only this lesson; may be repeated")
        ->option_text("NN");
    add_output(app, "--report", options.report, "Write the times as JSON");
    app.footer(
        "It needs a GPU and cuBLAS.\n\nExamples:\n  clinic bench\n"
        "  clinic bench --lesson 22 --size 3000x200x5000 --report times.json");
    if (!parse(app, arguments)) return exit_right;
    for (const std::string& size : sizes) options.sizes.push_back(parse_size(size));
    options.command = "clinic bench";
    for (const std::string& word : arguments) options.command += ' ' + quoted_for_shell(word);
    return run_benchmark(options);
}

/// A word that can follow `clinic`.
struct Subcommand {
    const char* name;
    const char* summary;
    int (*run)(CLI::App& app, const CommandWords& arguments);
};

constexpr Subcommand subcommands[] = {
    {"list", "Name the lessons", list_command},
    {"tour", "Run every lesson, with a line for each", tour_command},
    {"practice", "Fix the bugs, write the kernels, and make them fast", practice_command},
    {"check", "Find the bug in a CUDA program, with no GPU", check_command},
    {"bench", "Time the speed lessons beside cuBLAS", bench_command},
};

int print_help() {
    std::string text =
        "Learn CUDA matrix multiplication, and find the bugs in your own.\n"
        "Usage: clinic COMMAND [OPTIONS]\n\nCommands:\n"
        "  NN        Run lesson NN\n";
    for (const Subcommand& command : subcommands)
        text += sformat("  {:10}{}\n", command.name, command.summary);
    text +=
        "\nEach command takes --help. clinic --version prints the version.\n\n"
        "Examples:\n"
        "  clinic 02\n"
        "  clinic 02 --trace\n"
        "  clinic check my.cu\n";
    show(text);
    return exit_right;
}

int run(const CommandWords& arguments) {
    if (arguments.empty()) return print_help();
    const std::string& word = arguments.front();
    const CommandWords rest(arguments.begin() + 1, arguments.end());
    if (word == "--help" || word == "-h" || word == "help") return print_help();
    if (word == "--version") {
        show(sformat("clinic {}\n", version()));
        return exit_right;
    }
    for (const Subcommand& command : subcommands) {
        if (word != command.name) continue;
        CLI::App app(command.summary, "clinic " + word);
        return command.run(app, rest);
    }
    if (word.ends_with(".cu"))
        throw BadInput(sformat("to check a program, type: {} check {}", clinic_command(), word));
    if (starts_with_digit(word)) return run_lesson(find_lesson(word), rest);
    throw BadInput(sformat("unknown {} {}; see clinic --help",
                           word.starts_with('-') ? "option" : "command", word));
}

}  // namespace
}  // namespace clinic

int main(int argc, char** argv) {
    return clinic::guarded_main("clinic", [&] { return clinic::run({argv + 1, argv + argc}); });
}
