// A lesson's options, through its executable.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "course/assignment.hpp"
#include "course/fixtures.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

class Options : public testing::Test {
protected:
    Options() {
        replace_file(desk / "a.csv", "1,2,3\r\n4,5,6\r\n");
        replace_file(desk / "b.txt", "1 0\n0 1\n1 1\n");
        replace_file(desk / "data.txt", "3  1 2 3  4 5 6  7 8 9  1 0.5 -1");
    }

    ProcessResult run(const std::string& lesson, Arguments arguments, int status = 0) {
        arguments.insert(arguments.end(), {"--backend", "cpu"});
        ProcessResult result = desk.run(find_lesson(lesson).name, arguments);
        EXPECT_EQ(result.exit_status, status) << result.out << result.err;
        return result;
    }

    void expect_refusal(const std::string& lesson, const Arguments& arguments,
                        const std::string& cause) {
        const ProcessResult result = run(lesson, arguments, 2);
        EXPECT_TRUE(has(result.err, cause));
        EXPECT_EQ(std::count(result.err.begin(), result.err.end(), '\n'), 1) << result.err;
        EXPECT_EQ(result.out, "");
    }

    Desk desk;
};

TEST_F(Options, BadInputGetsOneLineAtOnce) {
    expect_refusal("05", {"--size", "0x4x4"}, "at least 1");
    expect_refusal("05", {"--size", "4x4"}, "MxNxK");
    expect_refusal("05", {"--size", "4x4x4x4"}, "MxNxK");
    expect_refusal("05", {"--size", "4x4x"}, "MxNxK");
    expect_refusal("05", {"--size", "4x8,7x2"}, "as many columns as B has rows");
    expect_refusal("05", {"--size", "2000x2000x2000"}, "too large for the CPU simulator");
    expect_refusal("05", {"--size", "9999999999x9999999999x9"}, "too large");
    expect_refusal("05", {"--size", "99999999999999999999x1x1"}, "too large");
    expect_refusal("05", {"--seed", "-1"}, "--seed");
    expect_refusal("05", {"--a", "a.csv"}, "go together");
    expect_refusal("05", {"--a", "a.csv", "--b", "a.csv"}, "as many columns as B has rows");
    expect_refusal("05", {"--a", "a.csv", "--b", "missing.txt"}, "missing.txt");
    expect_refusal("05", {"--a", "a.csv", "--b", "b.txt", "--size", "1x1x1"}, "one kind of input");
    expect_refusal("05", {"--frobnicate"}, "unknown option --frobnicate");
    expect_refusal("05", {"--variant", "forum"}, "buggy and fixed");
    expect_refusal("05", {"--input", "data.txt"}, "lessons 10 and 19");
    expect_refusal("05", {"--trace", "40,0"}, "40");
    expect_refusal("05", {"--figure", "picture.png"}, ".svg");
    expect_refusal("05", {"--output", "no/such/folder"}, "no/such");
    expect_refusal("10", {"--size", "4x4x4"}, "1 column");
    expect_refusal("10", {"--input", "b.txt"}, "b.txt");
}

TEST_F(Options, AShapeOutOfRangeNamesTheLessonThatLiftsTheLimit) {
    expect_refusal("00", {"--size", "33x33x1"}, "05_launch_config");
    expect_refusal("02", {"--size", "17x1x1"}, "05_launch_config");
    expect_refusal("07", {"--size", "16x16x17"}, "09_tile_bounds");
}

TEST_F(Options, OutputHoldsTheResultRightOrWrong) {
    run("03", {"--a", "a.csv", "--b", "b.txt", "--output", "c.txt"});
    EXPECT_EQ(read_file(desk / "c.txt"), "4 5\n10 11\n");
    run("08", {"--variant", "buggy", "--output", "c.txt"}, 1);
    EXPECT_TRUE(read_file(desk / "c.txt").ends_with("\n16 16 16 16 16 16 16 0\n"));
}

TEST_F(Options, ADataFileGivesAnOutputFile) {
    for (const char* lesson : {"10", "19"}) {
        run(lesson, {"--input", "data.txt", "--type", "float", "--output", "output.txt"});
        EXPECT_EQ(read_file(desk / "output.txt"), "-1.000000 \n0.500000 \n2.000000 \n");
        fs::remove(desk / "output.txt");
    }
}

TEST_F(Options, TheSeedDecidesTheNumbers) {
    const auto result_for = [&](const char* seed) {
        run("03", {"--variant", "fixed", "--size", "2x5x3", "--seed", seed, "--output", "c.txt"});
        return read_file(desk / "c.txt");
    };
    EXPECT_EQ(result_for("7"), result_for("7"));
    EXPECT_NE(result_for("7"), result_for("8"));
}

