// The tiles of the last block, step by step: what is its own, and what fills the rest.
#include <algorithm>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

constexpr std::size_t shown_steps = 4;
constexpr double step_gap = 6;

/// What a step loaded of one input.
struct InputLoads {
    int own = 0;    // Elements that go into a cell which the block stores, each counted once.
    int again = 0;  // All other loads.
};

struct StepLoads {
    Interval terms;
    std::map<Holds, InputLoads> of;
};

std::vector<StepLoads> loads_by_step(const FollowedBlock& block, const BlockReach& reach) {
    const std::map<int, int> step_of = steps_of_terms(block);
    std::vector<StepLoads> steps;
    for (const auto& [element, times] : block.loaded) {
        const auto found = step_of.find(element.term());
        if (found == step_of.end()) continue;
        if (found->second >= std::ssize(steps)) steps.resize(found->second + 1);
        StepLoads& step = steps[found->second];
        step.terms.add(element.term());
        // A block that stores partial sums does not show which cells they are for.
        const Interval& stored = element.holds == Holds::a ? reach.stored_rows : reach.stored_cols;
        const int own = stored.size() == 0 || stored.has(element.line()) ? 1 : 0;
        step.of[element.holds].own += own;
        step.of[element.holds].again += times - own;
    }
    return steps;
}

/// A tile of A has its terms across, and one of B has them downwards.
void draw_tile(Sheet& sheet, const Rect& tile, Holds input, double terms, double own, double again,
               bool zeros) {
    const auto part = [&](double term_from, double term_to, double from, double to) {
        const Rect share = input == Holds::a
                               ? Rect{term_from, from, term_to - term_from, to - from}
                               : Rect{from, term_from, to - from, term_to - term_from};
        return Rect{tile.x + share.x * tile.width, tile.y + share.y * tile.height,
                    share.width * tile.width, share.height * tile.height};
    };
    sheet.box("good", part(0, terms, 0, own), input == Holds::a ? "a" : "b");
    sheet.box("extra", part(0, terms, own, own + again), "spare");
    for (const Rect& rest : {part(0, terms, own + again, 1), part(terms, 1, 0, 1)})
        sheet.box("empty", rest, zeros ? "zeros" : "", zeros ? "0" : "");
    sheet.box("outline", tile);
}

}  // namespace

void draw_edges(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& /*all*/) {
    const Recording& recording = subject.recording;
    const FollowedBlock& block = subject.launch.blocks == 1 ? recording.first : recording.last;
    if (!block.whole || std::ssize(recording.blocks) < subject.launch.blocks)
        return sheet.say(too_large);
    std::vector<StepLoads> steps = loads_by_step(block, recording.blocks.back());
    if (steps.empty()) return sheet.say(no_tiles);

    // A whole tile has as many terms as the longest step, and as many lines as any block loads.
    int depth = 1;
    int spare = 0;
    std::map<Holds, double> lines{{Holds::a, recording.blocks.front().rows.size()},
                                  {Holds::b, recording.blocks.front().cols.size()}};
    for (const StepLoads& step : steps) {
        depth = std::max(depth, step.terms.size());
        for (const auto& [input, filling] : step.of) {
            spare += filling.again;
            lines[input] =
                std::max(lines[input], 1.0 * (filling.own + filling.again) / step.terms.size());
        }
    }
    sheet.say(spare == 0 ? sformat("A block at the corner of c pads its tiles with {}.",
                                   counted(block.zeros, "zero"))
                         : sformat("A block at the corner of c fills its tiles with {} from other "
                                   "rows and columns, and {}.",
                                   counted(spare, "spare value"), counted(block.zeros, "zero")));

    // Of a long loop, the two ends tell.
    if (steps.size() > shown_steps) {
        sheet.say(sformat("These are the first and last of {} steps.", steps.size()), "aside");
        steps.erase(steps.begin() + shown_steps / 2, steps.end() - shown_steps / 2);
    }
    constexpr double side = (Sheet::width + step_gap) / shown_steps - step_gap;
    constexpr double top = 32;
    double x = 0;
    for (const StepLoads& step : steps) {
        sheet.label("aside middle", x + side / 2, 6, "terms");
        sheet.label("middle", x + side / 2, 21, interval_text(step.terms));
        for (const auto& [input, filling] : step.of) {
            const double whole = lines[input] * step.terms.size();
            draw_tile(sheet, {x, input == Holds::a ? top : top + side + step_gap, side, side},
                      input, 1.0 * step.terms.size() / depth, filling.own / whole,
                      filling.again / whole, block.zeros > 0);
        }
        x += side + step_gap;
    }
    sheet.skip(top + 2 * side + step_gap + 8);
}

}  // namespace clinic::ideas
