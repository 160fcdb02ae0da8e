/// @file
/// A speed lesson's idea as a picture: what its `--figure` writes to an SVG file.
#pragma once

#include <string>
#include <vector>

#include "protocol/simulation.hpp"
#include "report/idea/idea.hpp"

namespace clinic {

/// One source's run on labelled inputs.
struct RecordedRun {
    /// A cell of the result.
    struct Cell {
        double given = 0;     ///< What the source made of it.
        double expected = 0;  ///< What the reference did.
        bool wrong = false;   ///< They differ by more than rounding.
    };

    std::string label;                    ///< What to call the source.
    Shape shape;                          ///< What it multiplied.
    int multiprocessors = 0;              ///< How many the simulated card had.
    std::vector<LaunchSummary> launches;  ///< With their recordings.
    std::string note = {};                ///< A sentence to set under the label.
    std::vector<Cell> first_row = {};     ///< From a run on the trial's own inputs.
};

/// The idea, which is not Idea::cells, in a panel for each run, one below the other.
std::string idea_svg(Idea idea, const std::string& title, const std::vector<RecordedRun>& runs);

}  // namespace clinic
