#include "report/text/diff.hpp"

#include <algorithm>
#include <vector>

#include "report/text/style.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

using Lines = std::vector<std::string_view>;

/// A line of the diff, and how many lines of each side come before it.
struct Edit {
    char mark;
    std::string_view text;
    std::size_t before;
    std::size_t after;
};

/// Keeps a longest common subsequence of the lines, and removes or adds the rest.
std::vector<Edit> shortest_edits(const Lines& before, const Lines& after) {
    // common[i][j] is the most lines that before[i...] and after[j...] can share.
    std::vector<std::vector<int>> common(before.size() + 1, std::vector<int>(after.size() + 1));
    for (std::size_t i = before.size(); i-- > 0;) {
        for (std::size_t j = after.size(); j-- > 0;) {
            common[i][j] = before[i] == after[j] ? common[i + 1][j + 1] + 1
                                                 : std::max(common[i + 1][j], common[i][j + 1]);
        }
    }
    std::vector<Edit> edits;
    for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
        const bool both = i < before.size() && j < after.size();
        if (both && before[i] == after[j]) {
            edits.push_back({' ', before[i], i, j});
            ++i;
            ++j;
        } else if (both ? common[i + 1][j] >= common[i][j + 1] : i < before.size()) {
            edits.push_back({'-', before[i], i, j});
            ++i;
        } else {
            edits.push_back({'+', after[j], i, j});
            ++j;
        }
    }
    return edits;
}

/// Which edits are changes, or lie near enough to one to be shown.
std::vector<bool> near_changes(const std::vector<Edit>& edits, std::size_t context) {
    std::vector<bool> shown(edits.size());
    for (std::size_t i = 0; i < edits.size(); ++i) {
        if (edits[i].mark == ' ') continue;
        const std::size_t end = std::min(edits.size(), i + context + 1);
        for (std::size_t j = i - std::min(i, context); j < end; ++j) shown[j] = true;
    }
    return shown;
}

/// In a hunk's heading, a side with no lines is placed by the line before it.
std::string span(std::size_t lines_before, std::size_t count) {
    return sformat("{},{}", lines_before + (count > 0 ? 1 : 0), count);
}

std::string hunk(const std::vector<Edit>& edits, std::size_t first, std::size_t end, bool colour) {
    std::size_t old_lines = 0;
    std::size_t new_lines = 0;
    std::string body;
    for (std::size_t i = first; i < end; ++i) {
        const char mark = edits[i].mark;
        old_lines += mark != '+' ? 1 : 0;
        new_lines += mark != '-' ? 1 : 0;
        const std::string line = mark + std::string(edits[i].text);
        body += paint(line, mark == '+' ? Ink::good : Ink::bad, colour && mark != ' ') + '\n';
    }
    const std::string heading = sformat("@@ -{} +{} @@", span(edits[first].before, old_lines),
                                        span(edits[first].after, new_lines));
    return paint(heading, Ink::faint, colour) + '\n' + body;
}

}  // namespace

std::string unified_diff(const NamedText& before, const NamedText& after, int context,
                         bool colour) {
    const std::vector<Edit> edits =
        shortest_edits(split_lines(before.text), split_lines(after.text));
    const std::vector<bool> shown = near_changes(edits, context);
    std::string hunks;
    for (std::size_t first = 0; first < edits.size(); ++first) {
        if (!shown[first]) continue;
        std::size_t end = first;
        while (end < edits.size() && shown[end]) ++end;
        hunks += hunk(edits, first, end, colour);
        first = end;
    }
    if (hunks.empty()) return "";
    return sformat("--- {}\n+++ {}\n{}", before.name, after.name, hunks);
}

}  // namespace clinic
