// The values that a thread fetches, boxed by the load that brings them.
#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

constexpr double indent = 16;
constexpr std::size_t most_loads = 64;

/// Those before the thread first reads a tile, or all if it never does.
std::vector<Transfer> first_global_loads(const FollowedBlock& block) {
    std::vector<Transfer> loads;
    for (const Transfer& transfer : block.thread) {
        if (transfer.load && transfer.shared) break;
        if (transfer.load && !transfer.values.empty() && transfer.values.front().is_input())
            loads.push_back(transfer);
    }
    return loads;
}

void draw_loads(Sheet& sheet, std::vector<Transfer> loads) {
    if (loads.empty()) return;
    std::int64_t values = 0;
    for (const Transfer& load : loads) values += std::ssize(load.values);
    sheet.say(sformat("{} memory: {} for {}.", loads.front().shared ? "Shared" : "Global",
                      counted(std::ssize(loads), "load"), counted(values, "value")));
    loads.resize(std::min(loads.size(), most_loads));

    constexpr double slot = (Sheet::width - indent) / 8;
    constexpr double line = 38;
    int number = 0;
    for (const Holds input : {Holds::a, Holds::b}) {
        sheet.label("aside", 0, 23, input == Holds::a ? "a" : "b");
        double x = indent;
        for (const Transfer& load : loads) {
            if (load.values.front().holds != input) continue;
            const double width = slot * static_cast<double>(load.values.size());
            if (x + width > Sheet::width + 1) {
                sheet.skip(line);
                x = indent;
            }
            ++number;
            sheet.box("extra", {x + 2, 0, width - 4, 15}, sformat("load {}", number), "load");
            const double each = (width - 4) / static_cast<double>(load.values.size());
            double value_x = x + 2;
            for (const Moved& value : load.values) {
                sheet.box("pale apart", {value_x, 15, each, 17},
                          sformat("{},{}", value.row, value.col));
                value_x += each;
            }
            x += width;
        }
        sheet.skip(line);
    }
    sheet.skip(2);
}

}  // namespace

void draw_vectors(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& /*all*/) {
    const FollowedBlock& block = subject.recording.first;
    const std::vector<Transfer> term = loads_of_first_term(block);
    if (term.empty()) return sheet.say("The first thread loads nothing of a or b.");
    if (term.front().shared) draw_loads(sheet, first_global_loads(block));
    draw_loads(sheet, term);
}

}  // namespace clinic::ideas
