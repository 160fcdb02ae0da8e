#include "simulator/runtime/observer.hpp"

#include <cstdlib>

namespace clinic::sim {
namespace {

void (*limit_handler)(const std::string& reason) = nullptr;

}  // namespace

Watchers watchers;
std::uint64_t progress_made = 0;

std::vector<Observer*>& observers() {
    static auto* all = new std::vector<Observer*>;
    return *all;
}

void set_limit_handler(void (*handler)(const std::string& reason)) {
    limit_handler = handler;
}

void give_up(const std::string& reason) {
    if (limit_handler != nullptr) limit_handler(reason);
    std::abort();
}

void not_covered(const std::string& what) {
    give_up("the simulator does not cover " + what + "; run this program on a GPU");
}

}  // namespace clinic::sim
