// A row for each stage of a ring: the copies that fill it, and the work that empties it.
#include <algorithm>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

constexpr std::size_t most_ring_turns = 10;
constexpr double copy_time = 1.5;  // A step's work takes 1.

/// One step's stay in a stage.
struct RingTurn {
    std::size_t stage = 0;
    double copy = 0;  // When its copy starts.
    double work = 0;  // When the work on it does.
};

/// The run says which stage each step of the first block gets. Then all happens as soon as it may.
std::vector<RingTurn> ring_turns_of(const Recording& recording) {
    std::vector<std::int64_t> places;
    std::vector<double> free_from;
    std::vector<RingTurn> turns;
    for (const TensorBox& box : recording.boxes) {
        if (box.block != 0 || box.of != Holds::a || turns.size() == most_ring_turns) continue;
        const std::size_t stage = std::ranges::find(places, box.place) - places.begin();
        if (stage == places.size()) {
            places.push_back(box.place);
            free_from.push_back(0);
        }
        const double copy = free_from[stage];
        const double work = std::max(copy + copy_time, turns.empty() ? 0 : turns.back().work + 1);
        turns.push_back({stage, copy, work});
        free_from[stage] = work + 1;
    }
    return turns;
}

}  // namespace

void draw_ring(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& all) {
    const std::vector<RingTurn> turns = ring_turns_of(subject.recording);
    if (turns.empty()) return sheet.say(no_boxes);
    const std::size_t stages = std::ranges::max(turns, {}, &RingTurn::stage).stage + 1;
    sheet.say(sformat("The copies are started by {}, into a ring of {}.",
                      subject.recording.copier_multiplies ? "a warp that also multiplies"
                                                          : "a warp that does nothing else",
                      counted(static_cast<std::int64_t>(stages), "stage")));
    double end = 0;
    for (const RecordedLaunch& each : all) {
        for (const RingTurn& turn : ring_turns_of(each.recording))
            end = std::max(end, turn.work + 1);
    }

    constexpr double names = 54;
    constexpr double row = 22;
    const double scale = (Sheet::width - names) / end;
    const auto bar = [&](const char* style, double y, double from, double to,
                         const std::string& label = "") {
        sheet.box(style, {names + from * scale, y, (to - from) * scale, row - 4}, label);
    };
    for (std::size_t stage = 0; stage < stages; ++stage)
        sheet.label("aside", 0, row * static_cast<double>(stage) + 9, sformat("stage {}", stage));
    const double last_row = row * static_cast<double>(stages) + 6;
    sheet.label("aside", 0, last_row + 9, "all work");
    for (std::size_t step = 0; step < turns.size(); ++step) {
        const auto [stage, copy, work] = turns[step];
        const double y = row * static_cast<double>(stage);
        bar("extra apart", y, copy, copy + copy_time, "in");
        bar("pale apart", y, copy + copy_time, work);
        bar("good apart", y, work, work + 1, std::to_string(step));
        bar("good apart", last_row, work, work + 1, std::to_string(step));
        if (step > 0) bar("bad apart", last_row, turns[step - 1].work + 1, work);
    }
    sheet.skip(last_row + row + 4);
}

}  // namespace clinic::ideas
