// A whole program's kernels, at sizes that it does not use.
#include "cli/checking.hpp"
#include "has.hpp"

namespace clinic {
namespace {

class OtherSizes : public Checking {
protected:
    /// "severity line message" for each such finding in a program that must get no error.
    std::string findings_for(const std::string& kernel) {
        const ProcessResult result = check_text(kernel + square_main);
        EXPECT_EQ(result.exit_status, 0) << result.err;
        const nlohmann::json json = report();
        EXPECT_EQ(json["verdict"], "right");
        std::string text;
        for (const nlohmann::json& finding : json["findings"]) {
            if (finding["kind"] != "other-sizes") continue;
            text += finding["severity"].get<std::string>() + " " + finding["line"].dump() + " " +
                    finding["message"].get<std::string>();
        }
        return text;
    }
};

TEST_F(OtherSizes, NothingIsSaidOfAKernelThatIsAlwaysRight) {
    EXPECT_EQ(findings_for(guarded_kernel), "");
    EXPECT_EQ(findings_for(tiled_kernel), "");
}

TEST_F(OtherSizes, AStrideThatEqualSizesHideIsAWarningAtItsLine) {
    EXPECT_TRUE(has(findings_for(edited(guarded_kernel, "a[row * k", "a[row * m")),
                    "warning 6 times is right at this program's sizes, but wrong on "));
    EXPECT_TRUE(has(findings_for(edited(tiled_kernel, "(start + y) * n", "(start + y) * k")),
                    "warning 9 "));
}

TEST_F(OtherSizes, SoIsAGuard) {
    EXPECT_TRUE(has(findings_for(edited(guarded_kernel, "col >= n", "col >= k")), "warning "));
}

TEST_F(OtherSizes, NeedingWholeTilesIsANote) {
    EXPECT_EQ(findings_for(edited(guarded_kernel, "if (row >= m || col >= n) return;", "")),
              "note 1 times is right only when m and n are multiples of 8");
}

TEST_F(OtherSizes, NothingIsSaidIfASizeIsAlsoAConstant) {
    EXPECT_EQ(findings_for(edited(guarded_kernel, "b[i * n", "b[i * 32")), "");
}

TEST_F(OtherSizes, TheProgramsOwnStartUpRunsOnce) {
    const std::string start_up = "#include <cstdio>\nint noted = fputs(\"x\", fopen(\"" +
                                 at("log").string() + "\", \"a\"));\n";
    EXPECT_TRUE(
        has(findings_for(start_up + edited(guarded_kernel, "a[row * k", "a[row * m")), "warning"));
    EXPECT_EQ(read_file(at("log")), "x");
}

}  // namespace
}  // namespace clinic
