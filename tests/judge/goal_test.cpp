// What an exercise asks beyond a right result: kernels that dodge it, and others that reach it.
#include "course/exercise.hpp"
#include "course/fixtures.hpp"
#include "course/score_text.hpp"
#include "support/encoding.hpp"

namespace clinic {
namespace {

using Names = std::vector<std::string>;

/// A learner's file for an exercise, judged.
struct Attempt {
    Attempt(const std::string& name, const std::string& source)
        : exercise(find_assignment(name), desk / "practice") {
        create_file(exercise.file(), source);
        exercise.judge();
    }

    /// The targets that it misses. The test fails unless it is right.
    [[nodiscard]] Names missed() const {
        Names names;
        for (const Count& count : exercise.counts().value().counts) {
            if (!count.met()) names.emplace_back(info_of(count.target.measure).key);
        }
        return names;
    }

    [[nodiscard]] std::string text() const {
        return score_text(exercise.counts().value(), exercise.file(), false);
    }

    Desk desk;
    Exercise exercise;
};

std::string replaced_everywhere(std::string text, const std::string& from, const std::string& to) {
    while (text.find(from) != std::string::npos) text = edited(text, from, to);
    return text;
}

std::string step(const std::string& lesson, const std::string& from, const std::string& to) {
    return edited(source_of(lesson, "kernel"), from, to);
}

TEST(Goal, TheTiledExercisesNeedTheirTiles) {
    for (const char* name : {"07", "08", "write_tiles"}) {
        const Attempt plain(name, source_of("03", "fixed"));
        EXPECT_EQ(plain.missed(), (Names{"global_loads", "shared_share"})) << name;
        EXPECT_TRUE(has(plain.text(), "sum += a[row * k + i] * b[i * n + col];"));
    }
    EXPECT_EQ(Attempt("09", source_of("05", "fixed")).exercise.progress(), ExerciseProgress::slow);
}

TEST(Goal, TilesMayHaveAnotherSize) {
    for (const char* tile : {"TILE = 5", "TILE = 32"}) {
        const std::string source = edited(source_of("09", "fixed"), "TILE = 10", tile);
        EXPECT_TRUE(Attempt("09", source).exercise.solved()) << tile;
    }
}

TEST(Goal, TheHostSideMustCheckAndFree) {
    const std::string ours = read_text(find_assignment("write_host").solution);
    const auto fault_without = [&](const char* line) {
        const Attempt attempt("write_host", edited(ours, line, ""));
        const TrialResult* failure = attempt.exercise.result().first_failure();
        return failure != nullptr ? failure->fault : Fault::none;
    };
    EXPECT_EQ(fault_without("CHECK(cudaFree(d_b));"), Fault::leaked);
    EXPECT_EQ(fault_without("CHECK(cudaGetLastError());"), Fault::carried_on);
}

TEST(Goal, IdleLanesDoNotPassForCoalescing) {
    EXPECT_EQ(Attempt("12", step("12", "TILE = 32", "TILE = 2")).missed(), Names{"sectors"});
    EXPECT_EQ(Attempt("12", step("12", "TILE = 32", "TILE = 16")).missed(), Names{});
}

TEST(Goal, AnAtomicForEachTermIsTooManyStores) {
    std::string source =
        step("12", "float sum = 0;", "float* sum = &c[offset(row, col, n)]; *sum = 0;");
    source = edited(edited(source, "sum += a", "atomicAdd(sum, a"), "col, n)];\n    }",
                    "col, n)]);\n    }");
    const Attempt attempt("12", edited(source, "c[offset(row, col, n)] = sum;", ""));
    EXPECT_EQ(attempt.missed(), Names{"stores"});
    EXPECT_TRUE(has(attempt.text(), "atomicAdd(sum"));
}

TEST(Goal, OneBlockIsTooFew) {
    const Attempt attempt("12", R"(
        __global__ void all(const float* a, const float* b, float* c, int m, int n, int k) {
            for (int cell = threadIdx.x; cell < m * n; cell += blockDim.x) {
                float sum = 0;
                for (int i = 0; i < k; ++i) sum += a[cell / n * k + i] * b[i * n + cell % n];
                c[cell] = sum;
            }
        }
        cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
            all<<<1, 1024>>>(a, b, c, m, n, k);
            return cudaGetLastError();
        })");
    EXPECT_EQ(attempt.missed(), Names{"blocks"});
}

TEST(Goal, AMissNamesItsLineAndItsArray) {
    std::string source =
        step("13", "tile_b[threadIdx.y][threadIdx.x]", "tile_b[threadIdx.x][threadIdx.y]");
    const Attempt attempt("13", edited(source, "tile_b[i][threadIdx.x]", "tile_b[threadIdx.x][i]"));
    EXPECT_EQ(attempt.missed(), Names{"bank_conflicts"});
    EXPECT_TRUE(has(attempt.text(), "15.5, and should be at most 4"));
    EXPECT_TRUE(has(attempt.text(), "* tile_b[threadIdx.x][i];"));
    EXPECT_TRUE(has(attempt.text(), "load from tile_b"));
}

TEST(Goal, IsReachedByAnyMeans) {
    EXPECT_EQ(Attempt("13", source_of("17", "kernel")).missed(), Names{});
    // The way of the hints, which is not the lesson's.
    const std::string columns = replaced_everywhere(source_of("15", "kernel"), "thread_col + x",
                                                    "x / 4 * 64 + threadIdx.x % 16 * 4 + x % 4");
    EXPECT_EQ(Attempt("16", columns).missed(), Names{});
}

TEST(Goal, ACopyThatIsWaitedForAtOnceHidesNothing) {
    const std::string source =
        step("17", "__pipeline_commit();", "__pipeline_commit(); __pipeline_wait_prior(0);");
    EXPECT_EQ(Attempt("17", source).missed(), Names{"overlap"});
}

TEST(Goal, TheTensorExercisesNeedTheirInstructions) {
    EXPECT_EQ(Attempt("24", source_of("23", "fixed")).missed(), Names{"tensor_share"});
    EXPECT_EQ(Attempt("25", source_of("24", "fixed")).missed(),
              (Names{"mma_share", "global_loads"}));
}

TEST(Goal, ASwizzleAndLesson17sCopiesAreEnough) {
    std::string source =
        step("26", "cp_async(to, inside ? &matrix[from] : matrix, inside ? 16 : 0);",
             "if (inside) __pipeline_memcpy_async(to, &matrix[from], 16); else *(uint4*)to = {};");
    source = edited(source, "  commit_group();", "  __pipeline_commit();");
    source = edited(source, "  wait_group();", "  __pipeline_wait_prior(0);");
    EXPECT_EQ(Attempt("26", "#include <cuda_pipeline.h>\n" + source).missed(), Names{});
}

TEST(Goal, APathForTheCountedShapeMustBeRightToo) {
    const Attempt attempt("12", step("12", "= sum;", "= m == 256 ? 0 : sum;"));
    EXPECT_EQ(attempt.exercise.progress(), ExerciseProgress::wrong);
}

TEST(Goal, SpillsFailWhereThereIsAnNvccToAsk) {
    const Attempt attempt(
        "14", edited(step("14", "THREAD_M = 8", "THREAD_M = 32"), "THREAD_N = 8", "THREAD_N = 16"));
    EXPECT_EQ(attempt.missed(), Names{});
    const NvccAnswer answer = attempt.exercise.counts().value().nvcc.value();
    if (answer.obstacle == "nvcc is not installed") GTEST_SKIP() << answer.obstacle;
    ASSERT_TRUE(answer.resources) << answer.obstacle;
    EXPECT_EQ(attempt.exercise.progress(), ExerciseProgress::slow);
    EXPECT_TRUE(has(attempt.text(), "the kernel spills"));
}

TEST(Goal, WithoutNvccSpillsAreSaidToBeUnchecked) {
    const Score score = {{1, 1, 1}, {}, NvccAnswer{std::nullopt, "nvcc is not installed"}};
    EXPECT_TRUE(score.met());
    EXPECT_TRUE(
        has(score_text(score, "mine.cu", false), "were not checked: nvcc is not installed"));
}

TEST(Occupancy, IsSetByWhateverRunsOutFirst) {
    EXPECT_EQ(resident_warps(1024, 32, 8192), 64);   // Threads.
    EXPECT_EQ(resident_warps(256, 128, 16384), 16);  // Registers.
    EXPECT_EQ(resident_warps(256, 129, 16384), 8);   // They go in eights.
    EXPECT_EQ(resident_warps(128, 32, 49152), 16);   // Shared memory.
    EXPECT_EQ(resident_warps(16, 32, 0), 32);        // Blocks.
}

}  // namespace
}  // namespace clinic
