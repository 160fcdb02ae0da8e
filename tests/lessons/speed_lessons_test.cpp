// The speed lessons are right on any card, grow in small steps, and refuse tiles that cannot work.
#include <algorithm>
#include <cstdlib>

#include "course/examples.hpp"
#include "course/fixtures.hpp"
#include "judge/assess.hpp"
#include "matrix/random.hpp"
#include "report/text/finding_text.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

void expect_passes(const Worker& worker, const Trial& trial) {
    const Lesson& lesson = lesson_of(worker.variant());
    const Problem problem = make_problem(lesson, trial, story_seed);
    const TrialResult result = assess(lesson, problem, worker.run(problem));
    EXPECT_TRUE(result.passed()) << trial_result_text(result, false);
    for (const Finding& finding : result.simulation.findings) {
        EXPECT_EQ(finding.severity, Severity::note) << to_text(finding, false);
    }
}

TEST(Lesson22, IsRightInEveryTilingWholeAndSplitOnRowsAlignedOrNot) {
    const Worker worker(find_variant(find_lesson("22"), PROJECT_DIR "/tests/lessons/every_path.cu"),
                        {});
    const auto expect_right = [&](const char* tiling, const char* split) {
        SCOPED_TRACE(sformat("{}, with {} tiles split", tiling, split));
        setenv("TILING", tiling, 1);
        setenv("SPLIT_TILES", split, 1);
        expect_passes(worker, random_trial(131, 36, 37));
        expect_passes(worker, random_trial(5, 259, 35));
    };
    for (const char* tiling : {"Large", "Tall", "Medium", "Compact", "Wide", "Small"}) {
        expect_right(tiling, "0");
        expect_right(tiling, "99");
    }
    expect_right("Small", "3");
}

class ChoosesItsTiles : public testing::TestWithParam<const char*> {};

TEST_P(ChoosesItsTiles, IsRightOnAnyCard) {
    const Worker worker(solution_of(find_lesson(GetParam())), {});
    Random random(18);
    for (int i = 0; i < 12; ++i) {
        Trial trial =
            random_trial(random.between(1, 140), random.between(1, 140), random.between(1, 300));
        trial.multiprocessors = random.between(1, i % 2 == 0 ? 6 : 150);
        expect_passes(worker, trial);
    }
}

TEST_P(ChoosesItsTiles, SplitsKOnASmallCardOnRowsAlignedOrNot) {
    const Worker worker(solution_of(find_lesson(GetParam())), {});
    for (const int n : {132, 131}) {
        Trial trial = random_trial(129, n, 261);
        trial.multiprocessors = 4;
        expect_passes(worker, trial);
    }
}

INSTANTIATE_TEST_SUITE_P(Each, ChoosesItsTiles, testing::Values("18", "20", "21", "22"),
                         [](const auto& each) { return each.param; });

TEST(SpeedLessons, EachStepUpTo21AddsFewLinesToTheMatrixProductBeforeIt) {
    const auto lines = [](const Variant& variant) {
        return std::ranges::count(read_text(variant.source), '\n');
    };
    for (const char* number : {"13", "14", "15", "16", "17", "18", "20", "21"}) {
        const Lesson& lesson = find_lesson(number);
        const Variant before = predecessor_of(lesson).value_or(Variant{});
        EXPECT_FALSE(lesson_of(before).is_matvec());
        EXPECT_LE(lines(solution_of(lesson)) - lines(before), 80) << number;
    }
}

TEST(SpeedLessons, HaveTracesInWhichEachCellHasItsOwnTerms) {
    const Lesson& lesson = find_lesson("17");
    const Problem problem = make_problem(lesson, random_trial(64, 64, 16), story_seed);
    TraceRequest request;
    request.many_cells = true;
    const Trace trace = Judge(solution_of(lesson), {}).trace(problem, request).value_or(Trace{});
    ASSERT_EQ(trace.cells.size(), 64U * 64U);
    for (const CellTrace& cell : trace.cells) {
        ASSERT_EQ(view::terms_phrase(cell, view::review(trace, cell)), "has the right 16 terms");
    }
}

TEST(SpeedLessons, RefuseTileSizesThatCannotWork) {
    struct Edit {
        const char* lesson;
        const char* before;
        const char* after;
        const char* complaint;
    };
    const Desk desk;
    for (const Edit& edit :
         std::vector<Edit>{{"12", "TILE = 32", "TILE = 64", "at most 1024 threads"},
                           {"13", "TILE = 32", "TILE = 33", "at most 1024 threads"},
                           {"14", "THREAD_M = 8", "THREAD_M = 7", "thread tiles fill the block"},
                           {"14", "BLOCK_K = 16", "BLOCK_K = 64", "48 KiB"},
                           {"15", "THREAD_N = 8", "THREAD_N = 2", "in fours"},
                           {"16", "LANES_M = 4", "LANES_M = 2", "fill the warp"},
                           {"17", "BLOCK_K = 16", "BLOCK_K = 4", "evenly"},
                           {"21", "STAGES = 3", "STAGES = 1", "one stage fills"},
                           {"18", "Tiling<64, 64,", "Tiling<48, 64,", "warp tiles fill the block"},
                           {"20", "<64, 64, 16,", "<64, 64, 12,", "in eights"},
                           {"22", "Tiling<32, 32,", "Tiling<24, 32,", "warp tiles fill the block"},
                           {"19", "int THREADS = ", "int THREADS = 4 + ", "teams"}}) {
        replace_file(desk / "my.cu",
                     edited(source_of(edit.lesson, "kernel"), edit.before, edit.after));
        try {
            const Worker worker(find_variant(find_lesson(edit.lesson), desk / "my.cu"), {});
            ADD_FAILURE() << "lesson " << edit.lesson << " compiles with " << edit.after;
        } catch (const BadInput& error) {
            EXPECT_TRUE(has(error.what(), edit.complaint));
        }
    }
}

TEST(SpeedLessons, LetTheLearnerMultiplyPaddedCopies) {
    const Desk desk;
    replace_file(desk / "my.cu", R"(
__global__ void times(const float* a, const float* b, float* c, int n, int k, int ld) {
    float sum = 0;
    for (int i = 0; i < k; ++i) sum += a[blockIdx.x * ld + i] * b[i * ld + threadIdx.x];
    c[blockIdx.x * n + threadIdx.x] = sum;
}
float* padded(const float* matrix, int rows, int cols) {
    float* copy;
    cudaMalloc(&copy, rows * 256);
    cudaMemset(copy, 0, rows * 256);
    cudaMemcpy2D(copy, 256, matrix, cols * 4, cols * 4, rows, cudaMemcpyDeviceToDevice);
    return copy;
}
cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
    float *wide_a = padded(a, m, k), *wide_b = padded(b, k, n);
    times<<<m, n>>>(wide_a, wide_b, c, n, k, 64);
    cudaFree(wide_a);
    return cudaFree(wide_b);
})");
    const ProcessResult result =
        desk.run("clinic", {"12", "--backend", "cpu", "--variant", "my.cu", "--size", "14x14x14"});
    EXPECT_EQ(result.exit_status, exit_right) << result.out;
}

}  // namespace
}  // namespace clinic
