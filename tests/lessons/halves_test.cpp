// The lessons in halves: the learner's files, and a card that is too old.
#include <nlohmann/json.hpp>

#include "course/fixtures.hpp"

namespace clinic {
namespace {

using Halves = OnEachBackend<std::string>;

TEST_P(Halves, ComeFromTheLearnersFilesRounded) {
    const Desk desk;
    replace_file(desk / "a.txt", "0.1 2\n3 2049\n");
    replace_file(desk / "b.txt", "1\n0.5\n");
    const std::vector<std::string> options = {"--backend", backend.name(), "--a",      "a.txt",
                                              "--b",       "b.txt",        "--output", "c.txt",
                                              "--report",  "r.json"};
    EXPECT_EQ(desk.run("24_wmma_fragments", options).exit_status, 0);
    EXPECT_EQ(read_file(desk / "c.txt"), "1.0996094\n1027\n");
    EXPECT_EQ(nlohmann::json::parse(read_file(desk / "r.json"))["trials"][0]["type"], "half");

    replace_file(desk / "b.txt", "1\n70000\n");
    EXPECT_TRUE(has(desk.run("24_wmma_fragments", options).err, "too large for a half"));
}

INSTANTIATE_TEST_SUITE_P(Each, Halves, on_each_backend<std::string>({"as_told"}), backend_and_case);

TEST(HalvesOfTheLearner, AFileOfFloatsIsToldWhatToWrite) {
    const ProcessResult result =
        Desk().run("clinic", {"23", "--variant", solution_of(find_lesson("12")).source});
    EXPECT_EQ(result.exit_status, exit_bad_input);
    EXPECT_TRUE(has(result.err, "it must define `cudaError_t launch(const __half* a"));
#ifndef __clang__  // clang's complaint names no types.
    EXPECT_TRUE(has(result.err, "write __half in place of float"));
#endif
}

TEST(HalvesOfTheLearner, AMissingTransIsBlamedOnItsLdmatrixEvenInAPaddedTile) {
    const Desk desk;
    replace_file(desk / "my.cu",
                 edited(source_of("25", "kernel"), "ldmatrix_trans(part_b", "ldmatrix(part_b"));
    const std::string said =
        desk.run("clinic", {"25", "--backend", "cpu", "--variant", "my.cu", "--size", "16x16x16"})
            .out;
    EXPECT_TRUE(has(said, "ldmatrix(part_b[x]"));
    EXPECT_TRUE(has(said, "ldmatrix needs .trans"));
}

TEST(HalvesOfTheLearner, APartThatIsNeverLoadedGetsAnError) {
    const Desk desk;
    replace_file(desk / "my.cu", edited(source_of("25", "kernel"), "int x = 0; x < PARTS_N",
                                        "int x = 1; x < PARTS_N"));
    const std::string said =
        desk.run("clinic", {"25", "--backend", "cpu", "--variant", "my.cu", "--size", "19x40x24"})
            .out;
    EXPECT_TRUE(has(said, "my.cu is wrong"));
#ifndef __clang__  // What clang leaves in an unset register is an ordinary half.
    EXPECT_TRUE(has(said, "registers that were never set"));
#endif
}

/// A copy of the project on a machine whose GPU is a T4.
class OldCard : public testing::Test {
protected:
    void SetUp() override {
        namespace fs = std::filesystem;
        create_file(desk_ / "lib/clinic/workers/gpu/probe", "#!/bin/sh\nprintf '75 9999999 T4'\n");
        fs::permissions(desk_ / "lib/clinic/workers/gpu/probe", fs::perms::owner_all);
        for (const char* part :
             {"share", "lib/clinic/libclinic_lessons.so", "lib/clinic/workers/cpu"}) {
            fs::create_symlink(prefix() / part, desk_ / part);
        }
        fs::create_directory(desk_ / "bin");
        fs::copy_file(prefix() / "bin/clinic", desk_ / "bin/clinic");
    }

    [[nodiscard]] ProcessResult clinic(const std::vector<std::string>& arguments) const {
        return desk_.run(desk_ / "bin/clinic", arguments);
    }

    Desk desk_;
};

TEST_F(OldCard, LeavesANewerLessonToTheSimulator) {
    const std::string reason = "compute capability 8.0 or later";
    const ProcessResult lesson = clinic({"25", "--size", "3x5x7"});
    EXPECT_EQ(lesson.exit_status, exit_right) << lesson.err;
    EXPECT_TRUE(has(lesson.out, "on the CPU simulator\nThe GPU is not used"));
    EXPECT_TRUE(has(lesson.out, reason));
    for (const ProcessResult& refused :
         {clinic({"25", "--backend", "gpu"}), clinic({"bench", "--lesson", "26"})}) {
        EXPECT_EQ(refused.exit_status, exit_cannot_run);
        EXPECT_TRUE(has(refused.err, reason));
    }
}

TEST_F(OldCard, IsLeftUnusedIfNvccCouldNotBuildTheLesson) {
    create_file(desk_ / "lib/clinic/workers/gpu/23_half_precision.unbuilt", "");
    const ProcessResult lesson = clinic({"23", "--size", "3x5x7"});
    EXPECT_EQ(lesson.exit_status, exit_right) << lesson.err;
    EXPECT_TRUE(has(lesson.out, "needs sm_75"));
}

}  // namespace
}  // namespace clinic
