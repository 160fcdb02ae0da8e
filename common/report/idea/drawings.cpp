#include "report/idea/drawings.hpp"

#include <optional>

#include "support/format.hpp"

namespace clinic::ideas {

std::map<int, int> steps_of_terms(const FollowedBlock& block) {
    std::map<int, int> steps;
    int step = -1;
    int barriers = -1;
    for (const Transfer& transfer : block.thread) {
        if (!transfer.load || !transfer.shared) continue;
        for (const Moved& value : transfer.values) {
            if (!value.is_input() || steps.contains(value.term())) continue;
            if (transfer.barriers != barriers) ++step;
            barriers = transfer.barriers;
            steps[value.term()] = step;
        }
    }
    return steps;
}

std::vector<Transfer> loads_of_first_term(const FollowedBlock& block) {
    const bool shared = !steps_of_terms(block).empty();
    std::optional<Moved> first;
    std::vector<Transfer> loads;
    for (Transfer transfer : block.thread) {
        if (!transfer.load || transfer.shared != shared) continue;
        // A pipeline may read the same stage once more, at its very end.
        if (shared && !loads.empty() && transfer.barriers != loads.front().barriers) break;
        std::erase_if(transfer.values, [&](const Moved& value) {
            if (!first && value.is_input()) first = value;
            return !value.is_input() || value.term() != first->term();
        });
        if (!transfer.values.empty()) loads.push_back(transfer);
    }
    return loads;
}

std::string interval_text(const Interval& interval) {
    if (interval.size() == 1) return std::to_string(interval.begin);
    return sformat("{}–{}", interval.begin, interval.end - 1);
}

}  // namespace clinic::ideas
