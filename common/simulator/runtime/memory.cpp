#include "simulator/runtime/memory.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cwchar>
#include <deque>
#include <map>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/machine_memory.hpp"
#include "simulator/runtime/observer.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// A multiple of the page size on every system.
constexpr std::size_t page = 65536;
constexpr std::size_t most_freed_regions = 256;

struct AddressSpace {
    std::vector<Region*> regions;
    std::map<std::uintptr_t, Region*> by_start;  // Keyed by the start of the front margin.
    std::deque<Region*> freed;
    std::size_t live_bytes = 0;
    std::size_t device_bytes = 0;
    std::size_t unchecked_bytes = 0;  // Allocated since the machine was last asked for room.
    std::size_t with_gaps = 0;        // How many mapped regions have gaps.
};

AddressSpace& addresses() {
    static auto* space = new AddressSpace;
    return *space;
}

/// By page, what was last found there. A matrix of pointers has thousands of regions in use at
/// once.
std::array<Region*, 65536> found_in_page{};

Region* known_region_near(std::uintptr_t address) {
    Region*& found = found_in_page[address / page % found_in_page.size()];
    if (found != nullptr && !found->freed && found->holds(address)) return found;
    const auto next = addresses().by_start.upper_bound(address);
    if (next == addresses().by_start.begin()) return nullptr;
    return std::prev(next)->second->is_near(address) ? found = std::prev(next)->second : nullptr;
}

void* map_zeros(std::size_t bytes) {
    void* data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (data == MAP_FAILED) give_up("this machine has too little memory to simulate the program");
    return data;
}

/// Filling a large buffer takes mostly page faults, and forking mostly page tables.
void ask_for_huge_pages(void* data, std::size_t bytes) {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    if (bytes >= 2 * huge_page) madvise(data, bytes, MADV_HUGEPAGE);
}

