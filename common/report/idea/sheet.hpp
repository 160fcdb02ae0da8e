/// @file
/// What the ideas are drawn on: one narrow column, filled from the top.
#pragma once

#include <string>
#include <string_view>

namespace clinic::ideas {

/// A rectangle on a Sheet.
struct Rect {
    double x = 0;       ///< Its left edge.
    double y = 0;       ///< Its upper edge, below the last thing that was said.
    double width = 0;   ///< To the right.
    double height = 0;  ///< Downwards.
};

/// A picture in the making. A style is a list of the CSS classes in sheet.cpp.
class Sheet {
public:
    /// With its margins, the column is as wide as a small phone, so that no text shrinks.
    static constexpr double width = 336;

    /// Sets words in lines across the column, below all else. They also describe the picture.
    void say(std::string_view words, std::string_view style = "");
    /// Leaves room for marks of this height. They are placed from the top of that room.
    void skip(double height) { top_ += height; }

    /// A box, with the first of these labels that fits in it, if either does.
    void box(std::string_view style, const Rect& rect, std::string_view words = "",
             std::string_view short_words = "");
    /// A straight line.
    void line(std::string_view style, double x1, double y1, double x2, double y2);
    /// A label. `y` is the middle of its letters.
    void label(std::string_view style, double x, double y, std::string_view words);

    /// The whole file.
    [[nodiscard]] std::string svg(std::string_view title) const;

private:
    double top_ = 0;
    std::string marks_;
    std::string labels_;
    std::string description_;
};

}  // namespace clinic::ideas
