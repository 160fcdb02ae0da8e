#include "checker/product/strangers.hpp"

#include <set>

#include "checker/shadow/trails.hpp"
#include "checker/shadow/writers.hpp"

namespace clinic::checker {

bool admit_strangers(Probe& probe, const Form& form) {
    constexpr std::size_t most_strangers = 3;
    if (trails.empty()) return false;
    const auto offsets_of = [&](const Trail& trail) -> std::optional<Pair> {
        const std::optional<Pair> start = form.start_of(probe.c.index_of(trail.store));
        if (!start || !probe.a.region->holds(trail.loads[0]) ||
            !probe.b.region->holds(trail.loads[1]))
            return std::nullopt;
        return Pair{probe.a.index_of(trail.loads[0]) - start->first,
                    probe.b.index_of(trail.loads[1]) - start->second};
    };
    std::set<std::optional<Pair>> known;
    for (const std::uint64_t block : probe.sample_blocks()) known.insert(offsets_of(trails[block]));
    Elements cells;
    for (const Trail& trail : trails) {
        if (cells.size() < most_strangers && probe.c.region->holds(trail.store) &&
            knows_writers_of(probe.c, probe.c.index_of(trail.store)) &&
            known.insert(offsets_of(trail)).second)
            cells.push_back(probe.c.index_of(trail.store));
    }
    if (!cells.empty()) probe.extend_sample(blocks_writing(probe.c, cells));
    return !cells.empty();
}

}  // namespace clinic::checker
