#include "simulator/runtime/unhooking.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <map>

namespace clinic::sim {
namespace {

// On x86-64: a call through the table of addresses, and an instruction as long that does nothing.
using Code = std::array<unsigned char, 6>;
constexpr std::array<unsigned char, 2> indirect_call{0xFF, 0x15};
constexpr Code no_operation{0x66, 0x0F, 0x1F, 0x44, 0x00, 0x00};
#if defined(__x86_64__)
constexpr bool can_unhook = true;
#else
constexpr bool can_unhook = false;
#endif

std::map<std::uintptr_t, Code>& removed_calls = *new std::map<std::uintptr_t, Code>;

void overwrite(std::uintptr_t address, const Code& code) {
    const std::uintptr_t start = address - address % sysconf(_SC_PAGESIZE);
    const std::size_t bytes = address + code.size() - start;
    if (mprotect(at(start), bytes, PROT_READ | PROT_WRITE | PROT_EXEC) != 0) return;
    std::memcpy(at(address), code.data(), code.size());
    mprotect(at(start), bytes, PROT_READ | PROT_EXEC);
}

}  // namespace

void unhook(const CachedRegion& cached) {
    if (!can_unhook || cached.quiet_code == 0) return;
    const std::uintptr_t call = cached.quiet_code - sizeof(Code);
    if (std::memcmp(at(call), indirect_call.data(), indirect_call.size()) != 0) return;
    const bool reads = &cached == &cache_entry_of(cached.code, Touch::read);
    if (reads && cached.region != nullptr && holds_unwritten(*cached.region)) return;
    removed_calls.emplace(call, *at<Code>(call));
    overwrite(call, no_operation);
}

void restore_hooks() {
    for (const auto& [address, code] : removed_calls) overwrite(address, code);
    removed_calls.clear();
}

}  // namespace clinic::sim
