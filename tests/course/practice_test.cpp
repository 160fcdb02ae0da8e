// `clinic practice`, as a learner uses it.
#include <map>
#include <nlohmann/json.hpp>
#include <thread>

#include "course/assignment.hpp"
#include "course/fixtures.hpp"
#include "support/encoding.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

using Exercises = testing::TestWithParam<std::string>;

TEST_P(Exercises, StartUnsolvedAndAreSolvedByOurSolution) {
    const Desk desk;
    const Assignment& exercise = find_assignment(GetParam());
    const ProcessResult start = desk.run("clinic", {"practice", exercise.id});
    EXPECT_EQ(start.exit_status, 1) << start.err;
    const bool from_a_bug = exercise.start.filename() == "buggy.cu";
    EXPECT_EQ(bool(has(start.out, "FAIL")), from_a_bug) << start.out;
    EXPECT_EQ(bool(has(start.out, "where it says TODO")), exercise.has_gaps()) << start.out;
    EXPECT_EQ(bool(has(start.out, "MISSED")), !from_a_bug && !exercise.has_gaps()) << start.out;
    EXPECT_GE(exercise.hints.size(), 3U);

    const fs::path file = desk / ("practice/" + GetParam() + ".cu");
    EXPECT_TRUE(read_file(file).starts_with(read_text(exercise.start)));
    replace_file(file, read_text(exercise.solution));
    const ProcessResult end = desk.run("clinic", {"practice", exercise.id});
    EXPECT_EQ(end.exit_status, 0) << end.out << end.err;
    EXPECT_EQ(read_file(file), read_text(exercise.solution));
}

std::vector<std::string> exercise_names() {
    std::vector<std::string> names;
    for (const Assignment& assignment : assignments()) names.push_back(assignment.name);
    return names;
}

INSTANTIATE_TEST_SUITE_P(Each, Exercises, testing::ValuesIn(exercise_names()),
                         [](const auto& info) { return info.param; });

TEST(Practice, TheFirstSpeedExerciseStartsFromTheKernelThatWasTimed) {
    const std::string start = read_text(find_assignment("12").start);
    EXPECT_TRUE(has(source_of("11", "fixed"), start.substr(start.find("constexpr int TILE"))));
    EXPECT_FALSE(has(start, "time_launch"));
}

TEST(Practice, AFailureTooSmallToExplainIsExplainedByALaterTrial) {
    const Desk desk;
    create_file(
        desk / "practice/write_tiles.cu",
        edited(read_text(find_assignment("write_tiles").solution), "tile_b[i][x]", "tile_b[x][i]"));
    const ProcessResult result = desk.run("clinic", {"practice", "write_tiles"});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_TRUE(has(result.out, "[wrong-product]"));
}

TEST(Practice, ASetHasItsOwnProgress) {
    const Desk desk;
    create_file(desk / "practice/write_kernel.cu",
                read_text(find_assignment("write_kernel").solution));
    const ProcessResult write = desk.run("clinic", {"practice", "--set", "write"});
    EXPECT_EQ(write.exit_status, 1);
    EXPECT_TRUE(has(write.out, "Solved 1 of 3: [write_kernel] write_host  write_tiles"));
    EXPECT_TRUE(has(write.out, "practice --set write --hint"));
    EXPECT_TRUE(fs::exists(desk / "practice/write_host.cu"));
    EXPECT_TRUE(has(desk.run("clinic", {"practice", "--set", "all"}).out, "Solved 1 of 24"));

    const ProcessResult tensor = desk.run("clinic", {"practice", "--set", "tensor"});
    EXPECT_EQ(tensor.exit_status, 1);
    EXPECT_TRUE(has(tensor.out, "Solved 0 of 4:  23  24  25  26"));
}

TEST(Practice, TheSpeedSetFollowsTheBlankPages) {
    const Desk desk;
    for (const BlankPage& page : blank_pages()) {
        create_file(desk / ("practice/" + page.name + ".cu"),
                    read_text(find_assignment(page.name).solution));
    }
    EXPECT_TRUE(has(desk.run("clinic", {"practice", "--set", "write"}).out, " 12, and "));
}

TEST(Practice, ABlankPageIsJudgedOnceItIsWrittenOn) {
    const Desk desk;
    create_file(
        desk / "practice/write_kernel.cu",
        edited(read_text(find_assignment("write_kernel").start), "// TODO", "c[0] = 1; //"));
    EXPECT_TRUE(has(desk.run("clinic", {"practice", "write_kernel"}).out, "FAIL"));
}

TEST(Practice, AReportHasEachStateAndLeavesTheFolderAlone) {
    const Desk desk;
    create_file(desk / "in/01_output_indexing.cu", source_of("01", "fixed"));
    create_file(desk / "in/02_bounds_guard.cu", source_of("02", "buggy"));
    create_file(desk / "in/02_bounds_guard.hints.txt", "Hint 1 of 3: Count.\n");
    create_file(desk / "in/03_index_math.cu", "not C++");
    create_file(desk / "in/write_tiles.cu", source_of("03", "fixed"));
    const ProcessResult result =
        desk.run("clinic", {"practice", "--set", "all", "--dir", "in", "--report", "r.json"});
    EXPECT_EQ(result.exit_status, 1) << result.err;
    EXPECT_EQ(std::distance(fs::directory_iterator(desk / "in"), fs::directory_iterator()), 5);

    const nlohmann::json report = nlohmann::json::parse(read_file(desk / "r.json"));
    EXPECT_EQ(report["solved"], 1);
    EXPECT_EQ(report["total"], 24);
    std::map<std::string, nlohmann::json> by_name;
    for (const nlohmann::json& entry : report["exercises"]) by_name[entry["name"]] = entry;
    EXPECT_EQ(by_name["01_output_indexing"]["state"], "solved");
    EXPECT_EQ(by_name["02_bounds_guard"]["state"], "wrong");
    EXPECT_EQ(by_name["02_bounds_guard"]["hints"], 1);
    EXPECT_EQ(by_name["02_bounds_guard"]["findings"][0]["kind"], "out-of-bounds");
    EXPECT_EQ(by_name["03_index_math"]["state"], "refused");
    EXPECT_EQ(by_name["17_async_copies"]["state"], "missing");
    EXPECT_EQ(by_name["write_tiles"]["state"], "slow");
    EXPECT_EQ(by_name["write_tiles"]["counts"][0]["value"], 2);
    EXPECT_EQ(by_name["write_tiles"]["counts"][0]["at_most"], 0.5);
}

