#include "checker/findings/fragment_moves.hpp"

#include <map>

#include "support/format.hpp"

namespace clinic::checker {
namespace {

std::map<std::uintptr_t, sim::FragmentMove>& first_moves =
    *new std::map<std::uintptr_t, sim::FragmentMove>;

class FragmentKeeper final : public sim::Observer {
    void on_launch_begin(const sim::Launch& /*launch*/) override { first_moves.clear(); }

    void on_fragment_move(const sim::FragmentMove& move) override {
        first_moves.try_emplace(move.code, move);
    }
};

}  // namespace

const sim::FragmentMove* fragment_moved_at(std::uintptr_t code) {
    const auto found = first_moves.find(code);
    return found == first_moves.end() ? nullptr : &found->second;
}

const char* line_of(const sim::FragmentMove& move) {
    return move.placement.by_columns ? "column" : "row";
}

std::string layout_of(const sim::FragmentMove& move) {
    return sformat("{}{}_major", move.role == sim::Role::sums ? "mem_" : "",
                   move.placement.by_columns ? "col" : "row");
}

std::string extent_of(const sim::FragmentMove& move) {
    return sformat("the fragment is {}×{}, and its {}s start {} elements apart", move.rows,
                   move.columns, line_of(move), move.placement.leading_dimension);
}

sim::Observer* fragment_keeper() {
    return new FragmentKeeper;
}

}  // namespace clinic::checker
