#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "protocol/verdict.hpp"
#include "report/text/finding_text.hpp"
#include "simulator/driver/simulate.hpp"
#include "support/encoding.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

struct Expectation {
    std::string heading;  // Such as "error race".
    std::string text;
    int line = 0;  // 0 for any.
};

struct Scenario {
    std::string program;
    std::string name;
    std::vector<Expectation> expectations;
    std::string verdict = {};  // Such as "right: stored by rows"; empty for any.
};

std::vector<Scenario> scenarios_of(const std::string& program) {
    std::vector<Scenario> scenarios;
    std::istringstream source(read_text(sformat("{}/{}.cu", SCENARIO_DIR, program)));
    int number = 1;
    for (std::string line; std::getline(source, line); ++number) {
        if (line.starts_with("SCENARIO("))
            scenarios.push_back({program, line.substr(9, line.find(')') - 9), {}});
        if (const std::size_t at = line.find("// verdict: "); at != std::string::npos)
            scenarios.back().verdict = line.substr(line.find(": ", at) + 2);
        if (line.find("// expect") == std::string::npos) continue;
        const std::size_t heading = line.find(": ") + 2;
        const std::size_t text = line.find(": ", heading) + 2;
        const bool anywhere = line.find("// expect anywhere") != std::string::npos;
        scenarios.back().expectations.push_back({line.substr(heading, text - heading - 2),
                                                 line.substr(text), anywhere ? 0 : number + 1});
    }
    return scenarios;
}

bool meets(const Finding& finding, const Expectation& expected) {
    Finding without_source = finding;
    without_source.source.clear();
    return sformat("{} {}", name_of(finding.severity), finding.kind) == expected.heading &&
           (expected.line == 0 || expected.line == finding.line) &&
           to_text(without_source, false).find(expected.text) != std::string::npos;
}

sim::Simulation run(const std::string& program, const std::string& scenario,
                    const SimulationRequest& request = {}) {
    Command command;
    command.arguments = {(prefix() / "tests" / program).string(), scenario};
    return sim::simulate(command, request);
}

using Checks = testing::TestWithParam<Scenario>;

TEST_P(Checks, FindWhatIsExpectedAndNoMore) {
    const auto& [program, name, expectations, verdict] = GetParam();
    SimulationRequest request;
    request.may_sample = name.starts_with("sample_of_");
    const sim::Simulation simulation = run(program, name, request);
    const std::vector<Finding>& findings = simulation.result.findings;
    std::string all;
    for (const Finding& finding : findings) all += to_text(finding, false);

    EXPECT_EQ(simulation.process.exit_status, 0) << all;
    for (const Expectation& expected : expectations) {
        const auto is_it = [&](const Finding& finding) { return meets(finding, expected); };
        EXPECT_TRUE(std::any_of(findings.begin(), findings.end(), is_it)) << expected.text << "\n"
                                                                          << all;
    }
    if (const std::size_t colon = verdict.find(": "); colon != std::string::npos) {
        const KernelResult& kernel = simulation.result.kernels.at(0);
        EXPECT_EQ(name_of(verdict_on(simulation.result)), verdict.substr(0, colon));
        EXPECT_NE(kernel.text.find(verdict.substr(colon + 2)), std::string::npos) << kernel.text;
        EXPECT_EQ(kernel.blocks_checked < kernel.blocks, request.may_sample);
    }
    const auto is_serious = [](const Finding& finding) {
        return finding.severity != Severity::note;
    };
    const auto expects_serious = [](const Expectation& expected) {
        return !expected.heading.starts_with("note");
    };
    EXPECT_EQ(std::count_if(findings.begin(), findings.end(), is_serious),
              std::count_if(expectations.begin(), expectations.end(), expects_serious))
        << all;
}

std::string test_name(const testing::TestParamInfo<Scenario>& info) {
    return info.param.name;
}

INSTANTIATE_TEST_SUITE_P(Products, Checks, testing::ValuesIn(scenarios_of("products")), test_name);
INSTANTIATE_TEST_SUITE_P(Verdicts, Checks, testing::ValuesIn(scenarios_of("verdicts")), test_name);
INSTANTIATE_TEST_SUITE_P(Narrow, Checks, testing::ValuesIn(scenarios_of("narrow_types")),
                         test_name);
INSTANTIATE_TEST_SUITE_P(Tensor, Checks, testing::ValuesIn(scenarios_of("tensor_products")),
                         test_name);
