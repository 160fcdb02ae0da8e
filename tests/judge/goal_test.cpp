// What an exercise asks beyond a right result: kernels that dodge it, and others that reach it.
#include <algorithm>

#include "course/exercise.hpp"
#include "course/fixtures.hpp"
#include "course/score_text.hpp"
#include "support/encoding.hpp"

namespace clinic {
namespace {

using Names = std::vector<std::string>;

/// A learner's file for an exercise, put through all that `clinic practice` does.
struct Practised {
    Practised(const std::string& name, const std::string& source)
        : exercise(find_assignment(name), desk / "practice") {
        create_file(exercise.file(), source);
        exercise.judge();
    }

    Desk desk;
    Exercise exercise;
};

/// How such a file does in the counted run.
struct Tallied {
    Names missed;
    std::string text;
};

/// Makes that run alone, without the trials or nvcc. The test fails unless its result is right.
Tallied tally(const std::string& name, const std::string& source) {
    const Desk desk;
    create_file(desk / "my.cu", source);
    const Assignment& exercise = find_assignment(name);
    Goal goal = exercise.goal;
    goal.forbids_spills = false;
    SourceResult overall = {{exercise.contract, "", desk / "my.cu"}, {}};
    const std::optional<Score> reached = score(Judge(overall.variant, {}), goal, overall);
    EXPECT_TRUE(reached) << source_result_text(overall, {}, false);

    Tallied tallied = {{}, score_text(reached.value(), desk / "my.cu", false)};
    for (const Count& count : reached.value().counts) {
        if (!count.met()) tallied.missed.emplace_back(info_of(count.target.measure).key);
    }
    return tallied;
}

std::string replaced_everywhere(std::string text, const std::string& from, const std::string& to) {
    while (text.find(from) != std::string::npos) text = edited(text, from, to);
    return text;
}

std::string step(const std::string& lesson, const std::string& from, const std::string& to) {
    return edited(source_of(lesson, "kernel"), from, to);
}

TEST(Goal, TheTiledExercisesNeedTheirTiles) {
    for (const char* name : {"07", "08", "write_tiles"}) {
        const Tallied plain = tally(name, source_of("03", "fixed"));
        EXPECT_EQ(plain.missed, (Names{"global_loads", "shared_share"})) << name;
        EXPECT_TRUE(has(plain.text, "sum += a[row * k + i] * b[i * n + col];"));
    }
    EXPECT_EQ(Practised("09", source_of("05", "fixed")).exercise.progress(),
              ExerciseProgress::slow);
}

TEST(Goal, TilesMayHaveAnotherSize) {
    for (const char* tile : {"TILE = 5", "TILE = 32"}) {
        const std::string source = edited(source_of("09", "fixed"), "TILE = 10", tile);
        EXPECT_TRUE(Practised("09", source).exercise.solved()) << tile;
    }
}

TEST(Goal, TheHostSideMustCheckAndFree) {
    const std::string ours = read_text(find_assignment("write_host").solution);
    const auto fault_without = [&](const char* line) {
        const Practised attempt("write_host", edited(ours, line, ""));
        const TrialResult* failure = attempt.exercise.result().first_failure();
        return failure != nullptr ? failure->fault : Fault::none;
    };
    EXPECT_EQ(fault_without("CHECK(cudaFree(d_b));"), Fault::leaked);
    EXPECT_EQ(fault_without("CHECK(cudaGetLastError());"), Fault::carried_on);
}

TEST(Goal, IdleLanesDoNotPassForCoalescing) {
    EXPECT_EQ(tally("12", step("12", "TILE = 32", "TILE = 2")).missed, Names{"sectors"});
    EXPECT_EQ(tally("12", step("12", "TILE = 32", "TILE = 16")).missed, Names{});
}

TEST(Goal, AnAtomicForEachTermIsTooManyStores) {
    std::string source =
        step("12", "float sum = 0;", "float* sum = &c[offset(row, col, n)]; *sum = 0;");
    source = edited(edited(source, "sum += a", "atomicAdd(sum, a"), "col, n)];\n    }",
                    "col, n)]);\n    }");
    const Tallied attempt = tally("12", edited(source, "c[offset(row, col, n)] = sum;", ""));
    EXPECT_EQ(attempt.missed, Names{"stores"});
    EXPECT_TRUE(has(attempt.text, "atomicAdd(sum"));
}

TEST(Goal, OneBlockIsTooFew) {
    const Tallied attempt = tally("12", R"(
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
    EXPECT_EQ(attempt.missed, Names{"blocks"});
}

TEST(Goal, AMissNamesItsLineAndItsArray) {
    std::string source =
        step("13", "tile_b[threadIdx.y][threadIdx.x]", "tile_b[threadIdx.x][threadIdx.y]");
    const Tallied attempt =
        tally("13", edited(source, "tile_b[i][threadIdx.x]", "tile_b[threadIdx.x][i]"));
    EXPECT_EQ(attempt.missed, Names{"bank_conflicts"});
    EXPECT_TRUE(has(attempt.text, "15.5, and should be at most 4"));
    EXPECT_TRUE(has(attempt.text, "* tile_b[threadIdx.x][i];"));
    EXPECT_TRUE(has(attempt.text, "load from tile_b"));
}

TEST(Goal, IsReachedByAnyMeans) {
    EXPECT_EQ(tally("13", source_of("17", "kernel")).missed, Names{});
    // The way of the hints, which is not the lesson's.
    const std::string columns = replaced_everywhere(source_of("15", "kernel"), "thread_col + x",
                                                    "x / 4 * 64 + threadIdx.x % 16 * 4 + x % 4");
    EXPECT_TRUE(Practised("16", columns).exercise.solved());
}

TEST(Goal, ACopyThatIsWaitedForAtOnceHidesNothing) {
    const std::string source =
        step("17", "__pipeline_commit();", "__pipeline_commit(); __pipeline_wait_prior(0);");
    EXPECT_EQ(tally("17", source).missed, Names{"overlap"});
}

TEST(Goal, TheTensorExercisesNeedTheirInstructions) {
    EXPECT_EQ(tally("24", source_of("23", "fixed")).missed, Names{"tensor_share"});
    EXPECT_EQ(tally("25", source_of("24", "fixed")).missed, (Names{"mma_share", "global_loads"}));
}

TEST(Goal, ASwizzleAndLesson17sCopiesAreEnough) {
    std::string source =
        step("26", "cp_async(to, inside ? &matrix[from] : matrix, inside ? 16 : 0);",
             "if (inside) __pipeline_memcpy_async(to, &matrix[from], 16); else *(uint4*)to = {};");
    source = edited(source, "  commit_group();", "  __pipeline_commit();");
    source = edited(source, "  wait_group();", "  __pipeline_wait_prior(0);");
    EXPECT_TRUE(Practised("26", "#include <cuda_pipeline.h>\n" + source).exercise.solved());
}

TEST(Goal, APathForTheCountedShapeMustBeRightToo) {
    const Practised attempt("12", step("12", "= sum;", "= m == 256 ? 0 : sum;"));
    EXPECT_EQ(attempt.exercise.progress(), ExerciseProgress::wrong);
}

TEST(Goal, SpillsFailWhereThereIsAnNvccToAsk) {
    // Eight blocks on a multiprocessor leave a thread 32 registers for its 64 sums.
    const Practised attempt("14", step("14", "bounds__(THREADS)", "bounds__(THREADS, 8)"));
    const Score reached = attempt.exercise.counts().value();
    EXPECT_TRUE(std::ranges::all_of(reached.counts, &Count::met));
    const NvccAnswer answer = reached.nvcc.value();
    if (answer.obstacle == "nvcc is not installed") GTEST_SKIP() << answer.obstacle;
    ASSERT_TRUE(answer.resources) << answer.obstacle;
    EXPECT_EQ(attempt.exercise.progress(), ExerciseProgress::slow);
    EXPECT_TRUE(has(score_text(reached, attempt.exercise.file(), false), "the kernel spills"));
}

TEST(Goal, WithoutNvccSpillsAreSaidToBeUnchecked) {
    const Score score = {{1, 1, 1}, {}, NvccAnswer{std::nullopt, "nvcc is not installed"}};
    EXPECT_TRUE(score.met());
    EXPECT_TRUE(
        has(score_text(score, "mine.cu", false), "were not checked: nvcc is not installed"));
}

}  // namespace
}  // namespace clinic
