/// @file
/// The learner's own matrices, from files as people really save them.
///
/// docs/reference/files.md lists the forms. Whatever is not read with certainty is refused: every
/// function here throws BadInput, with the file, the line and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "matrix/matrix.hpp"

namespace clinic {

/// The largest N of a `data.txt`.
constexpr int largest_data_size = 65536;

/// Things that the learner should be told about how a file was read, a line each, such as a
/// heading that was skipped.
using ReadNotes = std::vector<std::string>;

/// What a `data.txt` holds.
struct MatrixAndVector {
    Matrix matrix;  ///< N×N.
    Matrix vector;  ///< N×1.
};

/// Reads a matrix with one row a line: the form of `--a` and `--b`.
Matrix read_matrix(const std::filesystem::path& path, ElementType type, ReadNotes* notes = nullptr);

/// Reads a `data.txt`: N, then an N×N matrix, then N vector entries.
MatrixAndVector read_data_txt(const std::filesystem::path& path, ElementType type,
                              ReadNotes* notes = nullptr);

/// Like read_matrix(), from the bytes of a file that messages call `name`.
Matrix parse_matrix(std::string bytes, const std::string& name, ElementType type,
                    ReadNotes* notes = nullptr);

/// Like read_data_txt(), from the bytes of a file that messages call `name`.
MatrixAndVector parse_data_txt(std::string bytes, const std::string& name, ElementType type,
                               ReadNotes* notes = nullptr);

}  // namespace clinic
