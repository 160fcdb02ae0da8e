#include "simulator/runtime/memory.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/observer.hpp"
#include "simulator/runtime/program.hpp"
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

/// Wide margins keep buffers apart, so that an overrun is blamed on the right one.
std::size_t margin_for(Space space, std::size_t bytes) {
    rlimit limit{};
    const bool scarce = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    const std::size_t least = space == Space::host || scarce ? page : 256 * page;
    return scarce ? least : std::max(least, std::min(bytes / page, std::size_t{1024}) * page);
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

Region& allocate(Space space, std::size_t bytes) {
    if (bytes > memory_limit - addresses().live_bytes) {
        give_up(
            sformat("an allocation of {} bytes takes the program past the simulator's limit of {} "
                    "GiB; check it with smaller matrices",
                    bytes, memory_limit >> 30));
    }
    addresses().live_bytes += bytes;
    const std::size_t margin = margin_for(space, bytes);
    const std::size_t rounded = (bytes + page - 1) / page * page;
    const std::uintptr_t start = address_of(map_zeros(margin + rounded + margin));
    Region& region = adopt(space, start + margin, bytes, margin, rounded - bytes + margin);
    region.allocated_at = Site::here();
    forget_routes();
    return region;
}

void release(Region& region) {
    region.freed = true;
    region.freed_at = Site::here();
    addresses().live_bytes -= region.bytes;
    madvise(at(region.base), region.bytes, MADV_DONTNEED);
    forget_routes();
    notify(&Observer::on_release, region);

    addresses().freed.push_back(&region);
    if (addresses().freed.size() > most_freed_regions) {
        const Region& oldest = *addresses().freed.front();
        addresses().freed.pop_front();
        addresses().by_start.erase(oldest.base - oldest.before);
        munmap(at(oldest.base - oldest.before), oldest.before + oldest.bytes + oldest.after);
    }
}

Region* region_near(std::uintptr_t address) {
    Region* region = known_region_near(address);
    return region != nullptr ? region : adopt_variable_near(address);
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
    std::fill_n(at<std::uint32_t>(region.base), region.bytes / sizeof word, word);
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
        const std::size_t kept = std::min(bytes, memory_limit);
        return std::pair{address_of(lowest) + bytes - kept, kept};
    }();
    return address - range.first < range.second;
}

LazyZeros::LazyZeros(std::size_t bytes) : data_(map_zeros(bytes + 1)), bytes_(bytes + 1) {}

LazyZeros::~LazyZeros() {
    if (data_ != nullptr) munmap(data_, bytes_);
}

LazyZeros& LazyZeros::operator=(LazyZeros&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
}

}  // namespace clinic::sim
