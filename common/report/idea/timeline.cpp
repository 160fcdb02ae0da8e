// A row for each step: the copy of its tiles, and then the work on them.
#include <set>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

constexpr int most_steps = 6;

/// When a step's things happen, as positions among the thread's transfers.
struct PipelineStep {
    Interval copy;        // From its first load from global memory to its last store to a tile.
    Interval work;        // From its first read of a tile to its last.
    std::set<int> reads;  // All of those.
};

std::vector<PipelineStep> steps_of(const FollowedBlock& block) {
    const std::map<int, int> step_of = steps_of_terms(block);
    std::vector<PipelineStep> steps;
    for (int at = 0; at < std::ssize(block.thread); ++at) {
        const Transfer& transfer = block.thread[at];
        for (const Moved& value : transfer.values) {
            const auto found = value.is_input() ? step_of.find(value.term()) : step_of.end();
            if (found == step_of.end() || found->second >= most_steps) continue;
            if (found->second >= std::ssize(steps)) steps.resize(found->second + 1);
            PipelineStep& step = steps[found->second];
            if (!transfer.load || !transfer.shared) {
                step.copy.add(at);
            } else if (step.reads.empty() ||
                       block.thread[step.work.begin].barriers == transfer.barriers) {
                step.work.add(at);
                step.reads.insert(at);
            }
        }
    }
    return steps;
}

/// The left and the right edge of each transfer, and the place of each barrier, from 0 to `end`.
struct Places {
    std::vector<std::pair<double, double>> transfers;
    std::vector<double> barriers;
    double end = 0;
};

/// Every step's work gets the same room. A copy gets some only if no work goes on during it.
Places lay_out(const FollowedBlock& block, const std::vector<PipelineStep>& steps) {
    constexpr double copy_room = 0.95;
    constexpr double barrier_room = 0.1;
    Places places;
    int last_read = -1;
    int end = 0;
    for (const PipelineStep& step : steps) end = std::max({end, step.work.end, step.copy.end});
    for (int at = 0; at < end; ++at) {
        while (std::ssize(places.barriers) < block.thread[at].barriers) {
            places.barriers.push_back(places.end + barrier_room / 2);
            places.end += barrier_room;
        }
        const double begin = places.end;
        for (const PipelineStep& step : steps) {
            if (step.reads.contains(at)) {
                places.end += 1 / static_cast<double>(step.reads.size());
                last_read = at;
            }
            if (at + 1 == step.copy.end && last_read < step.copy.begin) places.end += copy_room;
        }
        places.transfers.emplace_back(begin, places.end);
    }
    return places;
}

std::int64_t most_in_flight(const std::vector<PipelineStep>& steps) {
    std::int64_t most = 0;
    for (const PipelineStep& working : steps) {
        for (const int at : working.reads) {
            most = std::max<std::int64_t>(
                most, std::ranges::count_if(
                          steps, [&](const PipelineStep& step) { return step.copy.has(at); }));
        }
    }
    return most;
}

}  // namespace

void draw_timeline(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& /*all*/) {
    const FollowedBlock& block = subject.recording.first;
    const std::vector<PipelineStep> steps = steps_of(block);
    if (steps.empty()) return sheet.say(no_tiles);
    const std::int64_t ahead = most_in_flight(steps);
    sheet.say(ahead == 0 ? "While the block works, no tiles are on their way."
                         : sformat("While the block works, the tiles of {} are on their way.",
                                   counted(ahead, "later step")));

    constexpr double row = 24;
    const Places places = lay_out(block, steps);
    const double scale = (Sheet::width - left) / places.end;
    double y = 20;
    const double bottom = y + row * static_cast<double>(steps.size());
    for (const double barrier : places.barriers)
        sheet.line("dashed", left + barrier * scale, 14, left + barrier * scale, bottom);
    if (!places.barriers.empty())
        sheet.label("aside middle", left + places.barriers.front() * scale, 5, "barrier");
    const auto bar = [&](const char* style, const Interval& when, const char* label) {
        if (when.size() == 0) return;
        const double begin = places.transfers[when.begin].first;
        const double width = (places.transfers[when.end - 1].second - begin) * scale;
        sheet.box(style, {left + begin * scale, y, width, row - 5}, label);
    };
    for (std::size_t step = 0; step < steps.size(); ++step, y += row) {
        sheet.label("aside", 0, y + 9, sformat("step {}", step));
        bar("extra", steps[step].copy, "copy");
        bar("good", steps[step].work, "work");
    }
    sheet.skip(bottom + 6);
    const auto later = [](const auto& term) { return term.second >= most_steps; };
    if (std::ranges::any_of(steps_of_terms(block), later))
        sheet.say("Later steps are not drawn.", "aside");
}

}  // namespace clinic::ideas
