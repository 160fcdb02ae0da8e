#include <gtest/gtest.h>

#include <functional>
#include <set>
#include <utility>

#include "checker/arithmetic/buffers.hpp"
#include "checker/arithmetic/coverage.hpp"
#include "checker/arithmetic/overrun_causes.hpp"
#include "protocol/lessons.hpp"

namespace clinic::checker {
namespace {

/// A kernel with one thread for each cell of a 12×20 product. Its members are where it may slip.
class ModelKernel final : public Footprints {
public:
    ModelKernel(sim::Launch& of, const ProductBuffers& buffers)
        : Footprints(of, {buffers.a.numbers, buffers.b.numbers, buffers.c.numbers}, {12, 20, 28}) {}

    std::function<bool(std::int64_t row, std::int64_t col)> guard = [](auto row, auto col) {
        return row < 12 && col < 20;
    };
    std::int64_t block_step = 8;
    std::int64_t terms = 28;
    std::int64_t ldb = 20;
    std::int64_t ldc = 20;

    [[nodiscard]] Footprint of_block(unsigned x, unsigned y) const override {
        const dim3& block = launch.configuration.block;
        return of_threads(x, y, {0, block.x}, {0, block.y});
    }
    [[nodiscard]] Footprint of_thread(std::int64_t x, std::int64_t y) const override {
        const dim3& block = launch.configuration.block;
        return of_threads(x / block.x, y / block.y, {x % block.x, x % block.x + 1},
                          {y % block.y, y % block.y + 1});
    }
    [[nodiscard]] std::string name(std::size_t matrix) const override { return {"abc"[matrix]}; }
    [[nodiscard]] bool has_tiles() const override { return false; }

private:
    using Range = std::pair<std::int64_t, std::int64_t>;

    [[nodiscard]] Footprint of_threads(std::int64_t block_x, std::int64_t block_y, Range xs,
                                       Range ys) const {
        std::array<std::set<std::int64_t>, 3> touched;
        for (std::int64_t y = ys.first; y < ys.second; ++y) {
            for (std::int64_t x = xs.first; x < xs.second; ++x) {
                const std::int64_t row = block_y * block_step + y;
                const std::int64_t col = block_x * block_step + x;
                if (!guard(row, col)) continue;
                for (std::int64_t i = 0; i < terms; ++i) {
                    touched[0].insert(row * shape.k + i);
                    touched[1].insert(i * ldb + col);
                }
                touched[2].insert(row * ldc + col);
            }
        }
        Footprint footprint;
        for (std::size_t i = 0; i < footprint.size(); ++i)
            footprint[i] = Cells(std::vector(touched[i].begin(), touched[i].end()));
        return footprint;
    }
};

class Causes : public testing::Test {
protected:
    Causes() {
        launch.configuration.grid = dim3(3, 2);
        launch.configuration.block = dim3(8, 8);
        launch.integers = {12, 20, 28};
    }

    /// The first answer to any question about coverage.
    [[nodiscard]] std::optional<Explanation> of_coverage() const {
        return first_answer(OutputCoverage(kernel),
                            {&OutputCoverage::flat_launch, &OutputCoverage::unused_index,
                             &OutputCoverage::wrong_step, &OutputCoverage::swapped_grid,
                             &OutputCoverage::short_grid, &OutputCoverage::swapped_guard,
                             &OutputCoverage::tight_guard, &OutputCoverage::loose_guard});
    }

    static void expect(const std::optional<Explanation>& found, const char* words,
                       const char* lesson) {
        const Explanation cause = found.value_or(Explanation{});
        EXPECT_PRED_FORMAT2(testing::IsSubstring, words, cause.evidence + "; " + cause.advice);
        EXPECT_EQ(cause.lesson, lesson);
    }

    sim::Launch launch{};
    ProductBuffers buffers{{12, 20, 28}};
    ModelKernel kernel{launch, buffers};
};

TEST_F(Causes, ARightKernelHasNone) {
    EXPECT_FALSE(of_coverage());
    EXPECT_TRUE(OutputCoverage(kernel).overhangs());
    for (const std::size_t role : {0, 1, 2}) EXPECT_FALSE(explain_walk(kernel, role));
}

TEST_F(Causes, AFlatLaunch) {
    launch.configuration.grid = dim3(3);
    launch.configuration.block = dim3(8);
    expect(of_coverage(), "the launch is flat: the grid is 3 and the block is 8",
           lesson_on::launch_config);
}

TEST_F(Causes, AGridThatIsRoundedDown) {
    launch.configuration.grid = dim3(2, 1);
    expect(of_coverage(), "round the grid up, as in (20 + 7) / 8: it takes 3×2 blocks",
           lesson_on::launch_config);
}

TEST_F(Causes, AGridWithItsSidesSwapped) {
    launch.configuration.grid = dim3(2, 3);
    expect(of_coverage(), "x must cover the 20 columns and y the 12 rows",
           lesson_on::launch_config);
}

TEST_F(Causes, BlocksThatIgnoreTheirIndexOrStepTooLittle) {
    kernel.block_step = 0;
    expect(of_coverage(), "the kernel ignores blockIdx, so", lesson_on::launch_config);
    kernel.block_step = 4;
    expect(of_coverage(), "covers 8 columns, but the next one in x starts 4 further on",
           lesson_on::launch_config);
}

TEST_F(Causes, AStoreThatStepsByM) {
    kernel.ldc = 12;
    expect(of_coverage(), "the rows of c are 20 long, but the store's index steps by 12",
           lesson_on::index_math);
}

TEST_F(Causes, EachSlipInAGuard) {
    kernel.guard = [](auto row, auto col) { return row < 20 && col < 12; };
    expect(of_coverage(), "the guard has its two sizes swapped", lesson_on::bounds_guard);
    kernel.guard = [](auto row, auto col) { return row < 11 && col < 20; };
    expect(of_coverage(), "from row 11 on they store nothing", lesson_on::bounds_guard);
    kernel.guard = [](auto row, auto col) { return row < 12 && col <= 20; };
    expect(of_coverage(), "the guard must stop column 20 too", lesson_on::bounds_guard);
    kernel.guard = [](auto row, auto col) { return row < 12 || col < 20; };
    expect(of_coverage(), "past both of its edges", lesson_on::bounds_guard);
    kernel.guard = [](auto /*row*/, auto /*col*/) { return true; };
    expect(explain_walk(kernel, 2), "more threads than there are cells", lesson_on::bounds_guard);
}

TEST_F(Causes, ALoadThatStepsByK) {
    kernel.ldb = 28;
    expect(explain_walk(kernel, 1), "the rows of b are 20 long, but this index steps by 28",
           lesson_on::index_math);
    kernel.ldc = 28;
    expect(explain_walk(kernel, 1), "takes b and c to have 28 columns", lesson_on::index_math);
}

TEST_F(Causes, ALoopThatGoesOneTooFar) {
    kernel.terms = 29;
    expect(explain_walk(kernel, 0), "the loop over k must stop before 28", lesson_on::index_math);
}

TEST_F(Causes, ABufferIsTooSmallOnlyIfTheLaunchReachesWhereItShouldEnd) {
    buffers.c.region.bytes = sizeof(float) * 12 * 12;
    const auto reaching = [&](std::int64_t element) {
        return explain_small_buffer(launch, {}, kernel.matrices, 2, "c",
                                    buffers.c.numbers.address_of(element));
    };
    expect(reaching(12 * 20 - 1), "allocate 12 * 20 * sizeof(float) bytes",
           lesson_on::first_kernel);
    EXPECT_FALSE(reaching(200));
}

}  // namespace
}  // namespace clinic::checker
