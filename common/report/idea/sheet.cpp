#include "report/idea/sheet.hpp"

#include <cmath>

#include "report/figure/markup.hpp"
#include "report/text/columns.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

constexpr double margin = 12;
constexpr double letter = 6.8;  // The usual width of one, in a wide font.

/// The colours are those of every other figure, light or dark.
constexpr const char* styles = R"(text { font-size: 12px; }
.heading { font-size: 14px; font-weight: 600; }
.aside { fill: var(--faint); }
.middle { text-anchor: middle; }
.right { text-anchor: end; }
.inside { text-anchor: middle; font-size: 11px; }
.inside.small { font-size: 8.5px; }
.inside.good, .inside.bad, .inside.extra { fill: var(--paper); font-weight: 600; }
rect.good { fill: var(--term); }
rect.bad { fill: var(--fault); }
rect.extra { fill: var(--gap); }
rect.pale { fill: var(--term); fill-opacity: 0.35; }
rect.empty { fill: var(--faint); fill-opacity: 0.2; }
rect.apart { stroke: var(--paper); stroke-width: 0.8; }
rect.outline { fill: none; stroke: var(--faint); }
line { stroke: var(--faint); stroke-width: 0.7; }
line.strong { stroke: var(--ink); stroke-width: 1.2; }
line.dashed { stroke: var(--ink); stroke-width: 1; stroke-dasharray: 3 2; }
)";

}  // namespace

void Sheet::say(std::string_view words, std::string_view style) {
    const double each = style == "heading" ? 1.25 * letter : letter;
    for (const std::string& text : in_lines(words, static_cast<std::size_t>(width / each))) {
        label(style, 0, 8, text);
        top_ += 16;
    }
    top_ += 5;
    description_ += sformat("{}{} ", words, style == "heading" ? ":" : "");
}

void Sheet::box(std::string_view style, const Rect& rect, std::string_view words,
                std::string_view short_words) {
    if (rect.width <= 0 || rect.height <= 0) return;
    marks_ += sformat(
        "<rect class=\"{}\" x=\"{:.5g}\" y=\"{:.5g}\" width=\"{:.4g}\" height=\"{:.4g}\"/>\n",
        style, rect.x, top_ + rect.y, rect.width, rect.height);
    for (const std::string_view text : {words, short_words}) {
        const double needed = letter * static_cast<double>(text_width(text)) + 2;
        if (text.empty() || needed > rect.width || rect.height < 12) continue;
        label(sformat("inside {}", style), rect.x + rect.width / 2, rect.y + rect.height / 2, text);
        break;
    }
}

void Sheet::line(std::string_view style, double x1, double y1, double x2, double y2) {
    marks_ +=
        sformat("<line class=\"{}\" x1=\"{:.5g}\" y1=\"{:.5g}\" x2=\"{:.5g}\" y2=\"{:.5g}\"/>\n",
                style, x1, top_ + y1, x2, top_ + y2);
}

void Sheet::label(std::string_view style, double x, double y, std::string_view words) {
    labels_ += sformat("<text class=\"{}\" x=\"{:.5g}\" y=\"{:.5g}\">{}</text>\n", style, x,
                       top_ + y + 4, view::escaped(words));
}

std::string Sheet::svg(std::string_view title) const {
    return view::svg_file(title, description_, width + 2 * margin, std::rint(top_ + margin + 6),
                          margin, styles, "", marks_ + labels_);
}

}  // namespace clinic::ideas
