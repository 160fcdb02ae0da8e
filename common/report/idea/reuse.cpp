// What a block loads of A and of B, as two piles with a sheet for each time.
#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

constexpr double longest_side = 104;
constexpr double tallest_pile = 62;
constexpr int most_sheets = 32;

/// Returns how far down it reaches.
double draw_pile(Sheet& sheet, const FollowedBlock& block, Holds input, double x) {
    Interval rows;
    Interval cols;
    Interval times;
    for (const Loaded& loaded : block.loaded) {
        if (loaded.element.holds != input) continue;
        rows.add(loaded.element.row);
        cols.add(loaded.element.col);
        times.add(loaded.times);
    }
    if (times.size() == 0) return 0;
    const double scale = longest_side / std::max(rows.size(), cols.size());
    const double width = std::max(cols.size() * scale, 60.0);
    const double height = std::max(rows.size() * scale, 16.0);
    const int sheets = std::min(times.end - 1, most_sheets);
    constexpr double shift = tallest_pile / most_sheets;
    sheet.label(
        "aside", x, 6,
        sformat("{}×{} of {}, loaded", rows.size(), cols.size(), input == Holds::a ? "a" : "b"));
    for (int below = sheets - 1; below > 0; --below)
        sheet.box("extra apart", {x + below * shift, 18 + below * shift, width, height});
    sheet.box("good apart", {x, 18, width, height},
              times.end == 2 ? "once" : sformat("{} times", interval_text(times)),
              interval_text(times) + "×");
    return 18 + (sheets - 1) * shift + height;
}

}  // namespace

void draw_reuse(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& /*all*/) {
    const FollowedBlock& block = subject.recording.first;
    if (!block.whole) return sheet.say(too_large);
    std::int64_t loads = 0;
    for (const Loaded& loaded : block.loaded) loads += loaded.times;
    sheet.say(sformat("A block needs {} from global memory, and loads {}.",
                      counted(std::ssize(block.loaded), "element"), loads));
    const double a = draw_pile(sheet, block, Holds::a, 0);
    const double b =
        draw_pile(sheet, block, Holds::b, Sheet::width - longest_side - tallest_pile + 10);
    sheet.skip(std::max(a, b) + 8);
}

}  // namespace clinic::ideas
