#include "checker/findings/source_code.hpp"

#include <algorithm>

#include "simulator/runtime/spelling.hpp"

namespace clinic::checker {
namespace {

/// The lines of code_of(), without their spaces. The first is number 1.
std::vector<std::string> lines_of(const sim::EmbeddedSource& file) {
    std::vector<std::string> lines(2);
    for (const char character : code_of(file)) {
        if (character == '\n') {
            lines.emplace_back();
        } else if (character != ' ' && character != '\t') {
            lines.back() += character;
        }
    }
    return lines;
}

bool adds_a_product(const std::string& code) {
    const bool only_steps =
        code.starts_with("for(") && (code.ends_with(')') || code.ends_with('{'));
    const std::size_t adds = code.rfind("+=");
    return code.find("fma") != std::string::npos ||
           (!only_steps && adds != std::string::npos && code.find('*', adds) != std::string::npos);
}

/// The line that closes the braces of the loop that starts at this one; 0 if it has none.
int end_of_loop(const std::vector<std::string>& lines, int start) {
    int braces = 0;
    int parentheses = 0;
    for (int line = start; line < std::ssize(lines); ++line) {
        for (const char character : lines[line]) {
            parentheses += static_cast<int>(character == '(') - static_cast<int>(character == ')');
            if (character == ';' && parentheses == 0 && braces == 0) return 0;
            if (character == '{') ++braces;
            if (character == '}' && --braces == 0) return line;
        }
    }
    return 0;
}

}  // namespace

sim::Place outside_accessors(const sim::Site& site) {
    for (const sim::Place& place : site.places()) {
        if (place.text().find("return ") == std::string_view::npos) return place;
    }
    return site.place();
}

sim::Place adding_line(const sim::Site& site) {
    const sim::Place load = outside_accessors(site);
    if (load.file == nullptr) return load;
    constexpr int reach = 16;
    const std::vector<std::string> lines = lines_of(*load.file);
    for (int line = load.line; line < std::min<int>(load.line + reach, lines.size() - 1); ++line) {
        // Of several such lines in a row, none is more to blame than another.
        if (adds_a_product(lines[line]))
            return adds_a_product(lines[line + 1]) ? load : sim::Place{load.file, line};
        if (lines[line].starts_with("__global__") || lines[line].starts_with("__device__")) break;
    }
    return load;
}

sim::Place loop_around(const sim::Place& first, const sim::Place& last) {
    if (first.file == nullptr || first.file != last.file) return first;
    const std::vector<std::string> lines = lines_of(*first.file);
    for (int line = std::min({first.line, last.line, static_cast<int>(lines.size()) - 1}); line > 0;
         --line) {
        const bool is_loop = lines[line].starts_with("for(") || lines[line].starts_with("while(");
        if (is_loop && end_of_loop(lines, line) >= std::max(first.line, last.line))
            return {first.file, line};
    }
    return first;
}

std::string code_of(const sim::EmbeddedSource& file) {
    return sim::blank_non_code(file.text);
}

std::size_t offset_of(const sim::Place& place) {
    return place.text().data() - place.file->text.data();
}

sim::Place place_at(const sim::EmbeddedSource& file, std::size_t offset) {
    return {&file, 1 + static_cast<int>(std::ranges::count(file.text.substr(0, offset), '\n'))};
}

}  // namespace clinic::checker
