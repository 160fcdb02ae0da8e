// A beside C and B above it, with the terms of one tile cut up among the blocks that add them.
#include <algorithm>
#include <tuple>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

constexpr double long_side = 192;  // Along k.
constexpr double short_side = 112;
constexpr double gap = 8;

using Tile = std::tuple<int, int, int, int>;

/// The blocks that work on each tile, by their numbers.
std::map<Tile, std::vector<int>> blocks_by_tile(const std::vector<BlockReach>& blocks) {
    std::map<Tile, std::vector<int>> tiles;
    for (int number = 0; number < std::ssize(blocks); ++number) {
        const BlockReach& block = blocks[number];
        if (block.rows.size() == 0 || block.cols.size() == 0) continue;
        tiles[{block.rows.begin, block.rows.end, block.cols.begin, block.cols.end}].push_back(
            number);
    }
    return tiles;
}

}  // namespace

void draw_split(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& /*all*/) {
    const std::vector<BlockReach>& blocks = subject.recording.blocks;
    if (std::ssize(blocks) < subject.launch.blocks) return sheet.say(too_large);
    const auto tiles = blocks_by_tile(blocks);
    const std::vector<int>& team = std::ranges::max_element(tiles, {}, [](const auto& tile) {
                                       return tile.second.size();
                                   })->second;
    sheet.say(sformat("{} for {} of c. {}", counted(subject.launch.blocks, "block"),
                      counted(std::ssize(tiles), "tile"),
                      team.size() == 1
                          ? "A block adds all the terms of its tile."
                          : sformat("{} blocks share the terms of a tile.", team.size())));

    const Shape& shape = subject.run.shape;
    const double per_term = long_side / static_cast<double>(shape.k);
    const double per_line = short_side / static_cast<double>(std::max(shape.m, shape.n));
    const Rect c{Sheet::width - short_side - 16, long_side + gap,
                 per_line * static_cast<double>(shape.n), per_line * static_cast<double>(shape.m)};
    const Rect a{c.x - gap - long_side, c.y, long_side, c.height};
    const Rect b{c.x, 0, c.width, long_side};
    const auto tile_of = [&](const BlockReach& block) {
        return Rect{c.x + block.cols.begin * per_line, c.y + block.rows.begin * per_line,
                    block.cols.size() * per_line, block.rows.size() * per_line};
    };
    for (const Rect& matrix : {a, b}) sheet.box("empty", matrix);
    for (const auto& [tile, numbers] : tiles) sheet.box("empty apart", tile_of(blocks[numbers[0]]));
    sheet.label("aside", a.x, a.y - 10, "a");
    sheet.label("aside", b.x + b.width + 5, 6, "b");
    sheet.label("aside", c.x + c.width + 5, c.y + 6, "c");

    constexpr std::size_t most_listed = 8;
    const Rect tile = tile_of(blocks[team.front()]);
    for (std::size_t piece = 0; piece < team.size(); ++piece) {
        const Interval& terms = blocks[team[piece]].terms;
        const char* style = piece % 2 == 0 ? "good apart" : "extra apart";
        const std::string number = std::to_string(team[piece]);
        const double from = terms.begin * per_term;
        const double length = terms.size() * per_term;
        sheet.box(style, {a.x + from, tile.y, length, tile.height}, "block " + number, number);
        sheet.box(style, {tile.x, from, tile.width, length}, "block " + number, number);
        if (piece > 0) {
            sheet.line("dashed", a.x + from, a.y, a.x + from, a.y + a.height);
            sheet.line("dashed", b.x, from, b.x + b.width, from);
        }
        if (team.size() > most_listed) continue;
        sheet.label("right", b.x - 6, from + length / 2,
                    sformat("block {}: terms {}", number, interval_text(terms)));
    }
    sheet.box("pale", tile, team.size() == 1 ? "its tile" : "sum");
    sheet.skip(c.y + c.height + 8);
}

}  // namespace clinic::ideas
