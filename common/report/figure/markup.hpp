/// @file
/// The SVG that all figures are made of. Names come from the learner's source, and must stay text.
#pragma once

#include <string>
#include <string_view>

namespace clinic::view {

/// The text for an XML or HTML element or attribute. Bytes that are not UTF-8, and control
/// characters, become U+FFFD.
std::string escaped(std::string_view text);

/// JSON as it may stand inside a `script` element.
std::string for_script(std::string_view json);

/// A coordinate, as short as a tenth of a unit allows.
std::string coordinate(double value);
/// Path data for a rectangle.
std::string rectangle_path(double left, double top, double right, double bottom);
/// A `path` element of that CSS class, or nothing if there is no data.
std::string path(std::string_view style, const std::string& data);
/// A `text` element of that CSS class.
std::string text(double x, double y, std::string_view style, std::string_view words);

/// A whole picture. Its size includes the margin, at which the elements start. `styles` follow the
/// CSS of every figure, and `definitions` are the patterns that the elements use.
std::string svg_file(std::string_view title, std::string_view description, double width,
                     double height, double margin, std::string_view styles,
                     std::string_view definitions, std::string_view elements);

/// The files in `assets/`, which the build embeds.
namespace asset {
extern const char* const figure_css;    ///< The look of a panel.
extern const char* const patterns_svg;  ///< Its hatchings.
extern const char* const page_css;      ///< The look of the page around it.
extern const char* const page_html;     ///< The page, with gaps to fill.
extern const char* const page_js;       ///< What the page does.
}  // namespace asset

}  // namespace clinic::view
