#include "simulator/driver/toolchain_faults.hpp"

#include <array>
#include <csignal>
#include <cstring>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace clinic::sim {
namespace {

/// Something that a compiler needs, and what g++, clang++ and their tools say without it.
struct Shortage {
    const char* patterns;
    const char* cause;
    const char* remedy;
};

constexpr Shortage no_memory = {
    "Killed *:?Killed *Killed?signal* *signal?9?* *out?of?memory* *memory?exhausted* "
    "*Cannot?allocate?memory* *failed?to?map?segment*",
    "the compiler ran out of memory, or was killed",
    "close other programs, or raise the limit on memory (a container's, or `ulimit -v`)"};

constexpr std::array shortages = {
    no_memory,
    Shortage{"*exec*['/-]as':* *[\"/-]as\"?doesn't?exist*", "the assembler is missing",
             "install binutils"},
    Shortage{"*cannot?find?'ld'* *exec*['/-]ld':* *[\"/-]ld\"?doesn't?exist*",
             "the linker is missing", "install binutils"},
    Shortage{"*exec*['/]cc1plus':* *exec*['/]cc1':*", "a part of the compiler is missing",
             "install g++ again"},
};

/// The first line of a tool's messages that fits, or nothing. It is never one of `-H`.
std::string line_like(const ProcessResult& failure, const char* patterns) {
    for (const std::string_view line : split_lines(failure.err)) {
        const bool names_header = line.starts_with('.') && line.find(": ") == line.npos;
        if (!names_header && matches_any(line, patterns)) return std::string(line);
    }
    return "";
}

}  // namespace

void throw_if_starved(const ProcessResult& failure) {
    const auto says = [&](const char* words) {
        return failure.err.find(words) != std::string::npos;
    };
    for (const int error : no_room_errors) {
        if (says(std::strerror(error))) throw_temporary_fault(error);
    }
    if (failure.exit_status == 128 + SIGXFSZ || says("File size limit exceeded"))
        throw_temporary_fault(EFBIG);
    if (failure.exit_status == 128 + SIGKILL) throw MachineFault(no_memory.cause, no_memory.remedy);
    for (const Shortage& shortage : shortages) {
        if (const std::string line = line_like(failure, shortage.patterns); !line.empty())
            throw MachineFault(sformat("{} ({})", shortage.cause, line), shortage.remedy);
    }
}

void throw_if_toolchain_fault(const ProcessResult& failure, const char* variable,
                              const std::function<ProcessResult()>& build_sample) {
    // The sample is small, and may get by with less room or memory than the source.
    throw_if_starved(failure);
    const ProcessResult sample = build_sample();
    if (sample.exit_status == 0) return;
    throw_if_starved(sample);
    const std::string lack =
        line_like(sample, "*GLIBC*_[0-9]* *undefined?reference* *undefined?symbol*");
    if (!lack.empty()) {
        throw MachineFault(
            sformat("the compiler's C or C++ library is older than the one that clinic was built "
                    "with ({})",
                    lack),
            sformat("set {} to a newer compiler, or build clinic with this one", variable));
    }
    throw MachineFault(
        sformat("the compiler cannot build even a small right program ({})", complaint_of(sample)),
        sformat("install it again, or set {} to another", variable));
}

std::string complaint_of(const ProcessResult& failure) {
    for (const char* patterns : {"*cannot?* *[Ee]rror*", "?*"}) {
        if (std::string line = line_like(failure, patterns); !line.empty()) return line;
    }
    return sformat("exit status {}", failure.exit_status);
}

}  // namespace clinic::sim
