#include "checker/product/outliers.hpp"

#include <set>

#include "checker/shadow/writers.hpp"

namespace clinic::checker {

bool sample_outliers(Probe& probe, const Form& form) {
    constexpr std::size_t most_outliers = 3;
    const std::vector<FirstAccesses>& starts = probe.context.first_accesses;
    if (starts.empty()) return false;
    const auto offsets_of = [&](const FirstAccesses& first) -> std::optional<Pair> {
        const std::optional<Pair> start = form.start_of(probe.c.index_of(first.store));
        if (!start || !probe.a.region->holds(first.loads[0]) ||
            !probe.b.region->holds(first.loads[1]))
            return std::nullopt;
        return Pair{probe.a.index_of(first.loads[0]) - start->first,
                    probe.b.index_of(first.loads[1]) - start->second};
    };
    std::set<std::optional<Pair>> known;
    for (const std::uint64_t block : probe.sample_blocks()) known.insert(offsets_of(starts[block]));
    Elements cells;
    for (const FirstAccesses& first : starts) {
        if (cells.size() < most_outliers && probe.c.region->holds(first.store) &&
            knows_writers_of(probe.c, probe.c.index_of(first.store)) &&
            known.insert(offsets_of(first)).second)
            cells.push_back(probe.c.index_of(first.store));
    }
    if (!cells.empty()) probe.extend_sample(blocks_writing(probe.c, cells));
    return !cells.empty();
}

}  // namespace clinic::checker
