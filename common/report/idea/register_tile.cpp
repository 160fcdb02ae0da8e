// The values that a thread loads for one term, along the sides of the cells that they feed.
#include <set>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {

void draw_registers(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& /*all*/) {
    const FollowedBlock& block = subject.recording.first;
    std::set<int> rows;
    std::set<int> cols;
    std::int64_t values = 0;
    for (const Transfer& load : loads_of_first_term(block)) {
        values += std::ssize(load.values);
        for (const Moved& value : load.values)
            (value.holds == Holds::a ? rows : cols).insert(value.line());
    }
    std::set<Moved> cells;
    for (const Transfer& transfer : block.thread) {
        for (const Moved& value : transfer.values) {
            if (value.holds == Holds::c && rows.contains(value.row) && cols.contains(value.col))
                cells.insert(value);
        }
    }
    if (cells.empty()) {
        return sheet.say(
            "The first thread stores no cell of c from the values that it loads, so there is "
            "nothing to draw.");
    }
    sheet.say(sformat("A thread loads {} for {}.", counted(values, "value"),
                      counted(std::ssize(cells), "multiply-add")));

    constexpr double corner = 100;
    constexpr double top = 18;
    constexpr double wire = 14;
    const auto most = static_cast<double>(std::max(rows.size(), cols.size()));
    const double side = std::min(22.0, (Sheet::width - corner - wire) / (most + 1));
    const auto place = [&](const std::set<int>& lines, int line) {
        return side + wire +
               side * static_cast<double>(std::distance(lines.begin(), lines.find(line)));
    };
    for (const int row : rows) {
        const double y = top + place(rows, row);
        sheet.box("extra apart", {corner, y, side, side}, "a");
        sheet.line("strong", corner + side, y + side / 2, corner + side + wire, y + side / 2);
    }
    for (const int col : cols) {
        const double x = corner + place(cols, col);
        sheet.box("extra apart", {x, top, side, side}, "b");
        sheet.line("strong", x + side / 2, top + side, x + side / 2, top + side + wire);
    }
    for (const Moved& cell : cells) {
        sheet.box("good apart",
                  {corner + place(cols, cell.col), top + place(rows, cell.row), side, side}, "c");
    }
    const double bottom = top + place(rows, *rows.rbegin()) + side;
    sheet.label("", corner + side + wire, 7,
                sformat("{} of b", counted(std::ssize(cols), "value")));
    sheet.label("right", corner - 6, (top + side + wire + bottom) / 2,
                sformat("{} of a", counted(std::ssize(rows), "value")));
    sheet.label("", corner + side + wire, bottom + 11,
                sformat("{} of c", counted(std::ssize(cells), "cell")));
    sheet.skip(bottom + 22);
}

}  // namespace clinic::ideas
