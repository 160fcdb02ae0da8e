#include "checker/product/separate.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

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

/// A pointer's part of its buffer reaches up to the next pointer into it.
std::uintptr_t end_of_part(const sim::Launch& launch, const sim::PointerArgument& pointer) {
    std::uintptr_t end = pointer.region->base + pointer.region->bytes;
    for (const sim::PointerArgument& other : launch.pointers) {
        if (other.region == pointer.region && *other.slot > *pointer.slot)
            end = std::min(end, *other.slot);
    }
    return end;
}

bool is_written_through(const sim::Launch& launch, const sim::PointerArgument& pointer) {
    const std::optional<Numbers> numbers = numbers_in(*launch.use_of(*pointer.region));
    if (!numbers) return true;
    const Cells cells = written_elements(*numbers);
    return !cells.empty() && numbers->address_of(cells.front()) < end_of_part(launch, pointer) &&
           numbers->address_of(cells.back()) >= *pointer.slot;
}

sim::Region& copy_part(const sim::Launch& launch, const sim::PointerArgument& pointer) {
    const sim::Region& whole = *pointer.region;
    sim::Region& part =
        sim::allocate(sim::Space::device, end_of_part(launch, pointer) - *pointer.slot);
    std::memcpy(sim::at(part.base), sim::at(*pointer.slot), part.bytes);
    part.name = pointer.spelling.empty() ? name_of(whole) : pointer.spelling;
    part.type = whole.type;
    part.opaque = whole.opaque;
    part.pitch = whole.pitch;
    part.width = whole.width;
    return part;
}

}  // namespace

std::map<const sim::Region*, std::uintptr_t> separate_operands(sim::Launch& launch) {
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
    // A sampled launch is not run again to find its writers, so its output stays where it is.
    const bool sampled = !launch.sample.empty();
    std::vector<sim::Region*> parts;
    for (const sim::PointerArgument& pointer : launch.pointers) {
        const bool moves =
            shares_buffer(pointer) && !(sampled && is_written_through(launch, pointer));
        parts.push_back(moves ? &copy_part(launch, pointer) : nullptr);
    }
    std::map<const sim::Region*, std::uintptr_t> origins;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i] == nullptr) continue;
        launch.pointers[i].region = parts[i];
        origins[parts[i]] = std::exchange(*launch.pointers[i].slot, parts[i]->base);
    }
    if (origins.empty()) return origins;
    if (!sampled && launch.accesses > most_accesses_to_separate) throw CannotTell();

    launch.uses.clear();
    std::vector<std::uint64_t> blocks = launch.sample;
    if (!sampled) {
        forget_writers();
        blocks.resize(launch.clusters());
        std::iota(blocks.begin(), blocks.end(), 0);
    }
    StrayWatch watch;
    sim::observers() = {&watch};
    const bool ran = sim::rerun(launch, blocks, [&](const sim::Access& access) {
        if (!sampled && access.touch != sim::Touch::read) record_writer(access);
    });
    sim::observers().clear();
    if (!ran || watch.strayed) throw CannotTell();
    return origins;
}

}  // namespace clinic::checker