TEST_F(Options, ASizeHasTwoSpellingsAndIsSaidBack) {
    const std::string text = run("03", {"--size", "4x2x8"}).out;
    EXPECT_TRUE(has(text, "a is 4×8, b is 8×2, and c is 4×2"));
    EXPECT_EQ(run("03", {"--size", "4x8,8x2"}).out, text);
}

TEST_F(Options, ASlowKernelIsRightButIsToldOfTheExercise) {
    replace_file(desk / "mine.cu", source_of("12", "kernel"));
    EXPECT_TRUE(has(run("12", {"--variant", "mine.cu"}).out, "reaches the counts of exercise 12"));
    const std::string text = run("13", {"--variant", "mine.cu"}).out;
    EXPECT_TRUE(has(text, "mine.cu is right.\nBut it misses the counts of exercise 13"));
    EXPECT_TRUE(has(text, "practice 13"));
}

TEST(Yardstick, OfALessonWithNoExerciseIsTheLastOneForTheSameCard) {
    EXPECT_EQ(yardstick_for(find_lesson("18")), &find_assignment("17"));
    EXPECT_EQ(yardstick_for(find_lesson("28")), nullptr);
}

TEST_F(Options, ASpeedLessonCountsAtTheSizeGiven) {
    const std::string text = run("13", {"--size", "32x32x64"}).out;
    EXPECT_TRUE(has(text, "What the simulator counts for 32×64 times 64×32"));
    EXPECT_TRUE(has(text, "global loads per multiply-add"));
}

TEST_F(Options, OwnSizesNeedOnlyTheFixToPass) {
    EXPECT_TRUE(has(run("03", {"--size", "3x3x3"}).out, "does not show"));
}

TEST_F(Options, ReportsHoldTheVerdictAndTheFindings) {
    run("05", {"--variant", "buggy", "--report", "r.json"}, 1);
    nlohmann::json report = nlohmann::json::parse(read_file(desk / "r.json"));
    EXPECT_EQ(report["backend"], "cpu");
    EXPECT_EQ(report["correct"], false);
    EXPECT_EQ(report["findings"][0]["kind"], "launch");
    EXPECT_EQ(report["findings"][0]["file"], "lessons/05_launch_config/buggy.cu");
    EXPECT_EQ(report["trials"][0]["passed"], true);

    run("05", {"--report", "r.json"});
    report = nlohmann::json::parse(read_file(desk / "r.json"));
    EXPECT_EQ(report["correct"], true);
    EXPECT_EQ(report["bug"]["correct"], false);
}

TEST_F(Options, TracesAndFiguresHaveTheBugAndTheFix) {
    const std::string text = run("02", {"--trace", "1,0", "--figure", "f.svg"}).out;
    for (const std::string& shown : {text, read_file(desk / "f.svg")}) {
        EXPECT_TRUE(has(shown, "buggy.cu"));
        EXPECT_TRUE(has(shown, "fixed.cu"));
    }
    EXPECT_TRUE(has(text, "74.056"));
    run("04", {"--figure", "f.html"});
    EXPECT_TRUE(has(read_file(desk / "f.html"), "cudaErrorNoDevice"));
}

TEST_F(Options, ADiffIsFromTheBugOrTheStepBefore) {
    EXPECT_TRUE(has(run("02", {"--diff"}).out, "\n+    if (row >= m || col >= n) return;\n"));
    EXPECT_TRUE(run("12", {"--diff"}).out.starts_with("--- lessons/11_timing/fixed.cu\n"));
}

TEST_F(Options, HelpHasAnExampleAndThereIsAVersion) {
    EXPECT_TRUE(has(run("07", {"--help"}).out, "07 --variant my.cu"));
    EXPECT_TRUE(has(run("07", {"--version"}).out, std::string(version())));
}

TEST_F(Options, AHiddenGpuLeavesTheSimulator) {
    Command command = {.arguments = {prefix() / "bin/00_first_kernel"},
                       .environment = {{"CUDA_VISIBLE_DEVICES", ""}}};
    const ProcessResult automatic = run_process(command);
    EXPECT_EQ(automatic.exit_status, 0);
    EXPECT_TRUE(has(automatic.out, "simulator"));
    command.arguments.emplace_back("--backend=gpu");
    EXPECT_EQ(run_process(command).exit_status, 3);
}

}  // namespace
}  // namespace clinic
