/// @file
/// A drawing for each idea, and what several of them work out from a recording.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "report/idea/idea_figure.hpp"
#include "report/idea/sheet.hpp"

namespace clinic::ideas {

/// What a panel is about: the first launch of a run that loads from both A and B.
struct RecordedLaunch {
    const RecordedRun& run;       ///< The run.
    const LaunchSummary& launch;  ///< That launch.
    const Recording& recording;   ///< Its recording.
};

/// Those of all panels, for a drawing that must match the others.
using RecordedLaunches = std::vector<RecordedLaunch>;

/// Draws one panel.
using PanelPainter = void(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& all);

/// @cond
PanelPainter draw_banks, draw_boxes, draw_edges, draw_instruction, draw_lanes, draw_owners,
    draw_registers, draw_reuse, draw_ring, draw_sectors, draw_split, draw_sums, draw_timeline,
    draw_vectors, draw_waves;
/// @endcond

/// The room for the names of a drawing's rows.
inline constexpr double left = 48;
/// What each of 32 lanes or banks gets of the rest.
inline constexpr double pitch = (Sheet::width - left) / 32;

/// What a panel says if the recording lacks the end of what it would draw.
inline constexpr const char* too_large = "This run is too large to draw: try a smaller --size.";
/// What it says if it is about tiles, and there are none.
inline constexpr const char* no_tiles =
    "This kernel reads no tiles from shared memory, so there is nothing to draw.";
/// What it says if it is about TMA, and that is not used.
inline constexpr const char* no_boxes = "It copies no boxes, so there is nothing to draw.";

/// The step in which the block's first thread reads each term from shared memory. A step is what
/// it reads between two barriers, and has not read before.
std::map<int, int> steps_of_terms(const FollowedBlock& block);

/// The loads from which that thread gets the factors of its first term: those from shared memory
/// or, if it makes none, those from global memory. Each keeps only the values of that term.
std::vector<Transfer> loads_of_first_term(const FollowedBlock& block);

/// "3", or "3–7".
std::string interval_text(const Interval& interval);

}  // namespace clinic::ideas
