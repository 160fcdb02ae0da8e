#include "simulator/runtime/access.hpp"

#include <algorithm>

#include "simulator/runtime/asynchronous.hpp"
#include "simulator/runtime/cluster.hpp"
#include "simulator/runtime/host_loops.hpp"
#include "simulator/runtime/kernel_loops.hpp"
#include "simulator/runtime/source_facts.hpp"
#include "simulator/runtime/symbols.hpp"

namespace clinic::sim {

std::array<CachedRegion, 512> region_cache;

namespace {

/// A GPU maps memory in pages of this size, so an access that strays no further goes unpunished.
constexpr std::size_t device_page = std::size_t{2} << 20;

bool cache_in_use = false;

/// The addresses around this one need no watching.
bool pass(const Access& access, CachedRegion& cached) {
    constexpr std::size_t reach = 64;
    cached = {access.code, access.address / reach * reach, reach + access.bytes, nullptr};
    return true;
}

bool is_argument(const BoundKernel& kernel, std::uintptr_t address) {
    const auto holds = [&](const Argument& argument) {
        return address - address_of(argument.address) < argument.bytes;
    };
    return holds(kernel.closure) ||
           std::any_of(kernel.arguments, kernel.arguments + kernel.argument_count, holds);
}

/// A kernel reaches a `__device__` variable by name. One that the host passes is the host's own,
/// unless the host has fetched the device's address.
bool is_host_variable(const Launch& launch, const Region& region) {
    return region.space == Space::variable && !region.address_fetched &&
           std::ranges::count(launch.pointers, &region, &PointerArgument::region) > 0;
}

void record_use(Launch& launch, const Access& access) {
    auto use = std::ranges::find(launch.uses, access.region, &Use::region);
    if (use == launch.uses.end()) {
        if (access.region->space == Space::shared)
            poison_shared(access.region->base, access.region->bytes);
        use = launch.uses.insert(use, {access.region, 0, 0, access.bytes});
    }
    if (access.bytes > use->widest_bytes) {
        use->widest_bytes = access.bytes;
        use->widest_code = access.code;
    }
    const bool only_writes = access.touch == Touch::write || access.touch == Touch::land;
    if (!only_writes && use->read_code == 0) use->read_code = access.code;
    if (access.touch == Touch::read) return;
    if (use->write_code == 0) use->write_code = access.code;
    ++access.region->version;
}

/// A GPU packs a block's shared arrays together, and faults only past the end of them all.
bool leaves_shared_memory(const Launch& launch, const Access& access) {
    constexpr std::size_t granule = 128;
    const Region& array =
        access.region->original != nullptr ? *access.region->original : *access.region;
    const std::uintptr_t base = access.region->base;
    std::size_t before = 0;
    std::size_t total = launch.use_of(array) == nullptr ? array.bytes : 0;
    for (const Use& use : launch.uses) {
        if (use.region->space != Space::shared) continue;
        total += use.region->bytes;
        if (use.region->id < array.id) before += use.region->bytes;
    }
    total = std::max(total, static_shared_bytes(launch.kernel.function));
    return access.address >= base &&
           before + (access.address - base) >= (total + granule - 1) / granule * granule;
}

[[noreturn]] void fault(const Access& access, Stray why) {
    notify(&Observer::on_stray, access, why);
    abandon_launch(why == Stray::misaligned ? cudaErrorMisalignedAddress : cudaErrorIllegalAddress);
}

/// Reports an access beside its region, and lets it happen in the margin.
void stray_outside(Launch& launch, const Access& access) {
    const Region& region = *access.region;
    if (!region.is_near(access.address + access.bytes - 1)) fault(access, Stray::outside);
    notify(&Observer::on_stray, access, Stray::outside);
    const bool far = access.address + device_page < region.base ||
                     access.address > region.base + region.bytes + device_page;
    if (region.space == Space::shared ? leaves_shared_memory(launch, access) : far) {
        launch.fault = cudaErrorIllegalAddress;
    }
}

bool look_up_in_kernel(Launch& launch, Access access, CachedRegion& cached) {
    if (on_thread_stack(access.address)) {
        check_for_lent_sums(access.address, access.bytes, access.touch != Touch::read, access.code);
        return false;
    }
    if (is_argument(launch.kernel, access.address)) return pass(access, cached);
    if (access.bytes == 1 && is_guard(access.address)) return pass(access, cached);
    Region* previous = cached.code == access.code ? cached.region : nullptr;
    access.region = previous != nullptr && previous->is_near(access.address)
                        ? previous
                        : region_near(access.address);

    // File-scope arrays have no margins: one that an instruction runs off is known by its entry.
    const bool ran_off = previous != nullptr && previous->space == Space::variable &&
                         access.address - (previous->base + previous->bytes) < access.bytes;
    if (ran_off && (access.region == nullptr || access.region->base != access.address)) {
        access.region = previous;
        notify(&Observer::on_stray, access, Stray::outside);
        return false;
    }
    if (access.region == nullptr) {
        if (in_program(access.address)) return pass(access, cached);
        if (on_host_stack(access.address)) fault(access, Stray::wrong_space);
        access.region = region_far_from(access.address);
        if (access.region == nullptr) access.region = previous;
        fault(access, access.region != nullptr ? Stray::outside : Stray::wild);
    }

    Region& region = *access.region;
    if (region.space == Space::host || is_host_variable(launch, region))
        fault(access, Stray::wrong_space);
    if (writes_constant(access)) {
        notify(&Observer::on_stray, access, Stray::wrong_space);
        abandon_launch(cudaErrorLaunchFailure);
    }
    if (region.freed) {
        notify(&Observer::on_stray, access, Stray::freed);
        return false;
    }
    if (!region.holds(access.address, access.bytes)) {
        stray_outside(launch, access);
        return false;
    }
    if (region.original != nullptr) {
        visit_replica(access);
        access.region = region.original;
    }
    record_use(launch, access);
    cached = {access.code, region.base, region.bytes, &region};
    return true;
}

bool look_up_on_host(Access access, CachedRegion& cached) {
    if (on_host_stack(access.address)) {
        // No region lies within a megabyte of the stack, which has a guard gap of that size.
        constexpr std::size_t reach = std::size_t{1} << 20;
        cached = {access.code, access.address - reach, 2 * reach, nullptr};
        return true;
    }
    access.region = region_near(access.address);
    if (access.region == nullptr) access.region = region_far_from(access.address);
    if (access.region == nullptr || access.region->space == Space::shared)
        return pass(access, cached);

    Region& region = *access.region;
    if (region.freed) {
        notify(&Observer::on_stray, access, Stray::freed);
    } else if (region.space == Space::device) {
        notify(&Observer::on_stray, access, Stray::wrong_space);
    } else if (!region.holds(access.address, access.bytes)) {
        notify(&Observer::on_stray, access, Stray::outside);
    } else {
        cached = {access.code, region.base, region.bytes,
                  region.space == Space::variable ? nullptr : &region};
        return true;
    }
    return false;
}

/// Searches for an access's region. True if it is an ordinary access, and `cached` is then its own.
[[gnu::noinline]] bool look_up_region(Access access, CachedRegion& cached) {
    cache_in_use = true;
    // An instruction that goes from row to row of a matrix of pointers keeps its count.
    const std::int64_t credit = cached.code == access.code ? cached.credit : accesses_per_tick;
    const bool ordinary = running != nullptr ? look_up_in_kernel(*current_launch, access, cached)
                                             : look_up_on_host(access, cached);
    cached.credit = credit;
    access.region = cached.region;
    if (ordinary && (cached.region == nullptr || watchers.ignores(access)))
        cached.quiet_code = access.code;
    return ordinary;
}

}  // namespace

void flush_region_cache() {
    if (cache_in_use) region_cache = {};
    cache_in_use = false;
}

void touch_watched(std::uintptr_t address, std::size_t bytes, std::size_t alignment, Touch how,
                   std::uintptr_t code, Manner manner) {
    CachedRegion& cached = cache_entry_of(code, how);
    if (running == nullptr && --cached.credit <= 0) {
        cached.credit = accesses_per_tick;
        count_host_work(&cached - region_cache.data(), address);
    }
    const bool known = cached.code == code && address >= cached.base &&
                       address + bytes <= cached.base + cached.bytes;
    if (!known && !look_up_region({address, bytes, nullptr, code, how}, cached)) return;

    const Access access{address, bytes, cached.region, code, how, manner};
    if (running == nullptr) return cached.region != nullptr ? watchers.host(access) : void();
    cached.credit = accesses_per_tick;
    if (cached.region == nullptr) return;
    if (address % alignment != 0) fault(access, Stray::misaligned);
    ++current_launch->accesses;
    if (cached.region->space != Space::shared) count_for_rounds(access);
    watchers.device(access);
}

}  // namespace clinic::sim
