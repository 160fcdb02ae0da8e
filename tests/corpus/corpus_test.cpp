// Runs `clinic check` on every program in this folder, and on every fault in faults.tsv.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "table.hpp"

namespace clinic::test {
namespace {

namespace fs = std::filesystem;
using Strings = std::vector<std::string>;

/// A row of faults.tsv.
struct Fault {
    fs::path patch;  ///< As `program/fault`, with no extension.
    std::string severity;
    Strings kinds;  ///< Any one of them is right.
    Strings lines;  ///< Any one of them is fair.
    std::string cause;
};

Strings programs() {
    Strings names;
    for (const auto& entry : fs::directory_iterator(CORPUS_DIR)) {
        if (entry.is_directory()) names.push_back(entry.path().filename());
    }
    std::sort(names.begin(), names.end());
    return names;
}

std::vector<Fault> faults() {
    std::vector<Fault> all;
    for (const Strings& row : read_table(CORPUS_DIR "/faults.tsv")) {
        all.push_back(
            {row.at(0), row.at(1), split(row.at(2), '|'), split(row.at(3), ','), row.at(5)});
    }
    return all;
}

/// Checks the program in a folder, with the options and the input that lie beside it.
ProcessResult check(const fs::path& folder, const std::string& timeout, const fs::path& report) {
    const std::string input = fs::exists(folder / "stdin.txt") ? "stdin.txt" : "/dev/null";
    const std::string options = fs::exists(folder / "options.txt") ? "$(cat options.txt)" : "";
    const std::string script =
        "exec \"$0\" check --timeout $1 --report \"$2\" *.cu " + options + " <" + input;
    return run_process(
        {.arguments = {"sh", "-c", script, CLINIC, timeout, report}, .directory = folder});
}

/// The file that a patch changes.
std::string target_of(const fs::path& patch) {
    return split(read_text(patch), '\n').at(0).substr(std::string_view("--- ").size());
}

/// Whether a line such as `main.cu:14: error: ... [race]` reports the fault.
bool reports(const std::string& headline, const Fault& fault, const std::string& file) {
    const auto has_line = [&](const std::string& line) {
        return headline.starts_with(file + ":" + line + ": " + fault.severity + ": ");
    };
    const auto has_kind = [&](const std::string& kind) {
        return headline.ends_with("[" + kind + "]");
    };
    return std::any_of(fault.lines.begin(), fault.lines.end(), has_line) &&
           std::any_of(fault.kinds.begin(), fault.kinds.end(), has_kind);
}

/// A report's kernels as verdicts.tsv has them: `NAME=MxNxK` if right, and else `NAME=VERDICT`.
Strings kernels_in(const nlohmann::json& report) {
    Strings kernels;
    for (const nlohmann::json& kernel : report["kernels"]) {
        std::string name = kernel["name"];
        std::erase(name, ' ');
        const std::string verdict = kernel["verdict"];
        kernels.push_back(verdict != "right" ? sformat("{}={}", name, verdict)
                                             : sformat("{}={}x{}x{}", name, kernel["m"].dump(),
                                                       kernel["n"].dump(), kernel["k"].dump()));
    }
    return kernels;
}

class CorrectProgram : public testing::TestWithParam<std::string> {};

TEST_P(CorrectProgram, GetsItsVerdictsAndPrintsWhatTheH100Printed) {
    const fs::path folder = fs::path(CORPUS_DIR) / GetParam();
    const TemporaryDirectory scratch;
    const ProcessResult result = check(folder, "120", scratch.path() / "report.json");
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_EQ(result.out, read_file(folder / "h100.txt"));

    const std::vector<Strings> table = read_table(CORPUS_DIR "/verdicts.tsv");
    const auto row = std::find_if(table.begin(), table.end(),
                                  [](const Strings& each) { return each.at(0) == GetParam(); });
    ASSERT_NE(row, table.end()) << "verdicts.tsv lacks this program";
    const auto report = nlohmann::json::parse(read_file(scratch.path() / "report.json"));
    EXPECT_EQ(report["verdict"], row->at(1)) << result.err;
    EXPECT_EQ(kernels_in(report), split(row->at(2), ' ')) << result.err;
}

INSTANTIATE_TEST_SUITE_P(Corpus, CorrectProgram, testing::ValuesIn(programs()),
                         [](const auto& test) { return test.param; });

class FaultyProgram : public testing::TestWithParam<Fault> {};

TEST_P(FaultyProgram, GetsARightKindAtAFairLine) {
    const Fault& fault = GetParam();
    const fs::path patch = (CORPUS_DIR / fault.patch).concat(".patch");
    const TemporaryDirectory copy;
    fs::copy(patch.parent_path(), copy.path(), fs::copy_options::recursive);
    const ProcessResult patched = run_process(
        {.arguments = {"patch", "--fuzz=0", "-p0", "-i", patch}, .directory = copy.path()});
    ASSERT_EQ(patched.exit_status, 0) << patched.out << patched.err;

    const ProcessResult result = check(copy.path(), fault.kinds.at(0) == "timeout" ? "1" : "120",
                                       copy.path() / "report.json");
    const bool is_error = fault.severity == "error";
    EXPECT_EQ(result.exit_status, is_error ? 1 : 0);

    Strings headlines = split(result.err, '\n');
    std::erase_if(headlines, [&](const std::string& line) {
        return line.find(": " + fault.severity + ": ") == std::string::npos;
    });
    // The root cause comes first, so a right error behind a wrong one does not count.
    if (is_error && !headlines.empty()) headlines.resize(1);
    const std::string file = target_of(patch);
    EXPECT_TRUE(std::any_of(headlines.begin(), headlines.end(),
                            [&](const std::string& line) { return reports(line, fault, file); }))
        << fault.cause << "\nExpected " << testing::PrintToString(fault.kinds) << " at "
        << testing::PrintToString(fault.lines) << ", and got:\n"
        << result.err;
}

INSTANTIATE_TEST_SUITE_P(Corpus, FaultyProgram, testing::ValuesIn(faults()), [](const auto& test) {
    return test.param.patch.parent_path().string() + "_" + test.param.patch.filename().string();
});

}  // namespace
}  // namespace clinic::test
