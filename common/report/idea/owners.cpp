// The tiles of c, each with the block that computes it.
#include <algorithm>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

/// A block begins a tile when it asks for a's first terms. The boxes of b then give its columns.
std::vector<TensorBox> tiles_from(const std::vector<TensorBox>& boxes) {
    std::vector<TensorBox> tiles;
    std::map<int, std::size_t> latest;  // For each block.
    for (const TensorBox& box : boxes) {
        if (box.of == Holds::a && box.cols.begin == 0) {
            latest[box.block] = tiles.size();
            tiles.push_back({Holds::c, box.rows, {}, box.block});
        } else if (box.of == Holds::b && latest.contains(box.block)) {
            Interval& cols = tiles[latest[box.block]].cols;
            cols.add(box.cols.begin);
            cols.add(box.cols.end - 1);
        }
    }
    return tiles;
}

}  // namespace

void draw_owners(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& /*all*/) {
    const std::vector<TensorBox> tiles = tiles_from(subject.recording.boxes);
    if (tiles.empty()) return sheet.say(no_boxes);
    const int blocks = std::ranges::max(tiles, {}, &TensorBox::block).block + 1;
    const auto cluster = static_cast<int>(blocks / std::ssize(subject.recording.blocks));
    sheet.say(sformat("{} compute {}, and block 0 has {} of them.{}", counted(blocks, "block"),
                      counted(std::ssize(tiles), "tile"),
                      std::ranges::count(tiles, 0, &TensorBox::block),
                      cluster > 1 ? " The pale ones go to the rest of its cluster." : ""));
    int bottom = 0;
    int right = 0;
    for (const TensorBox& tile : tiles) {
        bottom = std::max(bottom, tile.rows.end);
        right = std::max(right, tile.cols.end);
    }
    const double scale = 170.0 / std::max(bottom, right);
    for (const TensorBox& tile : tiles) {
        const char* others = tile.block < cluster ? "pale apart" : "empty apart";
        sheet.box(tile.block == 0 ? "good apart" : others,
                  {left + tile.cols.begin * scale, tile.rows.begin * scale,
                   tile.cols.size() * scale, tile.rows.size() * scale},
                  std::to_string(tile.block));
    }
    sheet.label("right", left - 6, bottom * scale / 2, "c");
    sheet.skip(bottom * scale + 8);
}

}  // namespace clinic::ideas
