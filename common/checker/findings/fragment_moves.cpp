#include "checker/findings/fragment_moves.hpp"

#include "checker/findings/sink.hpp"
#include "support/format.hpp"

namespace clinic::checker {

const sim::FragmentMove* fragment_moved_at(std::uintptr_t code) {
    const auto& moves = sink().launch.moves;
    const auto found = moves.find(code);
    return found == moves.end() ? nullptr : &found->second;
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

}  // namespace clinic::checker
