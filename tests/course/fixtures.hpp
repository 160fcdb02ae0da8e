/// @file
/// What the tests of the lessons share.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "course/catalogue.hpp"
#include "course/trial_text.hpp"
#include "edited.hpp"
#include "has.hpp"
#include "judge/judge.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace clinic {

/// Whether this copy was built for a GPU, and the machine shows one. The probe is not asked, so
/// that its failure on a GPU fails a test.
inline bool has_gpu() {
    namespace fs = std::filesystem;
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    const bool hidden = visible != nullptr && (*visible == '\0' || *visible == '-');
    // WSL has no such device, but lends the driver of Windows.
    return !hidden &&
           (fs::exists("/dev/nvidiactl") || fs::exists("/usr/lib/wsl/lib/libcuda.so.1")) &&
           fs::exists(prefix() / "lib/clinic/workers/gpu/probe");
}

/// A test that runs once on the simulator and once on a GPU, where it is skipped if there is none.
/// Its parameter is a backend's name and a case.
template <typename Case>
class OnEachBackend : public testing::TestWithParam<std::tuple<std::string, Case>> {
protected:
    void SetUp() override {
        const std::string& name = std::get<0>(this->GetParam());
        if (name == "gpu" && !has_gpu()) GTEST_SKIP() << "there is no GPU";
        backend = choose_backend(name);
    }

    /// The case to test.
    [[nodiscard]] const Case& given() const { return std::get<1>(this->GetParam()); }

    Backend backend;  ///< Where to test it.
};

/// Each backend with each case.
template <typename Case>
auto on_each_backend(const std::vector<Case>& cases) {
    return testing::Combine(testing::Values("cpu", "gpu"), testing::ValuesIn(cases));
}

/// Names a test like "gpu_03_index_math".
inline const auto backend_and_case = [](const auto& info) {
    return std::get<0>(info.param) + "_" + std::string(std::get<1>(info.param));
};

/// The names of all lessons.
inline std::vector<std::string> lesson_names() {
    std::vector<std::string> names;
    for (const Lesson& lesson : lessons()) names.push_back(lesson.name);
    return names;
}

/// The text of one of a lesson's sources.
inline std::string source_of(const std::string& lesson, const std::string& variant) {
    return read_text(find_variant(find_lesson(lesson), variant).source);
}

/// A learner's folder, and the programs of `bin` run in it.
class Desk {
public:
    /// Where a file of this name would be.
    [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
        return folder_.path() / name;
    }

    /// Runs a program with these arguments.
    [[nodiscard]] ProcessResult run(const std::string& program,
                                    std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.begin(), prefix() / "bin" / program);
        return run_process(
            {.arguments = arguments, .timeout_seconds = 120, .directory = folder_.path()});
    }

private:
    TemporaryDirectory folder_;
};

}  // namespace clinic
