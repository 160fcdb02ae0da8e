// A warp's lanes, each joined to the sector that it reads.
#include <set>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

constexpr int sector_bytes = 32;
constexpr int word_bytes = 4;
constexpr int sector_words = sector_bytes / word_bytes;
constexpr double sectors_top = 36;
constexpr double word_height = 5;

void draw_load(Sheet& sheet, const WarpLoad& load) {
    std::set<std::int64_t> words;
    std::map<std::int64_t, double> sectors;  // Each with its left edge.
    for (const std::int64_t offset : load.offsets) {
        for (int byte = 0; offset >= 0 && byte < load.bytes; ++byte) {
            words.insert((offset + byte) / word_bytes);
            sectors[(offset + byte) / sector_bytes] = 0;
        }
    }
    const std::int64_t fetched = std::ssize(sectors) * sector_bytes;
    const std::int64_t used = std::ssize(words) * word_bytes;
    sheet.say(sformat("Loading {}: {}, {} of {} bytes used.", load.array,
                      counted(std::ssize(sectors), "sector"), used, fetched));

    const auto count = static_cast<double>(sectors.size());
    const double each = std::min(pitch, (Sheet::width - left) / count);
    double x = (left + Sheet::width - each * count) / 2;
    for (auto& [sector, edge] : sectors) {
        edge = x;
        x += each;
        for (int word = 0; word < sector_words; ++word) {
            sheet.box(words.contains(sector * sector_words + word) ? "good apart" : "empty apart",
                      {edge + 0.5, sectors_top + word * word_height, each - 1, word_height});
        }
    }
    for (std::size_t lane = 0; lane < load.offsets.size(); ++lane) {
        const double edge = left + static_cast<double>(lane) * pitch;
        const std::int64_t offset = load.offsets[lane];
        sheet.box(offset >= 0 ? "pale" : "outline", {edge + 1, 2, pitch - 2, pitch - 2});
        if (offset < 0) continue;
        sheet.line("", edge + pitch / 2, pitch, sectors[offset / sector_bytes] + each / 2,
                   sectors_top);
    }
    sheet.label("aside", 0, 5, "lanes");
    sheet.label("aside", 0, sectors_top + 20, "sectors");
    const double bottom = sectors_top + sector_words * word_height;
    if (used * 2 <= fetched && sectors.size() > 8) {
        sheet.label("middle", (left + Sheet::width) / 2, bottom - 17, "fetched, but not used");
    }
    sheet.skip(bottom + 14);
}

}  // namespace

void draw_sectors(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& /*all*/) {
    std::vector<WarpLoad> loads = subject.recording.costliest;
    std::ranges::sort(loads, {}, &WarpLoad::array);
    for (const WarpLoad& load : loads) {
        if (!load.shared) draw_load(sheet, load);
    }
}

}  // namespace clinic::ideas
