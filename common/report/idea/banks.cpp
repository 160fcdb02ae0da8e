// A warp's load from shared memory: which lanes each bank serves, pass by pass.
#include <array>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

constexpr int banks = 32;
constexpr int bank_bytes = 4;

/// The most wasteful one; among equals, the one from the array of this name, or the costliest.
const WarpLoad* worst_load(const Recording& recording, const std::string& array) {
    const auto rank = [&](const WarpLoad& load) {
        return std::tuple(load.cost - load.least, load.array == array, load.cost);
    };
    const WarpLoad* worst = nullptr;
    for (const WarpLoad& load : recording.costliest) {
        if (load.shared && (worst == nullptr || rank(load) > rank(*worst))) worst = &load;
    }
    return worst;
}

/// Draws the passes that serve the lanes from `first` on, and returns how many they are.
int draw_passes(Sheet& sheet, const WarpLoad& load, int first, int passes_before, double height) {
    std::map<std::int64_t, std::vector<int>> readers;  // Lanes with one address share a read.
    for (int lane = first; lane < first + load.together; ++lane) {
        if (load.offsets[lane] >= 0) readers[load.offsets[lane] / bank_bytes].push_back(lane);
    }
    std::array<int, banks> turns{};
    int passes = 0;
    for (const auto& [word, lanes] : readers) {
        const auto bank = static_cast<int>(word % banks);
        const int turn = turns.at(bank)++;
        const double y = (passes_before + turn) * height;
        if (turn == passes) {
            ++passes;
            for (int each = 0; each < banks; ++each)
                sheet.box("empty apart", {left + each * pitch, y, pitch, height - 2});
            sheet.label("aside", 0, y + height / 2 - 1, sformat("pass {}", passes_before + passes));
        }
        const int words = std::max(load.bytes / bank_bytes, 1);
        const Interval span{lanes.front(), lanes.back() + 1};
        const std::string names = span.size() == std::ssize(lanes) ? interval_text(span)
                                  : lanes.size() == 2 ? sformat("{},{}", lanes[0], lanes[1])
                                                      : sformat("{},…", lanes[0]);
        sheet.box(turn == 0 ? "good apart" : "bad apart",
                  {left + bank * pitch, y, words * pitch, height - 2}, names);
    }
    return passes;
}

}  // namespace

void draw_banks(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& all) {
    const WarpLoad* before = worst_load(all.front().recording, "");
    const WarpLoad* load = worst_load(subject.recording, before != nullptr ? before->array : "");
    if (load == nullptr) return sheet.say(no_tiles);
    const std::string passes = load->cost == 1 ? "1 pass" : sformat("{} passes", load->cost);
    sheet.say(
        load->cost == load->least
            ? sformat("Loading {} takes {}, and no lane waits for a bank.", load->array, passes)
            : sformat("Loading {} takes {}, where {} would do. The red lanes found "
                      "their banks taken.",
                      load->array, passes, load->least));
    sheet.label("aside", 0, 6, "bank");
    for (int bank = 0; bank < banks; bank += 4)
        sheet.label("aside middle", left + (bank + 0.5) * pitch, 6, std::to_string(bank));
    sheet.skip(16);

    constexpr int most_passes = 16;
    const double height = load->cost > 8 ? 15 : 20;
    const int lanes = load->cost > most_passes ? load->together : std::ssize(load->offsets);
    int drawn = 0;
    for (int first = 0; first < lanes; first += load->together)
        drawn += draw_passes(sheet, *load, first, drawn, height);
    sheet.skip(drawn * height + 6);
    if (drawn < load->cost) {
        sheet.say(sformat("The other {} lanes take {} more.", std::ssize(load->offsets) - lanes,
                          load->cost - drawn));
    }
}

}  // namespace clinic::ideas
