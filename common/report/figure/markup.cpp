#include "report/figure/markup.hpp"

#include <cmath>
#include <map>

#include "support/format.hpp"
#include "support/text.hpp"

namespace clinic::view {
namespace {

/// The text with these characters replaced, and with U+FFFD for any other that XML forbids.
std::string replaced(std::string_view text, const std::map<char32_t, const char*>& replacements) {
    std::string result;
    while (!text.empty()) {
        const auto [code, size] = first_character(text);
        if (const auto found = replacements.find(code); found != replacements.end()) {
            result += found->second;
        } else {
            const bool allowed = code >= ' ' && (code < 0xFFFD || code > 0xFFFF);
            result += allowed ? text.substr(0, size) : "\uFFFD";
        }
        text.remove_prefix(size);
    }
    return result;
}

}  // namespace

std::string escaped(std::string_view text) {
    return replaced(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}});
}

std::string for_script(std::string_view json) {
    return replaced(json, {{'<', "\\u003c"}, {'>', "\\u003e"}});
}

std::string coordinate(double value) {
    return sformat("{:g}", std::round(value * 10) / 10 + 0.0);
}

std::string rectangle_path(double left, double top, double right, double bottom) {
    return sformat("M{0} {1}H{2}V{3}H{0}z", coordinate(left), coordinate(top), coordinate(right),
                   coordinate(bottom));
}

std::string path(std::string_view style, const std::string& data) {
    return data.empty() ? "" : sformat("<path class=\"{}\" d=\"{}\"/>\n", style, data);
}

std::string text(double x, double y, std::string_view style, std::string_view words) {
    return sformat("<text class=\"{}\" x=\"{}\" y=\"{}\">{}</text>\n", style, coordinate(x),
                   coordinate(y), escaped(words));
}

std::string svg_file(std::string_view title, std::string_view description, double width,
                     double height, double margin, std::string_view styles,
                     std::string_view definitions, std::string_view elements) {
    // It brings its own background: an image cannot know what colour the page around it has.
    return sformat(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {}\" width=\"{:.0f}\" "
        "role=\"img\">\n<title>{}</title>\n<desc>{}</desc>\n<style>\n{}{}</style>\n{}"
        "<rect class=\"paper\" width=\"100%\" height=\"100%\" rx=\"8\"/>\n"
        "<g transform=\"translate({} {})\">\n{}</g>\n</svg>\n",
        width, coordinate(height), width * 1.25, escaped(title), escaped(description),
        asset::figure_css, styles, definitions, margin, margin, elements);
}

}  // namespace clinic::view
