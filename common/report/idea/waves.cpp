// A row for each multiprocessor, with the blocks that it would run.
#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

/// Where and when a block runs. Time counts multiply-adds.
struct Turn {
    std::size_t multiprocessor = 0;
    double begin = 0;
    double length = 0;
};

struct Schedule {
    std::vector<Turn> turns;   // For each block.
    std::vector<double> busy;  // For each multiprocessor: until when.
    double end = 0;
};

Schedule deal(const RecordedLaunch& subject) {
    // A tile that hangs over the edge takes as long as a whole one.
    const BlockReach& first = subject.recording.blocks.front();
    const double cells = std::max(1.0 * first.rows.size() * first.cols.size(), 1.0);
    Schedule schedule{{}, std::vector<double>(subject.run.multiprocessors)};
    for (const BlockReach& block : subject.recording.blocks) {
        const auto free = std::ranges::min_element(schedule.busy);
        const double length = cells * block.terms.size();
        schedule.turns.push_back(
            {static_cast<std::size_t>(free - schedule.busy.begin()), *free, length});
        schedule.end = std::max(schedule.end, *free += length);
    }
    return schedule;
}

}  // namespace

void draw_waves(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& all) {
    const std::vector<BlockReach>& blocks = subject.recording.blocks;
    if (std::ssize(blocks) < subject.launch.blocks) return sheet.say(too_large);
    const Schedule schedule = deal(subject);
    const int rows = subject.run.multiprocessors;
    const auto is_piece = [&](const BlockReach& block) {
        return block.terms.size() < subject.run.shape.k;
    };
    double idle = 1;
    for (const double busy : schedule.busy) idle -= busy / schedule.end / rows;
    const std::int64_t pieces = std::ranges::count_if(blocks, is_piece);
    sheet.say(sformat("{}{} on {}, which are idle for {:.0f}% of the launch.",
                      counted(std::ssize(blocks) - pieces, "whole tile"),
                      pieces > 0 ? " and " + counted(pieces, "piece") : "",
                      counted(rows, "multiprocessor"), std::abs(100 * idle)));

    double longest = 0;
    for (const RecordedLaunch& each : all) longest = std::max(longest, deal(each).end);
    const double scale = (Sheet::width - left) / longest;
    const double height = std::min(22.0, 264.0 / rows);
    const auto bar = [&](std::size_t row, double begin, double length) {
        return Rect{left + begin * scale, static_cast<double>(row) * height, length * scale,
                    height};
    };
    for (std::size_t number = 0; number < blocks.size(); ++number) {
        const Turn& turn = schedule.turns[number];
        sheet.box(is_piece(blocks[number]) ? "extra apart" : "good apart",
                  bar(turn.multiprocessor, turn.begin, turn.length), sformat("block {}", number),
                  std::to_string(number));
    }
    for (std::size_t row = 0; row < schedule.busy.size(); ++row) {
        const Rect rest = bar(row, schedule.busy[row], schedule.end - schedule.busy[row]);
        sheet.box("empty apart", rest, "idle");
        if (height >= 13) sheet.label("aside", 0, rest.y + height / 2, sformat("SM {}", row));
    }
    const double end = left + schedule.end * scale;
    sheet.line("strong", end, 0, end, rows * height + 16);
    sheet.label("right", end - 4, rows * height + 10, "done");
    sheet.skip(rows * height + 24);
}

}  // namespace clinic::ideas
