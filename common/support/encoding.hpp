/// @file
/// Bytes as editors and spreadsheets save them, turned into text. Link `clinic_unicode`.
#pragma once

#include <filesystem>
#include <string>

namespace clinic {

/// The text as UTF-8 with `\n` line ends and no byte-order mark. It may have been saved as UTF-8,
/// UTF-16, UTF-32, GBK or Windows-1252, with CRLF or CR.
std::string normalize_text(std::string bytes);

/// A text file, as normalize_text() gives it. Throws BadInput.
std::string read_text(const std::filesystem::path& path);

}  // namespace clinic
