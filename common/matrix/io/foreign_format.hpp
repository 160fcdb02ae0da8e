/// @file
/// Files that say what they are, in a format that is not read.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "matrix/io/lines.hpp"

namespace clinic {

/// Whether the text is from Octave's `save`, and its lines are not the rows of one matrix.
inline bool is_packed_octave_text(std::string_view text) {
    constexpr std::size_t nowhere = std::string_view::npos;
    const std::size_t at = text.substr(0, 1024).find("\n# type: ");
    if (at == nowhere || text.rfind("# name: ", at) == nowhere) return false;
    const std::string_view type = text.substr(at, text.find('\n', at + 1) - at);
    for (const std::string_view packed : {"sparse", "diagonal", "permutation", "range"}) {
        if (type.find(packed) != nowhere) return true;
    }
    return text.find("\n# ndims: ", at) != nowhere || text.find("\n# name: ", at) != nowhere;
}

/// What such a file is and how to save it instead, or nothing for any other file.
inline std::string_view foreign_format(std::string_view text) {
    constexpr std::string_view workbook =
        "this is a workbook or an archive, not text: save the sheet as CSV, or the array with "
        "numpy.savetxt";
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> signatures{{
        {"PK\x03\x04", workbook},
        {"\xD0\xCF\x11\xE0", workbook},
        {"\x1F\x8B", "this is a compressed file, not text: unpack it, or save the matrix as CSV"},
        {"\x93NUMPY", "this is a .npy file, not text: use numpy.savetxt"},
        {"MATLAB 5.0 MAT-file", "this is a .mat file, not text: use writematrix"},
        {"MATLAB 7.3 MAT-file", "this is a .mat file, not text: use writematrix"},
    }};
    for (const auto& [signature, refusal] : signatures) {
        if (text.starts_with(signature)) return refusal;
    }
    // The banner looks like a comment, so others may stand above it.
    std::string head = "\n" + std::string(text.substr(0, 1024));
    for (char& c : head) c = is_letter(c) ? static_cast<char>(c | 0x20) : c;
    if (head.find("\n%%matrixmarket") != std::string::npos ||
        head.find("\n%matrixmarket") != std::string::npos) {
        return "this is a Matrix Market file, whose lines are not rows: convert it with "
               "numpy.savetxt('a.txt', scipy.sparse.coo_matrix(scipy.io.mmread(FILE)).toarray())";
    }
    if (is_packed_octave_text(text)) {
        return "this Octave file does not hold the rows of one matrix: use csvwrite('a.csv', "
               "full(A))";
    }
    return {};
}

}  // namespace clinic
