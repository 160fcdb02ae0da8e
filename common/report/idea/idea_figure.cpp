#include "report/idea/idea_figure.hpp"

#include <algorithm>

#include "report/idea/drawings.hpp"
#include "report/text/columns.hpp"
#include "report/text/style.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

using namespace ideas;

struct DrawingOfIdea {
    PanelPainter* draw;
    const char* scope;  // Which part of the run it shows.
};

const std::map<Idea, DrawingOfIdea> drawings = {
    {Idea::sectors,
     {draw_sectors, "One warp of the first block, in its most wasteful load from each array"}},
    {Idea::reuse, {draw_reuse, "The first block, with a sheet for each load of an element"}},
    {Idea::registers, {draw_registers, "The first thread, and its first term"}},
    {Idea::vectors,
     {draw_vectors,
      "The first thread, as it fills the first tiles and adds its first term. A value shows its "
      "row and column"}},
    {Idea::banks, {draw_banks, "One warp of the first block; the numbers are its lanes"}},
    {Idea::timeline,
     {draw_timeline, "The first thread. This is the order of events, not their time"}},
    {Idea::split, {draw_split, "One tile of c, with the blocks numbered in launch order"}},
    {Idea::edges, {draw_edges, "The tiles of the last block, in the order of its steps"}},
    {Idea::waves,
     {draw_waves,
      "A model, not a timing: each block, as long as its multiply-adds, goes to the "
      "multiprocessor (SM) that is free first"}},
    {Idea::sums, {draw_sums, "A bar for each cell at the start of the first row of c"}},
    {Idea::lanes, {draw_lanes, "The first mma.sync of the first warp; the numbers are its lanes"}},
    {Idea::boxes, {draw_boxes, "The first thread of the first block"}},
    {Idea::instruction, {draw_instruction, "The first block, and its first instruction"}},
    {Idea::ring,
     {draw_ring,
      "The first block's steps, in the stages that they got. The times are a model: a copy takes "
      "half as long again as a step's work"}},
    {Idea::owners, {draw_owners, "The numbers are those of the blocks"}},
};

bool multiplies(const LaunchSummary& launch) {
    return launch.recording && std::ranges::any_of(launch.recording->blocks, [](const auto& block) {
               return block.rows.size() > 0 && block.cols.size() > 0;
           });
}

void name_other_launches(Sheet& sheet, const RecordedLaunch& subject) {
    std::vector<std::string> names;
    for (const LaunchSummary& launch : subject.run.launches) {
        if (launch.recording && &launch != &subject.launch)
            names.push_back(launch.kernel.substr(0, launch.kernel.find('<')));
    }
    if (!names.empty()) sheet.say(sformat("It also launches {}.", listed(names)), "aside");
}

}  // namespace

std::string idea_svg(Idea idea, const std::string& title, const std::vector<RecordedRun>& runs) {
    RecordedLaunches subjects;
    for (const RecordedRun& run : runs) {
        const auto launch = std::ranges::find_if(run.launches, multiplies);
        if (launch != run.launches.end()) subjects.push_back({run, *launch, *launch->recording});
    }

    const DrawingOfIdea& drawing = drawings.at(idea);
    Sheet sheet;
    auto subject = subjects.begin();
    for (const RecordedRun& run : runs) {
        sheet.say(run.label, "heading");
        if (!run.note.empty()) sheet.say(run.note);
        if (subject != subjects.end() && &subject->run == &run) {
            drawing.draw(sheet, *subject, subjects);
            name_other_launches(sheet, *subject++);
        } else {
            sheet.say("No kernel loaded from both inputs, so there is nothing to draw.");
        }
        sheet.line("", 0, 6, Sheet::width, 6);
        sheet.skip(16);
    }
    sheet.say(sformat("{}. From a run of {}.", drawing.scope, in_words(runs.front().shape)),
              "aside");
    return sheet.svg(title);
}

}  // namespace clinic
