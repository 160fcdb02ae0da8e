// `clinic check --debug`, with a real gdb that reads its commands from a file.
#include "cli/checking.hpp"
#include "has.hpp"

namespace clinic {
namespace {

class Debugger : public Checking {
protected:
    void SetUp() override {
        if (shell("command -v gdb").exit_status != 0) GTEST_SKIP() << "there is no gdb";
    }

    /// What gdb prints.
    std::string session(const std::string& source, const std::string& commands) {
        write("my.cu", source);
        write("commands", commands);
        return shell(R"("$0" check my.cu --debug < commands)").out;
    }
};

TEST_F(Debugger, StopsInTheThreadAndAtTheLineOfTheFirstError) {
    const std::string out =
        session(edited(guarded_kernel, "c[row * n + col]", "c[row * n + col + 1]") + square_main,
                "print threadIdx\nprint blockIdx\nprint row\n");
    EXPECT_TRUE(has(out, "my.cu:7"));
    EXPECT_TRUE(has(out, "$1 = {x = 7, y = 7, z = 0}"));
    EXPECT_TRUE(has(out, "$2 = {x = 3, y = 3, z = 0}"));
    EXPECT_TRUE(has(out, "$3 = 31"));
}

TEST_F(Debugger, StopsInTheThreadThatRaces) {
    const std::string out =
        session(edited(tiled_kernel, "__syncthreads();  // Used.", "") + square_main,
                "print threadIdx\nprint right[1]\n");
    EXPECT_TRUE(has(out, "my.cu:11"));
    EXPECT_TRUE(has(out, "$1 = {x = 1, y = 0, z = 0}"));
    EXPECT_TRUE(has(out, "$2 = {2, 3, 4, 0, 1, 2, 3, 4}"));
}

TEST_F(Debugger, StopsAtARightKernelsStartAndAtBreakpoints) {
    const std::string out = session(tiled_kernel + square_main,
                                    "break 14 if threadIdx.x == 3 && blockIdx.y == "
                                    "2\ncontinue\nprint row * 100 + col\nprint gridDim\n");
    EXPECT_TRUE(has(out, "my.cu:4"));
    EXPECT_TRUE(has(out, "$1 = 1603"));
    EXPECT_TRUE(has(out, "$2 = {x = 4, y = 4, z = 1}"));
}

TEST_F(Debugger, OpensOnTheSmallestShapeThatFails) {
    const std::string out = session(edited(guarded_kernel, "b[i * n", "b[i * k"), "print i\n");
    EXPECT_TRUE(has(out, "my.cu:6"));
    EXPECT_TRUE(has(out, "k=2"));
    EXPECT_TRUE(has(out, "$1 = 1"));
}

}  // namespace
}  // namespace clinic
