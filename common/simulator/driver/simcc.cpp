/// @file
/// `clinic_simcc`: compile() for the build system. clinic_simulator_program() is its only caller.

#include <span>
#include <string>

#include "simulator/driver/compile.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace {

namespace fs = std::filesystem;
using namespace clinic;

std::string escaped_for_make(const fs::path& path) {
    std::string escaped;
    for (const char byte : fs::absolute(path).string()) {
        if (byte == ' ' || byte == '#') escaped += '\\';
        if (byte == '$') escaped += '$';
        escaped += byte;
    }
    return escaped;
}

/// The simulator's library is left out: a program that loads it need not be built again for it.
std::string make_rule(const fs::path& output, std::vector<fs::path> inputs) {
    inputs.push_back(sim::simulator_folder() / "link.rsp");
    for (const auto& entry :
         fs::recursive_directory_iterator(sim::simulator_folder() / "include")) {
        if (entry.is_regular_file()) inputs.push_back(entry.path());
    }
    std::string rule = escaped_for_make(output) + ":";
    for (const fs::path& input : inputs) rule += " " + escaped_for_make(input);
    return rule + "\n";
}

/// Each argument is `KEY=VALUE`.
int build_program(std::span<char*> arguments) {
    sim::Build build;
    fs::path output;
    fs::path depfile;
    for (const std::string argument : arguments) {
        const std::string key = argument.substr(0, argument.find('='));
        const std::string value = argument.substr(argument.find('=') + 1);
        if (key == "source") {
            build.sources.emplace_back(value);
        } else if (key == "include_dir") {
            build.include_dirs.emplace_back(value);
        } else if (key == "definition") {
            build.definitions.push_back(value);
        } else if (key == "epilogue_file") {
            build.epilogue = read_text(value);
        } else if (key == "object") {
            build.objects.emplace_back(value);
        } else if (key == "names_relative_to") {
            build.names_relative_to = value;
        } else if (key == "output") {
            output = value;
        } else if (key == "depfile") {
            depfile = value;
        } else {
            throw BadInput(sformat("unknown argument {}", argument));
        }
    }
    fs::create_directories(output.parent_path());
    replace_file(depfile, make_rule(output, sim::compile(build, output)));
    return exit_right;
}

}  // namespace

int main(int argc, char** argv) {
    return guarded_main("clinic_simcc",
                        [&] { return build_program(std::span(argv, argc).subspan(1)); });
}
