/// @file
/// A folder for a test's files, and ways to look at what is said of them.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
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

    /// Writes a shell script that can be run, and returns where it is.
    std::string write_script(const std::string& name, const std::string& text) {
        write(name, "#!/bin/sh\n" + text + "\n");
        std::filesystem::permissions(at(name), std::filesystem::perms::owner_all);
        return at(name);
    }

private:
    TemporaryDirectory folder_;
};

/// The message of the error that an action throws.
template <typename Error>
std::string message_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

}  // namespace clinic
