// Every output of every command, against all that it must not replace.
#include <regex>

#include "cli/commands.hpp"
#include "has.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

struct Writer {
    const char* name;
    std::string command;
    std::vector<std::string> outputs;  // Its options.
    std::vector<std::string> inputs;   // What it reads, under names that do not protect them.
};

const std::vector<std::string> lesson_outputs = {"--output", "--report", "--figure"};

const Writer writers[] = {
    {"Program",
     "check whole.cu -- 8 a.svg <b.svg",
     {"--report", "--figure"},
     {"sizes.svg", "a.svg", "b.svg"}},
    {"Kernel", "check kernel.cu --size 4x4x4", {"--report", "--figure"}, {"sizes.svg"}},
    {"Lesson",
     "03 --variant mine.cu --a a.svg --b b.svg",
     lesson_outputs,
     {"sizes.svg", "a.svg", "b.svg"}},
    {"DataFile", "10 --variant files.cu --input data.svg", lesson_outputs, {"data.svg"}},
    {"Practice",
     "practice 03",
     {"--report"},
     {"sizes.svg", "practice/notes.txt", "practice/03_index_math.hints.txt"}},
    {"Bench", "bench", {"--report"}, {}},
};

class Outputs : public Commands, public testing::WithParamInterface<Writer> {
protected:
    void SetUp() override {
        Commands::SetUp();
        for (const char* name : {"whole.cu", "kernel.cu", "mine.cu", "practice/03_index_math.cu"})
            write(name,
                  sformat("#include \"{}\"\n{}", at("sizes.svg").string(), read_file(at(name))));
        write("files.cu", read_text(prefix() / "share/clinic/lessons/10_matvec_files/fixed.cu"));
        // A checked program would find the simulator hidden too.
        if (GetParam().command.starts_with("check")) environment.erase("CUDA_VISIBLE_DEVICES");
        write("sizes.svg", "// A header.\n");
        write("a.svg", "1 2\n3 4\n");
        write("b.svg", "5 6\n7 8\n");
        write("data.svg", "2  1 2  3 4  5 6\n");
        write("practice/notes.txt", "My notes.\n");
        write("practice/03_index_math.hints.txt", "Hint 1 of 3: Count.\n");
    }

    [[nodiscard]] ProcessResult run_with(const std::string& options) const {
        std::string words = GetParam().command + ' ';
        return clinic(words.insert(words.find(' '), ' ' + options));
    }

    void expect_kept(const std::string& name) const {
        const std::string text = read_file(at(name));
        for (const std::string& option : GetParam().outputs) {
            const ProcessResult result = run_with(sformat("{} {}", option, name));
            EXPECT_EQ(result.exit_status, exit_bad_input) << option << ' ' << name;
            EXPECT_TRUE(has(result.err, sformat("{} {} would take the place of", option, name)));
            EXPECT_EQ(result.out, "");
            EXPECT_EQ(read_file(at(name)), text);
        }
    }
};

TEST_P(Outputs, AreAllInThisTable) {
    const std::string help = run_with("--help").out;
    const std::regex file_option("(--[a-z]+) FILE ");
    std::vector<std::string> options;
    for (std::sregex_iterator match(help.begin(), help.end(), file_option), end; match != end;
         ++match) {
        const std::string option = (*match)[1];
        if (option != "--a" && option != "--b" && option != "--input") options.push_back(option);
    }
    EXPECT_TRUE(std::ranges::is_permutation(options, GetParam().outputs)) << help;
}

TEST_P(Outputs, NeverReplaceASource) {
    for (const char* name : {"x.cu", "X.CU", "x.cuh", "x.h", "x.hpp", "x.c", "x.cpp", "x.ipynb"}) {
        write(name, "my work");
        expect_kept(name);
    }
    fs::create_symlink("x.cu", at("link.svg"));
    expect_kept("link.svg");
}

TEST_P(Outputs, NeverReplaceAnInputOrEachOther) {
    for (const std::string& name : GetParam().inputs) {
        expect_kept(name);
        fs::create_symlink(name, at("link.svg"));
        expect_kept("./link.svg");
        fs::remove(at("link.svg"));
    }
    for (const std::string& first : GetParam().outputs) {
        for (const std::string& second : GetParam().outputs) {
            if (first >= second) continue;
            const ProcessResult result = run_with(sformat("{} x.svg {} ./x.svg", first, second));
            EXPECT_EQ(result.exit_status, exit_bad_input);
            EXPECT_TRUE(has(result.err, "would take the place of the file of --"));
        }
    }
    EXPECT_FALSE(fs::exists(at("x.svg")));
}

TEST_P(Outputs, ReplaceEarlierOnes) {
    std::string options;
    for (const std::string& option : GetParam().outputs) {
        write(option.substr(2) + ".svg", "earlier");
        options += sformat("{} {}.svg ", option, option.substr(2));
    }
    const ProcessResult result = run_with(options);
    const bool needs_gpu = GetParam().command == "bench";
    EXPECT_EQ(result.exit_status, needs_gpu ? exit_cannot_run : exit_right) << result.err;
    for (const std::string& option : GetParam().outputs)
        EXPECT_EQ(read_file(at(option.substr(2) + ".svg")) == "earlier", needs_gpu) << option;
}

INSTANTIATE_TEST_SUITE_P(Each, Outputs, testing::ValuesIn(writers),
                         [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace clinic
