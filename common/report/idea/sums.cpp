// A row of the result as bars, each against the height that it should have.
#include <algorithm>
#include <cmath>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {

void draw_sums(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& /*all*/) {
    constexpr std::size_t most_bars = 16;
    std::vector<RecordedRun::Cell> cells = subject.run.first_row;
    cells.resize(std::min(cells.size(), most_bars));
    double tallest = 0;
    const RecordedRun::Cell* worst = nullptr;
    const auto error = [](const RecordedRun::Cell& cell) {
        return std::isnan(cell.given) ? HUGE_VAL : std::abs(cell.given - cell.expected);
    };
    for (const RecordedRun::Cell& cell : cells) {
        tallest = std::max(tallest, std::abs(cell.expected));
        if (cell.wrong && (worst == nullptr || error(cell) > error(*worst))) worst = &cell;
    }
    if (tallest == 0) return sheet.say("There is no result to draw.");
    sheet.say(worst == nullptr ? "Every sum is as large as it should be."
                               : sformat("The sum that should be {:.6g} is {:.6g}. Red is the gap.",
                                         worst->expected, worst->given));

    constexpr double bottom = 110;
    const auto y_of = [&](double value) {
        return bottom - (bottom - 8) * std::fmin(std::abs(value) / tallest, 1);
    };
    const double each = (Sheet::width - left) / static_cast<double>(cells.size());
    double x = left;
    for (const RecordedRun::Cell& cell : cells) {
        const double top = std::min(y_of(cell.given), y_of(cell.expected));
        const double right = std::max(y_of(cell.given), y_of(cell.expected));
        sheet.box("good", {x, right, each - 3, bottom - right});
        if (cell.wrong) sheet.box("bad", {x, top, each - 3, right - top});
        x += each;
    }
    for (const double value : {0.0, tallest / 2, tallest}) {
        sheet.line("dashed", left - 3, y_of(value), Sheet::width, y_of(value));
        sheet.label("aside right", left - 6, y_of(value), sformat("{:.4g}", value));
    }
    sheet.skip(bottom + 10);
}

}  // namespace clinic::ideas
