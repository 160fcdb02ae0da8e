#include "checker/product/separate.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "checker/findings/describe.hpp"
#include "checker/product/probe.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/replay.hpp"

namespace clinic::checker {
namespace {

/// Separating runs the whole launch again, which is worth it only up to this many accesses.
constexpr std::uint64_t most_accesses_to_separate = 200'000'000;

/// Sees a thread leave its part.
struct StrayWatch final : sim::Observer {
    void on_stray(const sim::Access& /*access*/, sim::Stray /*why*/) override { strayed = true; }
    bool strayed = false;
};

/// A copy of what lies from a pointer up to the next one into its buffer.
sim::Region& copy_part(const sim::Launch& launch, const sim::PointerArgument& pointer) {
    const sim::Region& whole = *pointer.region;
    std::uintptr_t end = whole.base + whole.bytes;
    for (const sim::PointerArgument& other : launch.pointers) {
        if (other.region == &whole && *other.slot > *pointer.slot) end = std::min(end, *other.slot);
    }
    sim::Region& part = sim::allocate(sim::Space::device, end - *pointer.slot);
    std::memcpy(sim::at(part.base), sim::at(*pointer.slot), part.bytes);
    part.name = pointer.spelling.empty() ? name_of(whole) : pointer.spelling;
    part.type = whole.type;
    part.opaque = whole.opaque;
    part.pitch = whole.pitch;
    part.width = whole.width;
    return part;
}

}  // namespace

void separate_operands(sim::Launch& launch) {
    const auto shares_buffer = [&](const sim::PointerArgument& pointer) {
        if (pointer.region == nullptr || !pointer.region->holds(*pointer.slot)) return false;
        // Equal pointers into a buffer that is written are an update in place: one operand.
        const sim::Use* use = launch.use_of(*pointer.region);
        return use != nullptr &&
               std::any_of(launch.pointers.begin(), launch.pointers.end(),
                           [&](const sim::PointerArgument& other) {
                               return &other != &pointer && other.region == pointer.region &&
                                      (*other.slot != *pointer.slot || use->write_code == 0);
                           });
    };
    std::vector<sim::Region*> parts;
    for (const sim::PointerArgument& pointer : launch.pointers) {
        parts.push_back(shares_buffer(pointer) ? &copy_part(launch, pointer) : nullptr);
    }
    if (std::count(parts.begin(), parts.end(), nullptr) == std::ssize(parts)) return;
    if (launch.accesses > most_accesses_to_separate) throw CannotTell();

    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i] == nullptr) continue;
        launch.pointers[i].region = parts[i];
        *launch.pointers[i].slot = parts[i]->base;
    }
    launch.uses.clear();
    launch.accesses = 0;
    forget_writers();
    std::vector<std::uint64_t> blocks(launch.blocks());
    std::iota(blocks.begin(), blocks.end(), 0);
    StrayWatch watch;
    sim::observers() = {&watch};
    const bool ran = sim::rerun(launch, blocks, [](const sim::Access& access) {
        if (access.touch != sim::Touch::read) record_writer(access);
    });
    sim::observers().clear();
    if (!ran || watch.strayed) throw CannotTell();
}

}  // namespace clinic::checker
