// The speed lessons' figures: what is recorded of real runs, and the marks that are drawn from it.
#include <cmath>
#include <regex>

#include "course/fixtures.hpp"
#include "course/recorded_run.hpp"

namespace clinic {
namespace {

RecordedRun recorded(const Variant& variant, const Lesson& lesson, const Trial& trial) {
    return record_run(Worker(variant, Backend{}), make_problem(lesson, trial, story_seed), lesson);
}

/// A lesson's solution, on that lesson's pictured trial or on this shape.
RecordedRun recorded(const std::string& number, std::optional<Shape> shape = {}) {
    const Lesson& lesson = find_lesson(number);
    return recorded(solution_of(lesson), lesson,
                    shape ? Trial{.shape = *shape} : pictured_trial(lesson));
}

/// The runs of a lesson's figure, and their panels, each drawn alone.
struct Pair {
    explicit Pair(const std::string& number) : lesson(find_lesson(number)) {}

    const Lesson& lesson;
    RecordedRun old_run = recorded(predecessor_of(lesson).value(), lesson, pictured_trial(lesson));
    RecordedRun new_run = recorded(lesson.name);
    std::string before = idea_svg(lesson.idea, "", {old_run});
    std::string after = idea_svg(lesson.idea, "", {new_run});
};

struct Mark {
    double x, y, width, height;
};

/// The boxes whose style starts with this class.
std::vector<Mark> marks(const std::string& svg, const std::string& style) {
    const std::regex box("<rect class=\"" + style +
                         R"re([^"]*" x="([^"]+)" y="([^"]+)" width="([^"]+)" height="([^"]+)")re");
    std::vector<Mark> found;
    for (std::sregex_iterator it(svg.begin(), svg.end(), box), end; it != end; ++it) {
        found.push_back({std::stod(it->str(1)), std::stod(it->str(2)), std::stod(it->str(3)),
                         std::stod(it->str(4))});
    }
    return found;
}

double area(const std::string& svg, const std::string& style) {
    double sum = 0;
    for (const Mark& mark : marks(svg, style)) sum += mark.width * mark.height;
    return sum;
}

/// The cost of all of the first block's loads from one kind of memory, for each request.
double cost_per_request(const RecordedRun& run, bool shared, std::int64_t LineCounts::*cost) {
    double sum = 0;
    double requests = 0;
    for (const LineCounts& line : run.launches.front().lines) {
        if (line.write || line.shared != shared) continue;
        sum += static_cast<double>(line.*cost);
        requests += static_cast<double>(line.requests);
    }
    return sum / requests;
}

/// For each step of a timeline, the copies that are under way in the middle of its work.
std::vector<int> copies_during_work(const std::string& svg) {
    const std::vector<Mark> copies = marks(svg, "extra");
    std::vector<int> counts;
    for (const Mark& work : marks(svg, "good")) {
        const double middle = work.x + work.width / 2;
        counts.push_back(0);
        for (const Mark& copy : copies)
            counts.back() += copy.x < middle && middle < copy.x + copy.width ? 1 : 0;
    }
    return counts;
}

TEST(Labels, NameTheirElementsAndNothingElse) {
    const Shape shape{5, 7, 3};
    for (const ElementType type : {ElementType::float32, ElementType::float64}) {
        const Matrix a = labelled_input(Holds::a, shape, type);
        const Matrix b = labelled_input(Holds::b, shape, type);
        EXPECT_EQ(read_label(a.at(4, 2), shape, type), (Moved{Holds::a, 4, 2}));
        EXPECT_EQ(read_label(b.at(1, 6), shape, type), (Moved{Holds::b, 1, 6}));
        for (const double other : {a.at(0, 0) * b.at(0, 0), 1.0, 2000.0, std::nan("")})
            EXPECT_EQ(read_label(other, shape, type).holds, Holds::other) << other;
    }
    EXPECT_EQ(read_label(0, shape, ElementType::float32).holds, Holds::zero);
}

TEST(Labels, OfHalvesNameNothingOnceTheyRunOut) {
    const Shape shape{200, 1, 200};
    const Matrix a = labelled_input(Holds::a, shape, ElementType::float16);
    EXPECT_EQ(read_label(a.at(0, 0), shape, a.type()), (Moved{Holds::a, 0, 0}));
    EXPECT_EQ(read_label(a.at(150, 7), shape, a.type()), (Moved{Holds::a, 150, 7}));
    EXPECT_EQ(read_label(a.at(199, 0), shape, a.type()).holds, Holds::other);
}

TEST(Recording, HoldsWhatEachBlockTouched) {
    const RecordedRun run = recorded("13", Shape{40, 36, 33});
    const Recording& recording = run.launches.at(0).recording.value();
    ASSERT_EQ(recording.blocks.size(), 4);
    const BlockReach& corner = recording.blocks.back();
    EXPECT_EQ(corner.rows, (Interval{32, 40}));
    EXPECT_EQ(corner.cols, (Interval{32, 36}));
    EXPECT_EQ(corner.terms, (Interval{0, 33}));
    EXPECT_EQ(corner.stored_rows, corner.rows);
    EXPECT_EQ(corner.stored_cols, corner.cols);
    EXPECT_EQ(recording.last.loaded.size(), (8 + 4) * 33);
    EXPECT_EQ(recording.last.zeros, 2 * 2 * 32 * 32 - (8 + 4) * 33);

    std::vector<Moved> stored;
    for (const Transfer& transfer : recording.last.thread) {
        if (!transfer.load) stored.push_back(transfer.values.at(0));
    }
    const std::vector<Moved> expected = {{Holds::a, 32, 0},
                                         {Holds::b, 0, 32},
                                         {Holds::a, 32, 32},
                                         {Holds::b, 32, 32},
                                         {Holds::c, 32, 32}};
    EXPECT_EQ(stored, expected);
    EXPECT_EQ(recording.last.thread.back().barriers, 4);
}

TEST(Recording, IsMadeOnlyOnRequest) {
    const Lesson& lesson = find_lesson("12");
    const auto run = Worker(solution_of(lesson), Backend{})
                         .run(make_problem(lesson, Trial{.shape = {4, 4, 4}}, story_seed));
    EXPECT_FALSE(run.simulation.launches.at(0).recording);
}

TEST(Ideas, SectorsAreThoseThatWereCounted) {
    const Pair pairs[] = {Pair("12"), Pair("19")};
    for (const Pair& pair : pairs) {
        for (const auto& [run, svg] :
             {std::tie(pair.old_run, pair.before), {pair.new_run, pair.after}}) {
            // There is a box for each of a sector's 8 words, and a load from each of 2 inputs.
            const std::size_t words = marks(svg, "good").size() + marks(svg, "empty").size();
            EXPECT_EQ(words / 8.0 / 2, cost_per_request(run, false, &LineCounts::cost));
            EXPECT_EQ(marks(svg, "pale").size(), 2 * 32);
        }
        EXPECT_TRUE(has(pair.before, "Loading a: 32 sectors"));
    }
    EXPECT_TRUE(has(pairs[0].after, "Loading b: 4 sectors, 128 of 128 bytes used."));
}

TEST(Ideas, APileHasASheetForEachLoad) {
    const Pair pair("13");
    EXPECT_EQ(marks(pair.before, "extra").size(), 2 * 31);
    EXPECT_EQ(marks(pair.after, "extra").size(), 0);
    for (const auto& [run, svg] :
         {std::tie(pair.old_run, pair.before), {pair.new_run, pair.after}}) {
        const LaunchSummary& launch = run.launches.front();
        EXPECT_EQ(marks(svg, "good").size(), 2);
        EXPECT_TRUE(has(svg, "and loads " + std::to_string(launch.global_loads / launch.blocks)));
    }
}

TEST(Ideas, ValuesFeedCellsAsTheCountsSay) {
    const Pair pair("14");
    for (const auto& [run, svg] :
         {std::tie(pair.old_run, pair.before), {pair.new_run, pair.after}}) {
        const auto [m, n, k] = run.shape;
        EXPECT_EQ(marks(svg, "extra").size() * m * n * k,
                  marks(svg, "good").size() * run.launches.front().shared_loads);
    }
    EXPECT_TRUE(has(pair.before, "2 values for 1 multiply-add."));
    EXPECT_TRUE(has(pair.after, "16 values for 64 multiply-adds."));
}

TEST(Ideas, VectorsBringTheSameValuesInAQuarterOfTheLoads) {
    const Pair pair("15");
    EXPECT_EQ(marks(pair.before, "extra").size(), 16 + 16);
    EXPECT_EQ(marks(pair.after, "extra").size(), 4 + 4);
    EXPECT_EQ(marks(pair.before, "pale").size(), 32);
    EXPECT_EQ(marks(pair.after, "pale").size(), 32);
}

TEST(Ideas, BanksTakeThePassesThatWereCounted) {
    const Pair pair("16");
    EXPECT_EQ(marks(pair.before, "empty").size(), 8 * 32);
    EXPECT_EQ(marks(pair.before, "bad").size(), 16);
    EXPECT_TRUE(has(pair.before, "takes 8 passes, where 4 would do"));
    // Half of the loads are from the other tile, which has no conflicts.
    EXPECT_EQ(cost_per_request(pair.old_run, true, &LineCounts::cost) -
                  cost_per_request(pair.old_run, true, &LineCounts::least),
              (8 - 4) / 2);
    EXPECT_EQ(marks(pair.after, "empty").size(), 4 * 32);
    EXPECT_EQ(marks(pair.after, "good").size(), 32);
    EXPECT_EQ(marks(pair.after, "bad").size(), 0);
}

TEST(Ideas, ATimelineShowsTheCopiesInFlight) {
    const Pair pair("17");
    EXPECT_EQ(copies_during_work(pair.before), (std::vector{0, 0, 0, 0}));
    EXPECT_EQ(copies_during_work(pair.after), (std::vector{1, 1, 1, 0}));
    EXPECT_TRUE(has(pair.after, "the tiles of 1 later step"));
    const std::string deep = idea_svg(Idea::timeline, "", {recorded("21")});
    EXPECT_EQ(copies_during_work(deep).at(1), 2);
    EXPECT_TRUE(has(deep, "the tiles of 2 later steps"));
}

TEST(Ideas, ThePiecesOfASplitCoverK) {
    const Pair pair("18");
    const auto length = [](const std::string& svg) {
        const Mark tile = marks(svg, "pale").at(0);
        return (area(svg, "good") + area(svg, "extra")) / (tile.width + tile.height);
    };
    EXPECT_EQ(marks(pair.before, "good").size() + marks(pair.before, "extra").size(), 2);
    EXPECT_GE(marks(pair.after, "extra").size(), 2);
    EXPECT_TRUE(has(pair.after, "It also launches add_pieces."));
    EXPECT_NEAR(length(pair.after), length(pair.before), 0.5);
}

TEST(Ideas, AnEdgeIsFilledWithZerosOrSpareValues) {
    const Pair pair("20");
    for (const auto& [run, svg] :
         {std::tie(pair.old_run, pair.before), {pair.new_run, pair.after}}) {
        // Each of the 4 steps has two tiles of 64 × 16 places, of which 32 × 56 in all are needed.
        const FollowedBlock& corner = run.launches.at(0).recording.value().last;
        double loads = 0;
        for (const Loaded& loaded : corner.loaded) loads += loaded.times;
        const double place = area(svg, "outline") / (4 * 2 * 64 * 16);
        EXPECT_NEAR(area(svg, "good") / place, 2 * 32 * 56, 5);
        EXPECT_NEAR(area(svg, "extra") / place, loads - 2 * 32 * 56, 5);
        EXPECT_NEAR(area(svg, "empty") / place, corner.zeros, 5);
    }
    EXPECT_TRUE(marks(pair.before, "extra").empty());
    EXPECT_TRUE(has(pair.before, ">48–55<"));
    EXPECT_TRUE(has(pair.after, ">0–7<"));
}

TEST(Ideas, SplittingFillsTheLastWave) {
    const Pair pair("22");
    EXPECT_EQ(marks(pair.before, "good").size(), pair.old_run.launches.at(0).blocks);
    EXPECT_EQ(marks(pair.before, "empty").size(), 2);
    EXPECT_TRUE(has(pair.before, "7 whole tiles on 3 multiprocessors, which are idle for 22%"));
    EXPECT_EQ(marks(pair.after, "good").size() + marks(pair.after, "extra").size(),
              pair.new_run.launches.at(0).blocks);
    EXPECT_TRUE(marks(pair.after, "empty").empty());
    EXPECT_NEAR(area(pair.after, "extra") / area(pair.after, "good"), 1.0 / 6, 0.001);
}

TEST(Ideas, Lesson23ShowsSumsThatStop) {
    const Desk desk;
    EXPECT_EQ(desk.run("23_half_precision", {"--backend", "cpu", "--figure", "f.svg"}).err, "");
    const std::string svg = read_file(desk / "f.svg");
    EXPECT_FALSE(marks(svg, "bad").empty());
    EXPECT_FALSE(marks(svg, "good").empty());
}

TEST(Ideas, Lesson25ShowsTheLanesOfAnMma) {
    const TensorCall call = recorded("25").launches.at(0).recording.value().tensor;
    EXPECT_EQ(std::tuple(call.m, call.n, call.k), std::tuple(16, 8, 16));
    EXPECT_EQ(call.a.at(9), (std::vector{4, 4, 5, 5, 6, 6, 7, 7, 4, 4, 5, 5, 6, 6, 7, 7}));
    EXPECT_EQ(call.b.at(3), (std::vector{1, 5, 9, 13, 17, 21, 25, 29}));
    EXPECT_EQ(call.sums.at(15), (std::vector{28, 28, 29, 29, 30, 30, 31, 31}));
}

TEST(Ideas, Lesson27CoversBothInputsWithBoxes) {
    const Pair pair("27");
    EXPECT_TRUE(has(pair.before, "chunks itself"));
    EXPECT_TRUE(has(pair.after, "3 boxes"));
    EXPECT_NEAR(area(pair.after, "good") / area(pair.after, "empty"), 1, 0.001);
    EXPECT_LT(area(pair.before, "good") / area(pair.before, "empty"), 0.02);
}

TEST(Ideas, Lesson28NeedsFewerInstructions) {
    const Pair pair("28");
    EXPECT_TRUE(has(pair.before, "16 terms to 16 × 8 cells. The block makes 512."));
    EXPECT_TRUE(has(pair.after, "16 terms to 64 × 128 cells. The block makes 8."));
}

TEST(Ideas, Lesson29LeavesNoGapInTheWork) {
    const Pair pair("29");
    EXPECT_TRUE(has(pair.before, "also multiplies, into a ring of 2 stages"));
    EXPECT_TRUE(has(pair.after, "does nothing else, into a ring of 4 stages"));
    EXPECT_GT(area(pair.before, "bad"), 0);
    EXPECT_EQ(area(pair.after, "bad"), 0);
}

TEST(Ideas, Lesson30GivesEachBlockManyTiles) {
    const Pair pair("30");
    EXPECT_TRUE(has(pair.before, "18 blocks compute 18 tiles, and block 0 has 1"));
    EXPECT_TRUE(has(pair.after, "6 blocks compute 18 tiles, and block 0 has 3"));
    EXPECT_EQ(marks(pair.after, "pale").size(), 3);
}

TEST(Ideas, EachHasWordsForAKernelThatLacksIt) {
    const RecordedRun plain = recorded("12", Shape{3, 2, 5});
    for (const Idea idea : {Idea::banks, Idea::timeline, Idea::edges})
        EXPECT_TRUE(has(idea_svg(idea, "", {plain}), "no tiles from shared memory"));
    const RecordedRun idle{"<idle>.cu", {3, 2, 5}, 1, {}};
    const std::string svg = idea_svg(Idea::sectors, "", {idle, plain});
    EXPECT_TRUE(has(svg, "&lt;idle&gt;.cu: No kernel loaded from both inputs"));
    EXPECT_TRUE(has(svg, "Loading a"));
    EXPECT_TRUE(has(idea_svg(Idea::reuse, "", {recorded("13", Shape{32, 32, 1100})}), "too large"));
}

TEST(Ideas, AnyKernelOnAnyShapeStaysOnTheSheet) {
    for (const RecordedRun& run :
         {recorded("12", Shape{1, 1, 1}), recorded("13", Shape{70, 1, 300}),
          recorded("15", Shape{5, 131, 7}), recorded("17", Shape{130, 3, 17}),
          recorded("18", Shape{33, 36, 701}), recorded("19", Shape{3, 1, 70}),
          recorded("25", Shape{3, 5, 7}), recorded("28", Shape{130, 3, 70}),
          recorded("30", Shape{5, 300, 9})}) {
        for (int idea = 1; idea <= static_cast<int>(Idea::owners); ++idea) {
            const std::string svg = idea_svg(static_cast<Idea>(idea), "", {run});
            for (const Mark& mark : marks(svg, "")) {
                EXPECT_TRUE(mark.x >= 0 && mark.y >= 0 && mark.x + mark.width <= 340)
                    << "idea " << idea << ", k " << run.shape.k << ", x " << mark.x;
            }
        }
    }
}

TEST(Ideas, EveryColourIsDefined) {
    const std::string svg = idea_svg(Idea::sectors, "", {RecordedRun{}});
    const std::regex use(R"(var\((--[a-z]+)\))");
    std::sregex_iterator it(svg.begin(), svg.end(), use);
    ASSERT_NE(it, std::sregex_iterator());
    for (; it != std::sregex_iterator(); ++it) EXPECT_TRUE(has(svg, it->str(1) + ":"));
}

TEST(IdeaOption, OnlyAnSvgWithoutATraceShowsTheIdea) {
    const Desk desk;
    const auto figure = [&](const std::string& file, std::vector<std::string> more) {
        more.insert(more.end(), {"--backend", "cpu", "--size", "8x8x8", "--figure", file});
        EXPECT_EQ(desk.run("12_coalescing", more).err, "");
        return read_file(desk / file);
    };
    const std::string both = figure("f.SVG", {});
    EXPECT_TRUE(has(both, "11_timing/fixed.cu: Loading a: 8 sectors"));
    EXPECT_TRUE(has(both, "12_coalescing/kernel.cu: Loading a: 1 sector"));
    EXPECT_FALSE(has(figure("f.svg", {"--trace", "1,1"}), "Loading a"));
    EXPECT_TRUE(has(figure("f.html", {}), "<script"));

    replace_file(desk / "my.cu", edited(source_of("12", "kernel"), "sum +=", "sum -="));
    const std::string own = figure("f.svg", {"--variant", "my.cu"});
    EXPECT_TRUE(has(own, "my.cu: This source is wrong."));
    EXPECT_FALSE(has(own, "11_timing"));
}

}  // namespace
}  // namespace clinic
