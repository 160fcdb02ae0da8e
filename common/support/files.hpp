/// @file
/// Reading and writing files without losing anything.
#pragma once

#include <array>
#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>

namespace clinic {

/// The bytes of a file. Throws BadInput, naming the file and the cause.
std::string read_file(const std::filesystem::path& path);

/// Writes a file whole or not at all, keeping its permissions and any link to it. A device or a
/// pipe, such as `/dev/stdout`, is written to directly. The folder must exist. Throws BadInput,
/// or MachineFault if a TemporaryDirectory has no room for it. The old file is then untouched.
void replace_file(const std::filesystem::path& path, std::string_view contents);

/// Writes a file, whole or not at all, unless that name is taken. Makes missing folders. Returns
/// whether it wrote. Throws BadInput.
bool create_file(const std::filesystem::path& path, std::string_view contents);

/// Throws the BadInput that replace_file() would, so that a long job can fail before it starts.
void require_writable(const std::filesystem::path& path);

/// Whether two names lead to one file, through links or not. It need not exist yet.
bool same_file(const std::filesystem::path& first, const std::filesystem::path& second);

/// The values of `errno` by which a disk refuses more data.
constexpr std::array<int, 4> no_room_errors = {ENOSPC, EDQUOT, EFBIG, EROFS};

/// Where temporary directories are made: `TMPDIR`, or else `/tmp`.
std::filesystem::path temporary_folder();

/// Throws the MachineFault for a write there that failed with this `errno`.
[[noreturn]] void throw_temporary_fault(int error);

/// Throws MachineFault unless that folder takes a small file.
void require_temporary_room();

/// A fresh private directory, removed with all it holds when this object goes, or on Ctrl-C.
class TemporaryDirectory {
public:
    /// Throws MachineFault.
    TemporaryDirectory();
    ~TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

    /// Where it is.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Writes a file in it. Unlike replace_file(), this does not wait for the disk. Throws
    /// MachineFault.
    void write(const std::filesystem::path& name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

}  // namespace clinic
