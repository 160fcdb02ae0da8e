#include "simulator/runtime/lifespan.hpp"

#include <vector>

#include "simulator/runtime/call.hpp"

namespace clinic::sim {
namespace {

std::vector<Call>& resets() {
    static auto* all = new std::vector<Call>;
    return *all;
}

}  // namespace

Lifespan::Lifespan() : resets_before_(resets().size()) {}

void Lifespan::end() {
    ended_by_ = std::make_unique<Call>(current_call());
}

bool Lifespan::check(const char* noun) const {
    if (!ended_by_ && resets_before_ == resets().size()) return true;
    notify(&Observer::on_dead_handle, noun, ended_by_ ? *ended_by_ : resets()[resets_before_]);
    return false;
}

void end_all_lifespans() {
    resets().push_back(current_call());
}

}  // namespace clinic::sim
