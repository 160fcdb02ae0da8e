/// @file
/// Reading and writing files without losing anything.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace clinic {

/// The bytes of a file. Throws BadInput, naming the file and the cause.
std::string read_file(const std::filesystem::path& path);

/// A text file as normalize_text() gives it: UTF-8 with `\n` line ends. Throws BadInput.
/// Link `clinic_unicode`.
std::string read_text(const std::filesystem::path& path);

/// Writes a file whole or not at all, keeping its permissions and any link to it. A device or a
/// pipe, such as `/dev/stdout`, is written to directly. The folder must exist. Throws BadInput,
/// and the old file is then untouched.
void replace_file(const std::filesystem::path& path, std::string_view contents);

/// Writes a file, whole or not at all, unless that name is taken. Makes missing folders. Returns
/// whether it wrote. Throws BadInput.
bool create_file(const std::filesystem::path& path, std::string_view contents);

/// Throws the BadInput that replace_file() would, so that a long job can fail before it starts.
void require_writable(const std::filesystem::path& path);

/// Whether two names lead to one file, through links or not. It need not exist yet.
bool same_file(const std::filesystem::path& first, const std::filesystem::path& second);

/// A fresh private directory, removed with all it holds when this object goes, or on Ctrl-C.
class TemporaryDirectory {
public:
    TemporaryDirectory();
    ~TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

    /// Where it is.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace clinic
