/// @file
/// A learner's folder in which each command that compiles has a right source to work on.
#pragma once

#include "cli/checking.hpp"
#include "support/encoding.hpp"

namespace clinic {

/// A fixture with `whole.cu`, `kernel.cu`, `mine.cu` for lesson 03, and that exercise solved.
class Commands : public Checking {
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

    /// Runs `clinic` with these words.
    [[nodiscard]] ProcessResult clinic(const std::string& words) const {
        return shell("\"$0\" " + words);
    }
};

}  // namespace clinic
