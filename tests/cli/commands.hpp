/// @file
/// A learner's folder in which each command that compiles has a right source to work on.
#pragma once

#include <map>

#include "cli/checking.hpp"
#include "support/encoding.hpp"

namespace clinic {

/// A fixture with `whole.cu`, `kernel.cu`, `mine.cu` for lesson 03, and that exercise solved.
class Commands : public Workspace {
protected:
    void SetUp() override {
        const std::string fixed =
            read_text(prefix() / "share/clinic/lessons/03_index_math/fixed.cu");
        write("whole.cu", guarded_kernel + square_main);
        write("kernel.cu", guarded_kernel);
        write("mine.cu", fixed);
        write("practice/03_index_math.cu", fixed);
        std::filesystem::create_directory(at("tmp"));
        environment = {{"TMPDIR", at("tmp")}, {"CUDA_VISIBLE_DEVICES", ""}};
    }

    /// Writes a shell script that can be run, and returns where it is.
    std::string write_script(const std::string& name, const std::string& text) {
        write(name, "#!/bin/sh\n" + text + "\n");
        std::filesystem::permissions(at(name), std::filesystem::perms::owner_all);
        return at(name);
    }

    /// Runs a line of the shell in the folder. In it, `$0` is `clinic`.
    [[nodiscard]] ProcessResult shell(const std::string& line) const {
        return run_process({.arguments = {"sh", "-c", line, program},
                            .environment = environment,
                            .directory = at("")});
    }

    /// Runs `clinic` with these words.
    [[nodiscard]] ProcessResult clinic(const std::string& words) const {
        return shell("\"$0\" " + words);
    }

    std::string program = prefix() / "bin/clinic";   ///< Which `clinic` runs.
    std::map<std::string, std::string> environment;  ///< What it runs with.
};

}  // namespace clinic
