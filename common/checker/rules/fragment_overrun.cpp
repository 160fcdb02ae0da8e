#include "checker/rules/fragment_overrun.hpp"

#include "checker/findings/fragments.hpp"
#include "support/format.hpp"

namespace clinic::checker {

std::optional<Explanation> explain_fragment_overrun(const Footprints& footprints,
                                                    std::size_t matrix,
                                                    const sim::FragmentMove& move) {
    auto [m, n, k] = footprints.shape;
    if (footprints.by_columns) std::swap(m, n);
    const std::int64_t rows = move.role == sim::Role::b ? k : m;
    const std::int64_t columns = move.role == sim::Role::a ? k : n;
    if (rows * columns != footprints.matrices[matrix].size()) return std::nullopt;

    const std::string name = footprints.name(matrix);
    const std::int64_t length = move.placement.by_columns ? rows : columns;
    if (move.placement.leading_dimension != length) {
        return Explanation{
            sformat("the leading dimension is {}, but {} is {}×{}, so its {}s are {} long",
                    move.placement.leading_dimension, name, rows, columns, line_of(move), length),
            sformat("with {}, the leading dimension is the length of a {}: use {}, in the pointer "
                    "too",
                    layout_of(move), line_of(move), length),
            tensor_lesson};
    }
    if (rows % move.rows == 0 && columns % move.columns == 0) return std::nullopt;
    return Explanation{
        sformat("{} is {}×{}, and the last fragments of {}×{} hang over its edge", name, rows,
                columns, move.rows, move.columns),
        move.stores ? "a fragment is always stored whole: store one at the edge to shared memory, "
                      "and copy the cells that exist from there"
                    : "a fragment is always loaded whole: copy a tile at the edge to shared "
                      "memory, with 0 for what is missing, and load it from there",
        tensor_lesson};
}

std::optional<Explanation> explain_overlapping_lines(std::uintptr_t code) {
    const sim::FragmentMove* move = fragment_moved_at(code);
    if (move == nullptr || !move->stores) return std::nullopt;
    const unsigned length = move->placement.by_columns ? move->rows : move->columns;
    if (move->placement.leading_dimension >= length) return std::nullopt;
    return Explanation{
        extent_of(*move),
        sformat("the leading dimension is the distance from one {} to the next, so it must be at "
                "least {}",
                line_of(*move), length),
        tensor_lesson};
}

}  // namespace clinic::checker
