// Includes run one way. This is the list of those that are allowed.
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "support/files.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// For each folder of `common`, those that it builds on. It may include them, and all that they
/// may.
const std::map<std::string, std::set<std::string>> builds_on = {
    {"support", {}},
    {"matrix", {"support"}},
    {"protocol", {"matrix"}},
    {"report", {"protocol"}},
    {"simulator/include", {}},
    {"simulator/source", {"support"}},
    {"simulator/runtime", {"protocol", "simulator/include", "simulator/source"}},
    {"simulator/libraries", {"simulator/runtime"}},
    {"simulator/ptx", {"simulator/runtime"}},
    {"simulator/driver", {"protocol", "simulator/source"}},
    {"checker/arithmetic", {"simulator/runtime"}},
    {"checker/findings", {"checker/arithmetic", "simulator/libraries", "simulator/ptx"}},
    {"checker/shadow", {"checker/findings"}},
    {"checker/product", {"checker/shadow"}},
    {"checker/rules", {"checker/product"}},
    {"checker/trace", {"checker/product"}},
    {"checker/sampling", {"checker/rules"}},
    {"checker/session", {"checker/sampling", "checker/trace"}},
    {"harness", {"report", "simulator/driver"}},
    {"judge", {"harness"}},
    {"entries", {"harness"}},
    {"bench", {"harness"}},
    {"course", {"bench", "judge"}},
    {"cli", {"course", "entries"}},
};

bool may_include(const std::string& from, const std::string& to) {
    bool allowed = from == to;
    for (const std::string& below : builds_on.at(from)) allowed |= may_include(below, to);
    return allowed;
}

/// The listed folder that a path below `common` lies in. Empty if there is none.
std::string folder_of(const std::string& path) {
    for (const auto& [folder, below] : builds_on) {
        if (path.starts_with(folder + "/")) return folder;
    }
    return "";
}

TEST(Layout, NoFolderBuildsOnItself) {
    for (const auto& [folder, below] : builds_on) {
        for (const std::string& other : below) EXPECT_FALSE(may_include(other, folder)) << folder;
    }
}

TEST(Layout, EveryIncludeIsAllowed) {
    constexpr std::string_view directive = "#include \"";
    int includes = 0;
    for (const auto& entry : fs::recursive_directory_iterator(COMMON_DIR)) {
        if (!entry.is_regular_file() || entry.path().filename() == "CMakeLists.txt") continue;
        const std::string file = entry.path().lexically_relative(COMMON_DIR);
        ASSERT_NE(folder_of(file), "") << file << " is in no listed folder";
        const std::string text = read_file(entry.path());
        for (std::string_view line : split_lines(text)) {
            if (!line.starts_with(directive)) continue;
            line.remove_prefix(directive.size());
            const std::string name(line.substr(0, line.find('"')));
            const fs::path beside = entry.path().parent_path() / name;
            const std::string target =
                folder_of(fs::exists(beside) ? fs::relative(beside, COMMON_DIR).string() : name);
            EXPECT_TRUE(may_include(folder_of(file), target)) << file << " includes " << name;
            ++includes;
        }
    }
    EXPECT_GT(includes, 0);
}

}  // namespace
}  // namespace clinic
