#include "simulator/runtime/readiness.hpp"

#include <unordered_map>

#include "simulator/runtime/call.hpp"

namespace clinic::sim {
namespace {

struct Readiness {
    Call call;
    Epoch epoch;
};

/// By region id.
std::unordered_map<std::size_t, Readiness>& readiness() {
    static auto* all = new std::unordered_map<std::size_t, Readiness>;
    return *all;
}

}  // namespace

void ready_later(const Region& region, Stream& stream) {
    readiness()[region.id] = {current_call(), mark(stream).end};
}

const Call* unready_after(const Region& region) {
    const auto found = readiness().find(region.id);
    if (found == readiness().end() || precedes_operation(found->second.epoch)) return nullptr;
    return &found->second.call;
}

}  // namespace clinic::sim
