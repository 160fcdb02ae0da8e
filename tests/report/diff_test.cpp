#include "report/text/diff.hpp"

#include <gtest/gtest.h>

#include "matrix/random.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

TEST(Diff, HasHunksWithTheirLineNumbers) {
    EXPECT_EQ(
        unified_diff({"old", "a\nb\nc\nd\ne\nf\n"}, {"new", "a\nB\nc\nd\ne\nf\ng\n"}, 1, false),
        "--- old\n+++ new\n@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n@@ -6 +6,2 @@\n f\n+g\n");
    EXPECT_EQ(unified_diff({"old", "a\n"}, {"new", "a\n"}, 3, false), "");
}

TEST(Diff, HoldsBothTextsAndKeepsWhatTheyShare) {
    Random random(1);
    for (int round = 0; round < 100; ++round) {
        std::string before;
        std::string after = "new\n";
        int shared = 0;
        for (int i = random.between(0, 20); i > 0; --i) {
            const std::string line = {static_cast<char>('a' + random.between(0, 3)), '\n'};
            const int side = random.between(0, 2);
            if (side != 0) before += line;
            if (side != 1) after += line;
            if (side == 2) ++shared;
        }
        const std::string diff = unified_diff({"x", before}, {"y", after}, 99, false);
        const std::vector<std::string_view> lines = split_lines(diff);
        std::string old_side;
        std::string new_side;
        for (std::size_t i = 3; i < lines.size(); ++i) {
            if (lines[i][0] != '+') old_side += std::string(lines[i].substr(1)) + '\n';
            if (lines[i][0] != '-') new_side += std::string(lines[i].substr(1)) + '\n';
            if (lines[i][0] == ' ') --shared;
        }
        EXPECT_EQ(old_side, before);
        EXPECT_EQ(new_side, after);
        EXPECT_LE(shared, 0) << diff;
    }
}

}  // namespace
}  // namespace clinic
