#include "support/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// A pipe or a device has no size, and may have no end.
constexpr std::size_t largest_stream = std::size_t{1} << 30;

[[noreturn]] void fail(std::string_view verb, const fs::path& path, std::string_view cause) {
    throw BadInput(sformat("cannot {} {}: {}", verb, path.empty() ? "''" : path.string(), cause));
}

[[noreturn]] void fail(std::string_view verb, const fs::path& path, int error = errno) {
    if (std::ranges::count(no_room_errors, error) > 0 && is_temporary(path))
        throw_temporary_fault(error);
    fail(verb, path, error == EISDIR ? "it is a folder" : std::strerror(error));
}

/// Returns whether it could. If not, `errno` says why.
bool write_all(int descriptor, std::string_view contents) {
    while (!contents.empty()) {
        const ssize_t written = write(descriptor, contents.data(), contents.size());
        if (written < 0) {
            throw_if_interrupted();
            return false;
        }
        contents.remove_prefix(written);
    }
    return true;
}

fs::path folder_of(const fs::path& path) {
    return path.has_parent_path() ? path.parent_path() : ".";
}

/// Where a chain of symbolic links ends, even if no file is there yet.
fs::path follow_links(fs::path path) {
    constexpr int longest_chain = 40;
    std::error_code error;
    for (int i = 0; i < longest_chain && fs::is_symlink(path, error); ++i) {
        path = folder_of(path) / fs::read_symlink(path, error);
    }
    return path;
}

/// Our stdout or stderr, if that is where the path leads. To replace a file that the shell has
/// opened for us would lose all else that we print.
std::FILE* standard_stream(const fs::path& path) {
    struct stat target {};
    if (stat(path.c_str(), &target) != 0) return nullptr;
    for (std::FILE* stream : {stdout, stderr}) {
        struct stat open {};
        if (fstat(fileno(stream), &open) != 0) continue;
        if (open.st_dev == target.st_dev && open.st_ino == target.st_ino) return stream;
    }
    return nullptr;
}

/// A complete copy of new contents, next to the file that is to get them.
class Draft {
public:
    explicit Draft(const fs::path& target) {
        static std::atomic<int> drafts = 0;
        path_ = folder_of(target) / sformat(".clinic-{}-{}.tmp", getpid(), drafts++);
        track_temporary(path_);
    }
    ~Draft() { remove_temporary(path_); }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    void write(std::string_view contents, const fs::path& name) const {
        unlink(path_.c_str());  // A killed process with our number may have left one.
        const Descriptor file(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (!file.is_open() || !write_all(file.get(), contents)) fail("write", name);
        if (fdatasync(file.get()) != 0 && errno != EINVAL) fail("write", name);
    }

    [[nodiscard]] const char* path() const { return path_.c_str(); }

private:
    fs::path path_;
};

}  // namespace

std::string read_file(const fs::path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!file.is_open() || fstat(file.get(), &status) != 0) fail("read", path);
    std::string bytes;
    if (S_ISREG(status.st_mode)) bytes.reserve(status.st_size);
    std::array<char, 65536> buffer{};
    while (true) {
        const ssize_t count = read(file.get(), buffer.data(), buffer.size());
        if (count < 0) fail("read", path);
        if (count == 0) return bytes;
        if (!S_ISREG(status.st_mode) && bytes.size() + count > largest_stream) {
            fail("read", path, "a pipe or a device may deliver at most 1 GiB");
        }
        bytes.append(buffer.data(), count);
    }
}

void require_writable(const fs::path& path) {
    if (path.empty()) fail("write", path, "the name is empty");
    if (standard_stream(path) != nullptr) return;
    struct stat status {};
    if (stat(path.c_str(), &status) == 0) {
        if (S_ISDIR(status.st_mode)) fail("write", path, "it is a folder");
        if (access(path.c_str(), W_OK) != 0) fail("write", path);
        if (!S_ISREG(status.st_mode)) return;
    } else if (errno != ENOENT) {
        fail("write", path);
    }
    const fs::path folder = folder_of(follow_links(path));
    if (access(folder.c_str(), W_OK | X_OK) == 0) return;
    if (errno == ENOENT) fail("write", path, sformat("there is no folder {}", folder.string()));
    fail("write", path);
}

void replace_file(const fs::path& path, std::string_view contents) {
    require_writable(path);
    if (std::FILE* stream = standard_stream(path)) {
        std::fflush(stream);
        if (!write_all(fileno(stream), contents)) fail("write", path);
        return;
    }
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        const Descriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!device.is_open() || !write_all(device.get(), contents)) fail("write", path);
        return;
    }
    const fs::path target = follow_links(path);
    const Draft draft(target);
    draft.write(contents, path);
    if (exists) chmod(draft.path(), old.st_mode & ACCESSPERMS);
    if (std::rename(draft.path(), target.c_str()) != 0) fail("write", path);
}

bool create_file(const fs::path& path, std::string_view contents) {
    std::error_code error;
    if (fs::exists(fs::symlink_status(path, error))) return false;
    fs::create_directories(folder_of(path), error);
    if (error) fail("make the folder", folder_of(path), error.value());
    const Draft draft(path);
    draft.write(contents, path);
    // Both calls refuse a name that is taken. Some file systems have only one of them.
    if (link(draft.path(), path.c_str()) == 0) return true;
    if (renameat2(AT_FDCWD, draft.path(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0) {
        return true;
    }
    if (errno != EEXIST && !fs::exists(path, error)) fail("write", path);
    return false;
}

bool same_file(const fs::path& first, const fs::path& second) {
    std::error_code error;
    if (fs::exists(first, error) || fs::exists(second, error)) {
        return fs::equivalent(first, second, error);
    }
    const fs::path one = follow_links(first);
    const fs::path other = follow_links(second);
    return one.filename() == other.filename() &&
           fs::equivalent(folder_of(one), folder_of(other), error);
}

fs::path temporary_folder() {
    const char* chosen = std::getenv("TMPDIR");
    return fs::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
}

void throw_temporary_fault(int error) {
    const char* remedy = "set TMPDIR to a folder that you can write to";
    if (error == ENOSPC || error == EDQUOT)
        remedy = "make room there, or set TMPDIR to another folder";
    if (error == EFBIG) remedy = "raise the limit on a file's size, which `ulimit -f` shows";
    throw MachineFault(sformat("cannot write to the temporary folder {}: {}",
                               temporary_folder().string(), std::strerror(error)),
                       remedy);
}

void require_temporary_room() {
    constexpr std::size_t small_file = 65536;
    std::string name = temporary_folder() / "clinic-XXXXXX";
    const Descriptor file(mkostemp(name.data(), O_CLOEXEC));
    if (!file.is_open()) throw_temporary_fault(errno);
    unlink(name.c_str());
    if (!write_all(file.get(), std::string(small_file, '\0'))) throw_temporary_fault(errno);
}

TemporaryDirectory::TemporaryDirectory() {
    require_temporary_room();
    std::string name = temporary_folder() / "clinic-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw_temporary_fault(errno);
    path_ = name;
    track_temporary(path_);
}

TemporaryDirectory::~TemporaryDirectory() {
    remove_temporary(path_);
}

void TemporaryDirectory::write(const fs::path& name, std::string_view contents) const {
    const fs::path path = path_ / name;
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file.is_open() || !write_all(file.get(), contents)) throw_temporary_fault(errno);
}

}  // namespace clinic
