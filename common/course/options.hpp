/// @file
/// A lesson's command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "course/lesson.hpp"

namespace clinic {

/// What was asked for. A string that is empty was not given.
struct LessonOptions {
    std::string variant;                ///< `--variant`.
    std::string backend = "auto";       ///< `--backend`.
    std::optional<Shape> size;          ///< `--size`.
    std::optional<std::uint64_t> seed;  ///< `--seed`.
    std::string a;                      ///< `--a`.
    std::string b;                      ///< `--b`.
    std::string input;                  ///< `--input`.
    std::optional<ElementType> type;    ///< `--type`.
    std::string output;                 ///< `--output`.
    bool diff = false;                  ///< `--diff`.
    bool trace = false;                 ///< `--trace`.
    std::optional<Cell> cell;           ///< The cell after `--trace`.
    std::string figure;                 ///< `--figure`.
    std::string report;                 ///< `--report`.
};

/// Reads "MxNxK", or "MxK,KxN". Throws BadInput.
Shape parse_size(const std::string& text);

/// Reads the arguments. Returns nothing if they only ask for help or the version, which it prints.
/// Throws BadInput.
std::optional<LessonOptions> parse_options(const Lesson& lesson,
                                           const std::vector<std::string>& arguments);

}  // namespace clinic