bool addresses_are_scarce() {
    rlimit limit{};
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

/// Wide margins keep buffers apart, so that an overrun is blamed on the right one.
std::size_t margin_for(Space space, std::size_t bytes) {
    if (addresses_are_scarce()) return page;
    const std::size_t least = space == Space::host ? page : 256 * page;
    return std::max(least, std::min(bytes / page, std::size_t{1024}) * page);
}

/// As far as an int can index doubles, so that no such index leads into another buffer.
std::size_t gap_for(Space space, std::size_t bytes) {
    constexpr std::size_t reach = sizeof(double) << 31;
    constexpr std::size_t most_with_gaps = 512;
    constexpr std::size_t large = std::size_t{1} << 30;
    const bool for_kernels = space != Space::host && space != Space::shared;
    const bool wanted = bytes >= large || (for_kernels && addresses().with_gaps < most_with_gaps);
    return wanted && !addresses_are_scarce() ? reach : 0;
}

/// Like map_zeros(), between two gaps. Null if there are too few addresses for that.
void* map_between_gaps(std::size_t bytes, std::size_t gap) {
    void* all = mmap(nullptr, gap + bytes + gap, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (all == MAP_FAILED) return nullptr;
    void* data = at(address_of(all) + gap);
    if (mprotect(data, bytes, PROT_READ | PROT_WRITE) == 0) return data;
    munmap(all, gap + bytes + gap);
    return nullptr;
}

/// Ends the run with a message, where going on would have the system kill it.
void require_room(std::size_t bytes) {
    constexpr std::size_t step = std::size_t{64} << 20;
    AddressSpace& space = addresses();
    space.unchecked_bytes += bytes;
    if (space.unchecked_bytes < step) return;
    space.unchecked_bytes = 0;
    const std::size_t available = available_memory(space.live_bytes);
    // The machine does not count zeros that the program has yet to write, so the total matters too.
    static const std::size_t capacity = std::max(available, available + space.live_bytes);
    const std::size_t left = std::min(available, capacity - std::min(capacity, space.live_bytes));
    // The checks need memory as well.
    const std::size_t room = left - std::min(left, step + capacity / 16);
    if (bytes <= room) return;
    give_up(sformat(
        "the program asks for {} MiB on top of the {} MiB that it holds, and this machine has room "
        "for only {} MiB more; check it with smaller matrices",
        bytes >> 20, space.live_bytes >> 20, room >> 20));
}

}  // namespace

void Region::learn_type(const char* element) {
    if (element == nullptr || opaque || element_bytes() > 1) return;
    type = type_named(element);
    opaque = !type;
}

Region& adopt(Space space, std::uintptr_t base, std::size_t bytes, std::size_t before,
              std::size_t after) {
    auto* region = new Region;
    region->id = addresses().regions.size();
    region->space = space;
    region->base = base;
    region->bytes = bytes;
    region->before = before;
    region->after = after;
    addresses().regions.push_back(region);
    addresses().by_start[base - before] = region;
    return *region;
}

void disown(Region& region) {
    region.freed = true;
    addresses().by_start.erase(region.base - region.before);
    flush_region_cache();
}

Region& allocate(Space space, std::size_t bytes) {
    require_room(bytes);
    addresses().live_bytes += bytes;
    if (space == Space::device) addresses().device_bytes += bytes;
    const std::size_t margin = margin_for(space, bytes);
    const std::size_t rounded = (bytes + page - 1) / page * page;
    const std::size_t mapped = margin + rounded + margin;
    const std::size_t gap = gap_for(space, bytes);
    void* between_gaps = gap == 0 ? nullptr : map_between_gaps(mapped, gap);
    const std::uintptr_t start =
        address_of(between_gaps != nullptr ? between_gaps : map_zeros(mapped));
    Region& region = adopt(space, start + margin, bytes, margin, rounded - bytes + margin);
    if (between_gaps != nullptr) {
        region.gap = gap;
        ++addresses().with_gaps;
    }
    ask_for_huge_pages(at(region.base), rounded);
    region.allocated_at = Site::here();
    flush_region_cache();
    return region;
}

std::size_t live_bytes() {
    return addresses().live_bytes;
}

std::size_t device_bytes() {
    return addresses().device_bytes;
}

void release(Region& region) {
    region.freed = true;
    region.freed_at = Site::here();
    addresses().live_bytes -= region.bytes;
    if (region.space == Space::device) addresses().device_bytes -= region.bytes;
    madvise(at(region.base), region.bytes, MADV_DONTNEED);
    flush_region_cache();
    notify(&Observer::on_release, region);

    addresses().freed.push_back(&region);
    if (addresses().freed.size() > most_freed_regions) {
        const Region& oldest = *addresses().freed.front();
        addresses().freed.pop_front();
        addresses().by_start.erase(oldest.base - oldest.before);
        if (oldest.gap != 0) --addresses().with_gaps;
        munmap(at(oldest.base - oldest.before - oldest.gap),
               oldest.before + oldest.bytes + oldest.after + 2 * oldest.gap);
    }
}

Region* region_near(std::uintptr_t address) {
    Region* region = known_region_near(address);
    return region != nullptr ? region : adopt_variable_near(address);
}

Region* region_far_from(std::uintptr_t address) {
    const auto& by_start = addresses().by_start;
    const auto next = by_start.upper_bound(address);
    if (next != by_start.end() && next->first - address <= next->second->gap) return next->second;
    if (next == by_start.begin()) return nullptr;
    Region* last = std::prev(next)->second;
    return address - (last->base + last->bytes + last->after) < last->gap ? last : nullptr;
}

Region* region_at(std::uintptr_t base) {
    Region* region = known_region_near(base);
    return region != nullptr && region->base == base ? region : nullptr;
}

const std::vector<Region*>& all_regions() {
    return addresses().regions;
}

std::size_t fingerprint(const Region& region) {
    constexpr int version_bits = 40;
    if (region.space == Space::device) return region.id << version_bits | region.version;
    return std::hash<std::string_view>()({at<char>(region.base), region.bytes});
}

void fill(const Region& region, std::uint32_t word) {
    // Gigabytes of new pages take long enough to look like a loop that never ends.
    constexpr std::size_t part = 256 << 20;
    for (std::size_t done = 0; done < region.bytes; done += part) {
        if (done > 0) ++progress_made;
        std::fill_n(at<std::uint32_t>(region.base + done),
                    std::min(part, region.bytes - done) / sizeof word, word);
    }
}

bool holds_unwritten(const Region& region) {
    static_assert(sizeof(wchar_t) == sizeof unwritten_word);
    return std::wmemchr(at<wchar_t>(region.base), unwritten_word,
                        region.bytes / sizeof unwritten_word) != nullptr;
}

bool on_host_stack(std::uintptr_t address) {
    static const auto range = [] {
        pthread_attr_t attributes;
        void* lowest = nullptr;
        std::size_t bytes = 0;
        pthread_getattr_np(pthread_self(), &attributes);
        pthread_attr_getstack(&attributes, &lowest, &bytes);
        pthread_attr_destroy(&attributes);
        // With no limit on the stack, the range reaches down to the heap, which will grow into it.
        const std::size_t kept = std::min(bytes, largest_stack);
        return std::pair{address_of(lowest) + bytes - kept, kept};
    }();
    return address - range.first < range.second;
}

LazyZeros::LazyZeros(std::size_t bytes) : data_(map_zeros(bytes + 1)), bytes_(bytes + 1) {}

void LazyZeros::prefer_huge_pages() const {
    ask_for_huge_pages(data_, bytes_);
}

LazyZeros::~LazyZeros() {
    if (data_ != nullptr) munmap(data_, bytes_);
}

LazyZeros& LazyZeros::operator=(LazyZeros&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
}

}  // namespace clinic::sim