TEST(Practice, AReportReplacesOnlyAnEarlierOne) {
    const Desk desk;
    create_file(desk / "practice/03_index_math.cu", "my work");
    create_file(desk / "practice/notes.txt", "my notes");
    fs::create_symlink("practice/notes.txt", desk / "soft.json");
    fs::create_hard_link(desk / "practice/03_index_math.cu", desk / "hard.json");
    for (const char* path : {"practice/03_index_math.cu", "practice/04_error_checking.cu",
                             "practice/notes.txt", "soft.json", "hard.json"}) {
        const ProcessResult result = desk.run("clinic", {"practice", "01", "--report", path});
        EXPECT_EQ(result.exit_status, 2) << path;
        EXPECT_TRUE(has(result.err, "a learner's file"));
    }
    EXPECT_EQ(read_file(desk / "practice/03_index_math.cu"), "my work");
    EXPECT_EQ(read_file(desk / "practice/notes.txt"), "my notes");
    for (int time = 0; time < 2; ++time) {
        EXPECT_EQ(desk.run("clinic", {"practice", "01", "--report", "practice/r.json"}).exit_status,
                  1);
    }
}

TEST(Practice, ProgressComesFromTheFiles) {
    const Desk desk;
    create_file(desk / "my work/01_output_indexing.cu", source_of("01", "fixed"));
    create_file(desk / "my work/03_index_math.cu", source_of("03", "fixed"));
    ProcessResult result = desk.run("clinic", {"practice", "--dir", "my work"});
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_TRUE(has(result.out, "Solved 2 of 11"));
    EXPECT_TRUE(has(result.out, "--dir 'my work'"));
    EXPECT_TRUE(fs::exists(desk / "my work/02_bounds_guard.cu"));
    EXPECT_FALSE(fs::exists(desk / "my work/04_error_checking.cu"));

    replace_file(desk / "my work/01_output_indexing.cu", "not C++");
    fs::remove(desk / "my work/03_index_math.cu");
    result = desk.run("clinic", {"practice", "--dir", "my work"});
    EXPECT_EQ(result.exit_status, 2);
    EXPECT_TRUE(has(result.out, "Solved 0 of 11"));
    EXPECT_TRUE(has(result.out, "01_output_indexing.cu:1"));
    EXPECT_EQ(read_file(desk / "my work/01_output_indexing.cu"), "not C++");
}

TEST(Practice, GivesOneMoreHintEachTime) {
    const Desk desk;
    const auto hint = [&] { return desk.run("clinic", {"practice", "3", "--hint"}).out; };
    std::string text = hint();
    EXPECT_TRUE(has(text, "Hint 1 of 3"));
    EXPECT_FALSE(has(text, "Hint 2"));

    const fs::path kept = desk / "practice/03_index_math.hints.txt";
    replace_file(kept, read_file(kept) + "my own note");
    text = hint();
    EXPECT_TRUE(has(text, "Hint 2 of 3"));
    EXPECT_FALSE(has(text, "Hint 3"));
    EXPECT_TRUE(has(read_file(kept), "my own note\n"));
    EXPECT_TRUE(has(hint(), "03 --diff"));
}

TEST(Practice, WatchJudgesEachSaveUntilSolved) {
    const Desk desk;
    const fs::path file = desk / "practice/03_index_math.cu";
    // The hint is written after the first judgement and before the watch begins.
    std::thread learner([&] {
        for (int i = 0; i < 3000 && !fs::exists(desk / "practice/03_index_math.hints.txt"); ++i) {
            usleep(20'000);
        }
        replace_file(file, source_of("03", "fixed"));
    });
    const ProcessResult result = desk.run("clinic", {"practice", "03", "--watch", "--hint"});
    learner.join();
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_TRUE(has(result.out, "is not solved yet"));
    EXPECT_TRUE(has(result.out, "is solved"));
}

TEST(Practice, RefusesWhatIsNoExercise) {
    const Desk desk;
    EXPECT_EQ(desk.run("clinic", {"practice", "18"}).exit_status, 2);
    EXPECT_EQ(desk.run("clinic", {"practice", "99"}).exit_status, 2);
    EXPECT_TRUE(has(desk.run("clinic", {"practice", "write"}).err, "write_kernel"));
    EXPECT_EQ(desk.run("clinic", {"practice", "--set", "easy"}).exit_status, 2);
    EXPECT_EQ(desk.run("clinic", {"practice", "03", "--set", "speed"}).exit_status, 2);
    EXPECT_EQ(desk.run("clinic", {"practice", "--hint", "--report", "r.json"}).exit_status, 2);
    replace_file(desk / "practice", "a file");
    EXPECT_TRUE(has(desk.run("clinic", {"practice"}).err, "not a folder"));
}

}  // namespace
}  // namespace clinic
