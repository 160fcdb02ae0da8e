#include "report/text/columns.hpp"

#include <algorithm>

namespace clinic {
namespace {

/// Whether the text ends with the first half of something like "(1, 0)".
bool ends_inside_a_cell(std::string_view text) {
    const std::size_t before = text.find_last_not_of("0123456789,");
    return text.ends_with(',') && before != std::string_view::npos && text[before] == '(';
}

}  // namespace

std::string in_columns(const std::vector<Row>& rows, std::string_view alignment) {
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        if (row.size() == 1) continue;
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], text_width(row[i]));
        }
    }
    std::string text;
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string gap(row.size() == 1 ? 0 : widths[i] - text_width(row[i]), ' ');
            const bool left = alignment[std::min(i, alignment.size() - 1)] == 'l';
            line += "  ";
            line += left ? row[i] + gap : gap + row[i];
        }
        line.erase(line.find_last_not_of(' ') + 1);
        text += line + '\n';
    }
    return text;
}

std::vector<std::string> in_lines(std::string_view text, std::size_t width) {
    std::vector<std::string> lines;
    while (text_width(text) > width) {
        const std::size_t limit = cut_to_width(text, width).size();
        std::size_t space = text.rfind(' ', limit);
        if (space != std::string_view::npos && ends_inside_a_cell(text.substr(0, space))) {
            if (const std::size_t earlier = text.rfind(' ', space - 1); earlier < space)
                space = earlier;
        }
        const bool at_space = space != std::string_view::npos;
        lines.emplace_back(text.substr(0, at_space ? space : limit));
        text.remove_prefix(at_space ? space + 1 : limit);
    }
    if (!text.empty()) lines.emplace_back(text);
    return lines;
}

std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
        text += items[i];
    }
    return text;
}

}  // namespace clinic