INSTANTIATE_TEST_SUITE_P(Clusters, Checks, testing::ValuesIn(scenarios_of("clusters")), test_name);
INSTANTIATE_TEST_SUITE_P(Hopper, Checks, testing::ValuesIn(scenarios_of("hopper")), test_name);
INSTANTIATE_TEST_SUITE_P(Rules, Checks, testing::ValuesIn(scenarios_of("rules")), test_name);
INSTANTIATE_TEST_SUITE_P(Fragments, Checks, testing::ValuesIn(scenarios_of("fragments")),
                         test_name);

TEST(Memory, BeyondTheMachineEndsTheRunWithAMessage) {
    const sim::Simulation simulation = run("rules", "hoard");
    EXPECT_EQ(simulation.process.exit_status, 3);
    EXPECT_NE(simulation.result.unsupported.find("this machine has room"), std::string::npos);
}

TEST(Spec, TakesThePlaceOfGuessing) {
    EXPECT_FALSE(has_error(run("verdicts", "wrong_stride_in_roomy_buffers").result.findings));
    SimulationRequest request;
    request.spec = row_major_product({11, 13, 20}, ElementType::float32);
    EXPECT_TRUE(
        has_error(run("verdicts", "wrong_stride_in_roomy_buffers", request).result.findings));
    EXPECT_EQ(verdict_on(run("verdicts", "input_with_room_to_spare", request).result),
              Verdict::right);
}

/// With no cell, a trace of who wrote what.
Trace traced(const std::string& program, const std::string& scenario,
             std::optional<Cell> cell = {}) {
    SimulationRequest request;
    request.trace.emplace().cell = cell;
    return run(program, scenario, request).result.trace.value_or(Trace{});
}

TEST(Tracer, FollowsACellToTheElementsThatItReallyUses) {
    const Trace trace = traced("products", "short_rows_of_a", Cell{1, 2});
    ASSERT_EQ(trace.cells.size(), 1U);
    const CellTrace& cell = trace.cells[0];
    ASSERT_EQ(cell.terms.size(), 20U);
    EXPECT_EQ(cell.writers.at(0).thread.x, 2U);
    // Row 1 starts 11 elements in, which is still row 0 of a matrix with 20 columns.
    EXPECT_EQ(cell.terms[0].a.element.value_or(Cell{-1, -1}).row, 0);
    EXPECT_EQ(cell.terms[0].a.element.value_or(Cell{}).col, 11);
    EXPECT_EQ(cell.terms[19].b.element.value_or(Cell{}).row, 19);
}

TEST(Tracer, ShowsTheLoadsOfTermsThatTheSumDoesNotKeep) {
    EXPECT_EQ(traced("products", "keeps_last_term", Cell{1, 2}).cells.at(0).terms.size(), 20U);
}

TEST(Tracer, FollowsFactorsThroughTilesAndTensorCores) {
    const CellTrace cell =
        traced("tensor_products", "floats_rounded_into_tiles", Cell{21, 37}).cells.at(0);
    ASSERT_EQ(cell.terms.size(), 64U);
    double sum = 0;
    for (int k = 0; k < 64; ++k) {
        const auto& [a, b, step] = cell.terms[k];
        const Cell in_a = a.element.value_or(Cell{});
        const Cell in_b = b.element.value_or(Cell{});
        EXPECT_EQ(std::tuple(in_a.row, in_a.col, in_b.row, in_b.col, step),
                  std::tuple(21, k, k, 37, k / 16));
        EXPECT_EQ(b.via.value_or(SharedHop{}).slot, sformat("tile_b[{}][5]", k % 16));
        EXPECT_EQ(b.via.value_or(SharedHop{}).loader.x, (k % 16 * 24 + 5) % 32U);
        sum += a.value * b.value;
    }
    EXPECT_NEAR(cell.value, sum, cell.rounding);
}

TEST(Tracer, ShowsWhatAWrongLeadingDimensionTakes) {
    const CellTrace cell =
        traced("tensor_products", "m_for_a_leading_dimension", Cell{3, 0}).cells.at(0);
    ASSERT_EQ(cell.terms.size(), 64U);
    // Row 3 starts 96 elements in, which is the middle of row 1.
    EXPECT_EQ(cell.terms[0].a.element.value_or(Cell{}).row, 1);
    EXPECT_EQ(cell.terms[0].a.element.value_or(Cell{}).col, 32);
}

TEST(Tracer, CountsTheCellsThatNoThreadWrote) {
    const Trace trace = traced("products", "rows_left_out");
    std::int64_t unwritten = 0;
    for (const Patch& patch : trace.patches) unwritten += patch.unwritten;
    EXPECT_EQ(unwritten, 3 * 13);
    EXPECT_EQ(trace.idle_threads, 2 * 64 - 8 * 13);
}

}  // namespace
}  // namespace clinic
