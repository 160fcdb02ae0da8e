/// @file
/// A folder for a test's source files.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "support/files.hpp"

namespace clinic {

/// A fixture with a fresh folder.
class Workspace : public testing::Test {
protected:
    /// The full path of a file in the folder.
    [[nodiscard]] std::filesystem::path at(const std::string& name) const {
        return folder_.path() / name;
    }

    /// Writes a file, and the folders that lead to it.
    void write(const std::string& name, const std::string& text) const {
        std::filesystem::create_directories(at(name).parent_path());
        replace_file(at(name), text);
    }

private:
    TemporaryDirectory folder_;
};

/// For `EXPECT_TRUE`: shows the text if it lacks the part.
inline testing::AssertionResult holds(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

}  // namespace clinic
