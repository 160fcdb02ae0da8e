// The three matrices of one mma.sync, with the lane that holds each element.
#include <algorithm>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

/// The first that lies in neither the first row nor the first column.
constexpr int marked_lane = 5;
constexpr double side = 13;  // Of an element.

/// Neighbours that share a lane share a box.
void draw_holders(Sheet& sheet, const Holders& holders, double x, double y) {
    const int rows = static_cast<int>(holders.size());
    const int cols = static_cast<int>(holders.front().size());
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            const int lane = holders[row][col];
            if (row > 0 && holders[row - 1][col] == lane) continue;
            if (col > 0 && holders[row][col - 1] == lane) continue;
            int height = 1;
            int width = 1;
            while (row + height < rows && holders[row + height][col] == lane) ++height;
            while (col + width < cols && holders[row][col + width] == lane) ++width;
            const Rect box{x + col * side, y + row * side, width * side, height * side};
            sheet.box(lane == marked_lane ? "good apart" : "empty apart", box);
            sheet.label(lane == marked_lane ? "inside small good" : "inside small",
                        box.x + box.width / 2, box.y + box.height / 2 - 0.5, std::to_string(lane));
        }
    }
}

std::int64_t held(const Holders& holders) {
    std::int64_t count = 0;
    for (const std::vector<int>& row : holders) count += std::ranges::count(row, marked_lane);
    return count;
}

}  // namespace

void draw_lanes(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& /*all*/) {
    const TensorCall& call = subject.recording.tensor;
    if (call.a.empty()) {
        return sheet.say("It has no mma.sync, so nothing says which lane holds which element.");
    }
    sheet.say(sformat("Lane {} holds {} of a, {} of b, and {}.", marked_lane,
                      counted(held(call.a), "element"), held(call.b),
                      counted(held(call.sums), "sum")));

    constexpr double gap = 12;
    const double across = side * static_cast<double>(call.b.size()) + gap;
    const double bottom = across + side * static_cast<double>(call.a.size());
    const double x = Sheet::width - across - side * static_cast<double>(call.b.front().size());
    draw_holders(sheet, call.b, x + across, 0);
    draw_holders(sheet, call.a, x, across);
    draw_holders(sheet, call.sums, x + across, across);
    const auto name = [](const char* matrix, const Holders& holders) {
        return sformat("{}: {} × {}", matrix, holders.size(), holders.front().size());
    };
    sheet.label("right", x + across - gap, across / 2, name("b", call.b));
    sheet.label("", x, bottom + 10, name("a", call.a));
    sheet.label("", x + across, bottom + 10, name("sums", call.sums));
    sheet.skip(bottom + 22);
}

}  // namespace clinic::ideas
