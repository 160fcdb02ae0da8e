#include "simulator/runtime/left_out.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "simulator/runtime/observer.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

std::vector<std::string>& omissions() {
    static auto* all = new std::vector<std::string>;
    return *all;
}

/// Points all that is open for writing at nothing.
void silence() {
    constexpr int most_descriptors = 1024;
    std::fflush(nullptr);
    const int nothing = open("/dev/null", O_RDWR);
    for (int file = STDOUT_FILENO; file < most_descriptors; ++file) {
        const int flags = fcntl(file, F_GETFL);
        if (flags >= 0 && (flags & O_ACCMODE) != O_RDONLY) dup2(nothing, file);
    }
}

std::FILE* open_unless_silenced(const char* path, const char* mode) {
    static const auto open_file = reinterpret_cast<decltype(&fopen)>(dlsym(RTLD_NEXT, "fopen"));
    const bool writes = std::strpbrk(mode, "wa+") != nullptr;
    return open_file(writes && !omissions().empty() ? "/dev/null" : path, mode);
}

}  // namespace

void leave_out(const Place& place, const std::string& what) {
    const std::string where =
        place.file == nullptr ? "" : sformat("{}:{}: ", place.file->name, place.line);
    const auto is_here = [&](const std::string& line) {
        return place.file != nullptr && line.starts_with(where);
    };
    if (omissions().empty()) silence();
    if (std::ranges::none_of(omissions(), is_here)) omissions().push_back(where + what);
    notify(&Observer::on_left_out);
}

void end_if_asked() {
    const auto end = end_soon;
    if (end == nullptr) return;
    end_soon = nullptr;
    leave_out(Site::here().place(), "the program was ended at this line: mend its error first");
    end();
}

const std::vector<std::string>& left_out() {
    return omissions();
}

}  // namespace clinic::sim

// The program's files, and those of the C++ library's streams, are opened through these.
#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" std::FILE* fopen(const char* path, const char* mode) {
    return clinic::sim::open_unless_silenced(path, mode);
}
extern "C" std::FILE* fopen64(const char* path, const char* mode) {
    return clinic::sim::open_unless_silenced(path, mode);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility pop
