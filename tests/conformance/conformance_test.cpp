// Holds the simulator to what tests/record_on_gpu.sh recorded on an H100.
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "simulator/driver/compile.hpp"
#include "simulator/driver/simulate.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "table.hpp"

namespace clinic::test {
namespace {

namespace fs = std::filesystem;

/// A program of this folder, built for the simulator.
class Program {
public:
    explicit Program(const fs::path& source, const std::string& epilogue = "") {
        sim::Build build;
        build.epilogue = epilogue;
        build.sources = {CONFORMANCE_DIR / source};
        sim::compile(build, executable_);
    }

    /// Runs one scenario or, with none, the program with no arguments.
    [[nodiscard]] sim::Simulation run(const std::string& scenario = "") const {
        Command command{.arguments = {executable_}, .timeout_seconds = 120};
        if (!scenario.empty()) command.arguments.push_back(scenario);
        if (scenario == "no_device") command.environment["CUDA_VISIBLE_DEVICES"] = "";
        return sim::simulate(command, {});
    }

private:
    TemporaryDirectory folder_;
    fs::path executable_ = folder_.path() / "program";
};

/// What each scenario printed. In a recording, a line `## name` starts a scenario.
std::map<std::string, std::string> read_recording(const fs::path& path) {
    std::map<std::string, std::string> outputs;
    std::string scenario;
    for (const std::string& line : split(read_text(path), '\n')) {
        if (line.starts_with("## ")) {
            scenario = line.substr(3);
        } else {
            outputs[scenario] += line + "\n";
        }
    }
    return outputs;
}

class Conformance : public testing::TestWithParam<std::string> {};

TEST_P(Conformance, PrintsWhatTheH100Printed) {
    const Program program(GetParam() + ".cu");
    const auto recorded = read_recording(CONFORMANCE_DIR / fs::path(GetParam() + ".txt"));
    const std::vector<std::string> scenarios = split(program.run().process.out, '\n');
    ASSERT_EQ(scenarios.size(), recorded.size());
    for (const std::string& scenario : scenarios) {
        const ProcessResult simulated = program.run(scenario).process;
        EXPECT_EQ(recorded.at(scenario), simulated.out) << scenario;
        EXPECT_EQ(simulated.exit_status, 0) << scenario << "\n" << simulated.err;
    }
}

INSTANTIATE_TEST_SUITE_P(Simulator, Conformance,
                         testing::Values("barriers", "clusters", "device_code", "errors",
                                         "fragments", "launches", "libraries", "memory", "ptx",
                                         "short_floats", "tensor_maps", "threads", "typed_products",
                                         "warpgroups"),
                         [](const auto& test) { return test.param; });

/// Requests and their cost for global loads, global stores, shared loads and shared stores: the
/// columns of h100.tsv.
using Counts = std::array<std::int64_t, 8>;

Counts totals(const LaunchSummary& launch) {
    Counts counts{};
    for (const LineCounts& line : launch.lines) {
        const std::size_t column = (line.shared ? 4 : 0) + (line.write ? 2 : 0);
        counts.at(column) += line.requests;
        counts.at(column + 1) += line.cost;
    }
    return counts;
}

TEST(AccessCounts, AgreeWithNsightCompute) {
    const auto rows = read_table(CONFORMANCE_DIR "/counts/h100.tsv");
    const SimulationResult result = Program("counts/access_patterns.cu").run().result;
    ASSERT_EQ(result.launches.size(), rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        Counts measured{};
        for (std::size_t j = 0; j < measured.size(); ++j)
            measured.at(j) = std::stoll(rows[i].at(j + 1));
        EXPECT_EQ(totals(result.launches[i]), measured) << rows[i].at(0);
    }
}

TEST(AccessCounts, OfMatrixInstructionsAgreeWithNsightCompute) {
    std::vector launches = Program("counts/matrix_patterns.cu").run().result.launches;
    for (const char* lesson : {"25_mma_tiles", "26_swizzle"}) {
        const Program program(fs::path("../../lessons") / lesson / "kernel.cu",
                              read_text(CONFORMANCE_DIR "/counts/one_block.cuh"));
        launches.push_back(program.run().result.launches.at(0));
        EXPECT_EQ(launches.back().mma_terms, 128 * 128 * 256) << lesson;
    }
    const auto rows = read_table(CONFORMANCE_DIR "/counts/matrix_patterns.tsv");
    ASSERT_EQ(launches.size(), rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::int64_t passes = 0;
        std::int64_t least = 0;
        for (const LineCounts& line : launches[i].lines) {
            passes += line.shared ? line.cost : 0;
            least += line.shared ? line.least : 0;
        }
        EXPECT_EQ(passes, std::stoll(rows[i].at(1))) << rows[i].at(0);
        EXPECT_EQ(least, std::stoll(rows[i].at(2))) << rows[i].at(0);
    }
}

}  // namespace
}  // namespace clinic::test
