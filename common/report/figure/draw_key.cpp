#include "report/figure/drawing.hpp"
#include "report/text/columns.hpp"

namespace clinic::view {
namespace {

std::string sample(const std::string& style, double top) {
    if (style.empty()) return "";
    const std::string shape = rectangle_path(0.5, top + 1.5, 13.5, top + 1.5 + 13);
    return path(style, shape) +
           (style == "tile" || style == "padding" ? path("tiles", shape) : "") +
           (style == "written" ? path("frame", shape) : "");
}

}  // namespace

std::string draw_key(const std::vector<KeyEntry>& key, double& top) {
    constexpr double line_height = 17;
    constexpr double character_width = 6.9;
    std::string elements;
    for (const KeyEntry& entry : key) {
        // A remark has no sample. Indented, it would read as part of the entry above.
        const double indent = entry.style.empty() ? 0 : 21;
        const auto room = static_cast<std::size_t>((panel_width - indent) / character_width);
        elements += sample(entry.style, top);
        for (const std::string& line : in_lines(entry.words, room)) {
            elements += text(indent, top + 12.5, "key", line);
            top += line_height;
        }
        top += 3;
    }
    return elements;
}

}  // namespace clinic::view
