/// @file
/// The program's `malloc` and `new`, which give regions with margins. The linker sends only the
/// program's own calls here, but any library may free what they return, so `free` is replaced for
/// the whole process.
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "simulator/include/clinic/harness.h"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/memory.hpp"
#include "simulator/runtime/observer.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void __libc_free(void* pointer);
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void* __libc_realloc(void* pointer, std::size_t bytes);

namespace clinic::sim {
namespace {

constexpr std::size_t small_page = 4096;

/// A region costs a few system calls, so a program that makes very many small blocks gets plain
/// ones after a while.
bool worth_a_region(std::size_t bytes) {
    constexpr std::size_t most_small = 10000;
    constexpr std::size_t most_large = 50000;
    return all_regions().size() < (bytes < small_page ? most_small : most_large);
}

void* allocate_block(std::size_t bytes, bool zeroed, const char* releaser = "free") {
    if (bytes / small_page > static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES))) {
        notify(&Observer::on_refused_allocation, Space::host, bytes);
        return nullptr;
    }
    if (running == nullptr && !worth_a_region(bytes)) return std::calloc(bytes, 1);
    Region& region = allocate(running == nullptr ? Space::host : Space::device, bytes);
    if (running == nullptr) region.releaser = releaser;
    if (!zeroed) fill(region, unwritten_word);
    return at(region.base);
}

/// The region of a block that is about to be freed, or null if the block is the C library's.
/// Regions start on a page, which spares nearly all other pointers the search.
Region* region_to_free(void* pointer) {
    if (pointer == nullptr || address_of(pointer) % small_page != 0) return nullptr;
    Region* region = region_at(address_of(pointer));
    if (region == nullptr || !region->is_borrowed()) return region;
    disown(*region);
    return nullptr;
}

void free_block(Region& region) {
    const bool ours =
        region.registered || region.space == (running == nullptr ? Space::host : Space::device);
    if (ours && !region.freed) {
        release(region);
    } else {
        notify(&Observer::on_bad_free, BadFree{"free", region.base, &region});
    }
}

/// This library has its own copy of the C++ runtime, so its `new` throws nothing.
void* new_block(std::size_t bytes, const char* releaser) {
    void* block = allocate_block(bytes, false, releaser);
    if (block == nullptr) std::abort();
    return block;
}

/// Only the program's own calls show how it frees: in a library, `delete` ends in `free` too.
void free_with(const char* releaser, void* pointer) {
    const Region* region = region_to_free(pointer);
    if (running == nullptr && region != nullptr && !region->freed && region->releaser != nullptr &&
        std::strcmp(region->releaser, releaser) != 0)
        notify(&Observer::on_bad_free, BadFree{releaser, region->base, region});
    std::free(pointer);
}

}  // namespace

#pragma GCC visibility push(default)
// NOLINTBEGIN(bugprone-reserved-identifier): the compiler and the linker choose these names.
extern "C" {

void* __wrap_malloc(std::size_t bytes) {
    return allocate_block(bytes, false);
}

void* __wrap_calloc(std::size_t count, std::size_t each) {
    std::size_t bytes = 0;
    return allocate_block(__builtin_mul_overflow(count, each, &bytes) ? SIZE_MAX : bytes, true);
}

/// `operator new`.
void* __wrap__Znwm(std::size_t bytes) {
    return new_block(bytes, "delete");
}

/// `operator new[]`.
void* __wrap__Znam(std::size_t bytes) {
    return new_block(bytes, "delete[]");
}

void __wrap_free(void* pointer) {
    free_with("free", pointer);
}

/// `operator delete`.
void __wrap__ZdlPv(void* pointer) {
    free_with("delete", pointer);
}

/// `operator delete`, with a size.
void __wrap__ZdlPvm(void* pointer, std::size_t /*bytes*/) {
    free_with("delete", pointer);
}

/// `operator delete[]`.
void __wrap__ZdaPv(void* pointer) {
    free_with("delete[]", pointer);
}

/// `operator delete[]`, with a size.
void __wrap__ZdaPvm(void* pointer, std::size_t /*bytes*/) {
    free_with("delete[]", pointer);
}

void free(void* pointer) noexcept {  // NOLINT(readability-inconsistent-declaration-parameter-name)
    if (Region* region = region_to_free(pointer)) {
        free_block(*region);
    } else {
        __libc_free(pointer);
    }
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void* realloc(void* pointer, std::size_t bytes) noexcept {
    Region* region = region_to_free(pointer);
    if (region == nullptr) return __libc_realloc(pointer, bytes);
    void* moved = allocate_block(bytes, false);
    if (moved == nullptr) return nullptr;
    std::memcpy(moved, pointer, std::min(bytes, region->bytes));
    free_block(*region);
    return moved;
}

void* clinic_host_array(const char* name, const char* type, std::size_t count,
                        std::size_t element_bytes) {
    Region& region = allocate(Space::host, count * element_bytes);
    region.name = name;
    region.learn_type(type);
    return at(region.base);
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim
// NOLINTEND(bugprone-reserved-identifier)
