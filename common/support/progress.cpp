#include "support/progress.hpp"

#include <algorithm>
#include <cstdio>

#include "support/format.hpp"
#include "support/program.hpp"
#include "support/terminal.hpp"

namespace clinic {
namespace {

constexpr int bar_width = 24;

}  // namespace

ProgressBar::ProgressBar(std::string_view label)
    : label_(label), at_terminal_(is_terminal(stderr)) {}

ProgressBar::~ProgressBar() {
    clear();
}

void ProgressBar::update(double fraction) {
    if (!at_terminal_) return;
    const double seconds = stopwatch_.seconds();
    if (seconds < next_draw_seconds_) return;
    next_draw_seconds_ = seconds + 0.1;

    const int percent = fraction > 0 ? static_cast<int>(100 * std::min(fraction, 1.0)) : 0;
    const std::string done(percent * bar_width / 100, '#');
    const std::string line =
        sformat("[{:.<{}}] {:3}% {:.0f} s  {}", done, bar_width, percent, seconds, label_);
    // A line that wraps cannot be erased.
    std::fputs((erase_line + line.substr(0, terminal_width(stderr).value_or(80) - 1)).c_str(),
               stderr);
    drawn_ = true;
}

void ProgressBar::clear() {
    if (drawn_) std::fputs(erase_line, stderr);
    drawn_ = false;
}

}  // namespace clinic
