#include "simulator/runtime/observer.hpp"

#include <cstdlib>

namespace clinic::sim {

Watchers watchers;
std::uint64_t progress_made = 0;
void (*on_limit)(const std::string& reason) = nullptr;

std::vector<Observer*>& observers() {
    static auto* all = new std::vector<Observer*>;
    return *all;
}

void give_up(const std::string& reason) {
    if (on_limit != nullptr) on_limit(reason);
    std::abort();
}

}  // namespace clinic::sim
