// `clinic practice`, as a learner uses it.
#include <thread>

#include "course/fixtures.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

using Exercises = testing::TestWithParam<std::string>;

TEST_P(Exercises, StartUnsolvedAndAreSolvedByTheFix) {
    const Desk desk;
    const std::string number = GetParam().substr(0, 2);
    const ProcessResult start = desk.run("clinic", {"practice", number});
    EXPECT_EQ(start.exit_status, 1) << start.err;
    EXPECT_TRUE(has(start.out, "FAIL"));

    const fs::path file = desk / ("practice/" + GetParam() + ".cu");
    EXPECT_TRUE(read_file(file).starts_with(source_of(number, "buggy")));
    replace_file(file, source_of(number, "fixed"));
    const ProcessResult end = desk.run("clinic", {"practice", number});
    EXPECT_EQ(end.exit_status, 0) << end.out << end.err;
    EXPECT_EQ(read_file(file), source_of(number, "fixed"));
}

INSTANTIATE_TEST_SUITE_P(Each, Exercises, testing::ValuesIn(lesson_names(true)),
                         [](const auto& info) { return info.param; });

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
    replace_file(desk / "practice", "a file");
    EXPECT_TRUE(has(desk.run("clinic", {"practice"}).err, "not a folder"));
}

}  // namespace
}  // namespace clinic
