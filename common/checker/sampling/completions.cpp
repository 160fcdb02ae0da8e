#include "checker/sampling/completions.hpp"

#include <algorithm>
#include <utility>

#include "checker/rules/uninitialized.hpp"

namespace clinic::checker {

/// Makes a completion speak of this launch's buffers. False if they could show a new fault.
bool Completions::move_to(Completion& completion, const sim::Launch& launch) {
    std::map<const sim::Region*, Buffer> moves;
    for (std::size_t i = 0; i < launch.pointers.size(); ++i) {
        Buffer& buffer = completion.buffers[i];
        const sim::Region* old = std::exchange(buffer.region, launch.pointers[i].region);
        if (old != buffer.region) moves[old] = buffer;
    }
    std::optional<FillPlan>& filling = completion.filling;
    // Gaps in a new output need explaining, and that takes a record of its writers.
    if (filling && moves.contains(filling->output.region) &&
        filling->cells.size() < filling->output.size())
        return false;
    for (sim::Use& use : completion.uses) {
        const auto move = moves.find(use.region);
        if (move != moves.end()) use.region = move->second.region;
        if (use.region->freed) return false;
        if (move != moves.end() && use.read_code != 0 && !move->second.had_garbage &&
            sim::holds_unwritten(*use.region))
            return false;
    }
    for (const sim::Use& use : completion.uses) {
        const auto is_new = [&](const auto& move) { return move.second.region == use.region; };
        if ((use.read_code != 0 || !filling) && std::ranges::any_of(moves, is_new))
            zero_unwritten(*use.region);
    }
    if (!filling) return true;
    std::map<const sim::Region*, std::uintptr_t> places;
    for (const auto& [old, buffer] : moves) places[old] = buffer.region->base;
    filling->recipe.move(places);
    filling->output.region = sim::region_near(filling->recipe.addresses.c);
    return true;
}

bool Completions::recall(sim::Launch& launch) {
    const auto known = known_.empty() ? known_.end() : known_.find(launch.pattern());
    if (known == known_.end()) return false;
    Completion& completion = known->second;
    if (!move_to(completion, launch)) {
        known_.erase(known);
        return false;
    }
    if (completion.filling) fill_in(*completion.filling);
    launch.uses = completion.uses;
    launch.accesses = completion.accesses;
    return launch.finished = launch.recalled = true;
}

void Completions::prepare(const sim::Launch& launch) {
    prepared_.clear();
    for (const sim::PointerArgument& pointer : launch.pointers) {
        prepared_.push_back(
            {pointer.region, pointer.region != nullptr && sim::holds_unwritten(*pointer.region)});
    }
}

void Completions::remember(const sim::Launch& launch, std::optional<FillPlan> filling) {
    known_[launch.pattern()] = {prepared_, launch.uses, launch.accesses, std::move(filling)};
}

}  // namespace clinic::checker
