#include "simulator/runtime/printing.hpp"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <tuple>

#include "simulator/runtime/block.hpp"
#include "simulator/runtime/observer.hpp"
#include "support/format.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[noreturn]] void __assert_fail(const char* condition, const char* file, unsigned line,
                                           const char* function) noexcept;

namespace clinic::sim {
namespace {

/// A GPU's buffer is of this order too, and it also loses what does not fit.
constexpr std::size_t most_bytes = std::size_t{16} << 20;

struct DeviceOutput {
    /// Keyed by barrier, warp, how often the thread has printed since that barrier, and lane.
    std::map<std::tuple<Time, unsigned, int, unsigned>, std::string> block;
    std::map<std::pair<Time, unsigned>, int> prints;
    std::string waiting;
    std::size_t bytes = 0;
};

DeviceOutput& output = *new DeviceOutput;

void print_in_kernel(const char* format, std::va_list arguments) {
    char* text = nullptr;
    if (output.bytes > most_bytes || vasprintf(&text, format, arguments) < 0) return;
    const int turn = output.prints[{order.barrier, running->seat}]++;
    std::string& kept = output.block[{
        order.barrier, running->seat - running->rank % card::warp_lanes, turn, running->rank}];
    kept = text;
    output.bytes += kept.size() + sizeof(std::string);
    std::free(text);
}

}  // namespace

void order_block_output() {
    for (const auto& [turn, text] : output.block) output.waiting += text;
    drop_block_output();
}

bool drop_block_output() {
    const bool printed = !output.block.empty();
    output.block.clear();
    output.prints.clear();
    return printed;
}

void flush_device_output() {
    std::fwrite(output.waiting.data(), 1, output.waiting.size(), stdout);
    output.waiting.clear();
    output.bytes = 0;
}

bool has_device_output() {
    return !output.waiting.empty();
}

void trap() {
    notify(&Observer::on_trap, std::string("a thread trapped"));
    abandon_launch(cudaErrorLaunchFailure);
}

// The linker sends the program's own calls here.
#pragma GCC visibility push(default)
// NOLINTBEGIN(bugprone-reserved-identifier): the compiler and the linker choose these names.
extern "C" {

int __wrap_printf(const char* format, ...) {
    std::va_list arguments;
    va_start(arguments, format);
    int printed = 0;
    if (running == nullptr) {
        printed = std::vprintf(format, arguments);
    } else {
        print_in_kernel(format, arguments);
        // A GPU returns the number of arguments.
        for (const char* c = format; *c != '\0'; ++c) {
            if (*c != '%' || c[1] == '\0') continue;
            if (*++c != '%') ++printed;
        }
    }
    va_end(arguments);
    return printed;
}

void __wrap___assert_fail(const char* condition, const char* file, unsigned line,
                          const char* function) {
    if (running == nullptr) __assert_fail(condition, file, line, function);
    notify(&Observer::on_trap, sformat("the assertion {} failed", condition));
    abandon_launch(cudaErrorAssert);
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim
// NOLINTEND(bugprone-reserved-identifier)
