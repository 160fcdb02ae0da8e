// In `common`, a name stands for one thing, and a lesson's name stands in one place.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <regex>
#include <set>
#include <string>

#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

/// The texts of the C++ and CUDA sources, by their paths below `common`.
std::map<std::string, std::string> common_sources() {
    const std::set<std::filesystem::path> extensions{".cpp", ".hpp", ".h", ".cu", ".inc"};
    std::map<std::string, std::string> sources;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(COMMON_DIR)) {
        if (extensions.contains(entry.path().extension()))
            sources[entry.path().lexically_relative(COMMON_DIR)] = read_file(entry.path());
    }
    return sources;
}

/// The first group of a pattern, for each line that has it and is no comment.
std::set<std::string> matches_in(const std::string& text, const std::regex& pattern) {
    std::set<std::string> found;
    for (std::string_view line : split_lines(text)) {
        line = line.substr(0, line.find("//"));
        std::match_results<std::string_view::const_iterator> match;
        if (std::regex_search(line.begin(), line.end(), match, pattern)) found.insert(match[1]);
    }
    return found;
}

using Owners = std::map<std::string, std::set<std::string>>;

void expect_one_owner_each(const Owners& owners) {
    EXPECT_FALSE(owners.empty());
    for (const auto& [name, files] : owners)
        EXPECT_EQ(files.size(), 1U) << name << ": " << testing::PrintToString(files);
}

TEST(Names, NoTwoFilesShareOne) {
    Owners owners;
    for (const auto& [path, text] : common_sources()) {
        const std::string name = std::filesystem::path(path).filename();
        if (name != "main.cpp" && !path.starts_with("simulator/include/"))
            owners[name].insert(path);
    }
    expect_one_owner_each(owners);
}

TEST(Names, NoTwoTypesShareOne) {
    // What stands directly in a namespace is not indented. CUDA's names start with a small letter.
    const std::regex definition(
        R"(^(?:struct|class|union|enum class|enum|using) ([A-Z]\w*)(?: final)? [{:=])");
    Owners owners;
    for (const auto& [path, text] : common_sources()) {
        for (const std::string& name : matches_in(text, definition)) owners[name].insert(path);
    }
    expect_one_owner_each(owners);
}

const char* const lesson_table = "protocol/lessons.hpp";

TEST(Names, FindingsPointToLessonsOfTheCatalogue) {
    const std::set<std::string> catalogue = matches_in(read_file(LESSONS_DIR "/CMakeLists.txt"),
                                                       std::regex(R"(^clinic_lesson\((\w+))"));
    const std::set<std::string> named =
        matches_in(common_sources().at(lesson_table), std::regex("\"(.*)\""));
    EXPECT_FALSE(named.empty());
    for (const std::string& name : named) EXPECT_TRUE(catalogue.contains(name)) << name;
}

TEST(Names, OnlyOneFileSpellsALesson) {
    for (const auto& [path, text] : common_sources()) {
        const bool spells = std::ranges::any_of(split_lines(text), [](std::string_view line) {
            return matches_any(line.substr(0, line.find("//")), "*[!A-Za-z0-9_][0-9][0-9]_[a-z]*");
        });
        EXPECT_EQ(spells, path == lesson_table) << path;
    }
}

}  // namespace
}  // namespace clinic
