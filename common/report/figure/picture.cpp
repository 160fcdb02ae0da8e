#include <algorithm>
#include <cctype>

#include "report/figure/drawing.hpp"
#include "report/figure/figure.hpp"
#include "report/figure/markup.hpp"
#include "report/figure/telling_cell.hpp"
#include "report/text/columns.hpp"
#include "report/trace_facts.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

using namespace view;

constexpr double margin = 14;

std::string extension_of(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return extension;
}

/// A panel's elements, how far down they reach, and what they say in words.
struct Picture {
    std::string elements;
    double height = 0;
    std::string description;
};

std::string heading(const Panel& panel, double width, double& top) {
    std::string elements;
    for (const std::string& line : in_lines(panel.label, static_cast<std::size_t>(width / 9.5))) {
        elements += text(0, (top += 19) - 4, "title", line);
    }
    const std::string launch = threads_text(panel.trace);
    for (const std::string& line : in_lines(launch, static_cast<std::size_t>(width / 7))) {
        elements += text(0, (top += 18) - 4, "key", line);
    }
    return elements;
}

Picture draw_panel(const Figure& figure, const Panel& panel, double width) {
    const FigureLayout layout = lay_out(figure, panel.trace, width);
    const Drawing launch = draw_launch(panel.trace, layout);
    const CellTrace* telling = telling_cell(figure, panel.trace);
    const Drawing cell = telling != nullptr ? draw_cell(panel.trace, layout, *telling) : Drawing{};

    Picture picture;
    picture.elements = heading(panel, width, picture.height);
    picture.elements +=
        sformat("<g transform=\"translate(0 {})\">\n{}{}{}{}</g>\n", coordinate(picture.height + 4),
                launch.under, cell.under, launch.over, cell.over);
    picture.height += layout.bottom + 20;
    picture.elements += draw_printed(panel, width, picture.height);
    picture.elements += draw_timer(panel, width, picture.height);

    std::vector<KeyEntry> key = launch.key;
    if (!panel.note.empty()) key.insert(key.begin(), {"", panel.note});
    key.insert(key.end(), cell.key.begin(), cell.key.end());
    picture.elements += draw_key(key, width, picture.height);
    picture.description = panel.label + ":";
    for (const KeyEntry& entry : key) picture.description += " " + entry.words;
    return picture;
}

}  // namespace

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
    // Narrow, so that the words can still be read when a phone shrinks the picture to fit.
    const double panel_width = figure.panels.size() == 1 ? 400 : 290;
    std::string panels;
    std::string description;
    double width = 0;
    double height = 0;
    for (const Panel& panel : figure.panels) {
        const Picture picture = draw_panel(figure, panel, panel_width);
        panels += sformat("<g transform=\"translate({} {})\">\n{}</g>\n", width + margin, margin,
                          picture.elements);
        description += picture.description + "\n";
        width += panel_width + 2 * margin;
        height = std::max(height, picture.height + 2 * margin - 6);
    }
    std::replace(description.begin(), description.end(), '\n', ' ');
    // It brings its own background: an image cannot know what colour the page around it has.
    return sformat(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {}\" width=\"{:.0f}\" "
        "role=\"img\">\n<title>{}</title>\n<desc>{}</desc>\n<style>\n{}</style>\n{}"
        "<rect class=\"paper\" width=\"100%\" height=\"100%\" rx=\"8\"/>\n{}</svg>\n",
        coordinate(width), coordinate(height), width * 1.25, escaped(figure.title),
        escaped(description), asset::figure_css, asset::patterns_svg, panels);
}

}  // namespace clinic
