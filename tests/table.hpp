/// @file
/// Reading the tables that tests keep their expected values in.
#pragma once

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "support/encoding.hpp"
#include "support/files.hpp"

namespace clinic::test {

/// The pieces of a text between its separators.
inline std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> pieces;
    std::istringstream stream(text);
    for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
    return pieces;
}

/// The rows of a tab-separated file, without its header.
inline std::vector<std::vector<std::string>> read_table(const std::filesystem::path& path) {
    const std::vector<std::string> lines = split(read_text(path), '\n');
    std::vector<std::vector<std::string>> rows;
    for (std::size_t i = 1; i < lines.size(); ++i) rows.push_back(split(lines[i], '\t'));
    return rows;
}

}  // namespace clinic::test
