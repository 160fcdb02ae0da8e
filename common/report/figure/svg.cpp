#include <cctype>

#include "report/figure/drawing.hpp"
#include "report/figure/figure.hpp"
#include "report/figure/markup.hpp"
#include "report/text/columns.hpp"
#include "report/trace_facts.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

using namespace view;

constexpr double margin = 10;

std::string extension_of(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return extension;
}

/// The panel's label, and its launch beside that if there is room.
std::string heading(const Panel& panel, bool with_launch, double& top) {
    std::string elements;
    for (const std::string& line : in_lines(panel.label, 33))
        elements += text(0, (top += 19) - 4, "title", line);
    if (!with_launch) return elements;
    const std::string launch = threads_text(panel.trace);
    const auto width = static_cast<double>(10 * text_width(panel.label) + 7 * text_width(launch));
    if (width <= panel_width) return elements + text(panel_width, top - 4, "name end", launch);
    for (const std::string& line : in_lines(launch, 44))
        elements += text(0, (top += 17) - 4, "name", line);
    return elements;
}

}  // namespace

std::string view::Drawing::placed_at(double top) const {
    return sformat("<g transform=\"translate(0 {})\">\n{}{}</g>\n", coordinate(top), under, over);
}

void check_figure_path(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".svg" || extension == ".html") return;
    throw BadInput(
        sformat("--figure writes a .svg or a .html file; '{}' is neither", path.string()));
}

void write_figure(const std::filesystem::path& path, const Figure& figure) {
    check_figure_path(path);
    replace_file(path, extension_of(path) == ".svg" ? figure_svg(figure) : figure_html(figure));
}

std::string figure_svg(const Figure& figure) {
    const Topic topic = topic_of(figure);
    // One panel below the other: side by side, a phone would shrink their words to half.
    std::string panels;
    std::string description;
    double top = 0;
    for (const Panel& panel : figure.panels) {
        if (top > 0) {
            panels += path("frame", sformat("M0 {}H{}", coordinate(top + 6), panel_width));
            top += 16;
        }
        Drawing drawing = draw_topic(figure, panel, topic);
        if (!panel.note.empty() && topic != Topic::trouble) drawing.key.push_back({"", panel.note});
        panels += heading(panel, !is_on_host(topic), top);
        panels += drawing.placed_at(top);
        top += drawing.height + 10;
        panels += draw_key(drawing.key, top);
        description += panel.label + ": ";
        for (const KeyEntry& entry : drawing.key) description += entry.words + " ";
        if (topic == Topic::trouble) description += panel.note + " ";
    }
    return svg_file(figure.title, description, panel_width + 2 * margin, top + 2 * margin, margin,
                    "", asset::patterns_svg, panels);
}

}  // namespace clinic
