/// @file
/// A trace as a picture or as a page to explore: what `--figure` writes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "protocol/trace.hpp"

namespace clinic {

/// One launch in a figure.
struct Panel {
    std::string label;      ///< Such as "buggy.cu".
    Trace trace;            ///< Recorded with `TraceRequest::many_cells`.
    std::string note = {};  ///< A sentence on what the trace cannot show.
    /// The values that the host gave as the result, if its printing is in question or it was in
    /// trouble. For a small C, the figure joins each to the element that holds it.
    std::vector<double> printed = {};
    /// The share of the launch's time that the host's timer saw, if its timing is in question.
    std::optional<double> timed_share = std::nullopt;
    bool wrong = false;    ///< The program failed its trial.
    bool trouble = false;  ///< It had no GPU, a call that failed, or a broken input file.
    /// What can be read of A and then B in that file.
    std::vector<double> file = {};
};

/// What to draw.
struct Figure {
    std::string title;          ///< Such as the lesson's name.
    std::vector<Panel> panels;  ///< One; or two, the bug and then the fix.
    /// The cell whose terms are marked. By default, the one that a finding names or that shows
    /// most.
    std::optional<Cell> cell = std::nullopt;
};

/// Throws BadInput unless the name ends in `.svg` or `.html`. Call it before the run.
void check_figure_path(const std::filesystem::path& path);

/// Writes the figure, whole or not at all, in the form that the name asks for. Throws BadInput.
void write_figure(const std::filesystem::path& path, const Figure& figure);

/// The figure as a picture with no script.
std::string figure_svg(const Figure& figure);

/// The figure as one self-contained page.
std::string figure_html(const Figure& figure);

}  // namespace clinic
