#include "checker/rules/fragment_overrun.hpp"

#include "checker/findings/describe.hpp"
#include "checker/findings/fragment_moves.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/card.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// One of a product's matrices, as a fragment's role and layout make it out to be.
class FragmentedMatrix {
public:
    FragmentedMatrix(const Footprints& footprints, const sim::Region& region,
                     const sim::FragmentMove& move)
        : footprints_(footprints), move_(move), name_(name_of(region)) {
        auto [m, n, k] = footprints.shape;
        if (footprints.by_columns) std::swap(m, n);
        rows_ = move.role == sim::Role::b ? k : m;
        columns_ = move.role == sim::Role::a ? k : n;
        fits_ = rows_ * columns_ * element_size(move.type) == region.bytes;
    }

    [[nodiscard]] std::optional<Explanation> wrong_leading_dimension() const {
        const std::int64_t length = move_.placement.by_columns ? rows_ : columns_;
        if (!fits_ || move_.placement.leading_dimension == length) return std::nullopt;
        return Explanation{
            sformat("the leading dimension is {}, but {} is {}×{}, so its {}s are {} long",
                    move_.placement.leading_dimension, name_, rows_, columns_, line_of(move_),
                    length),
            sformat("with {}, the leading dimension is the length of a {}: use {}, in the pointer "
                    "too",
                    layout_of(move_), line_of(move_), length),
            lesson_on::wmma_fragments};
    }

    [[nodiscard]] std::optional<Explanation> overhang() const {
        if (!fits_ || (rows_ % move_.rows == 0 && columns_ % move_.columns == 0))
            return std::nullopt;
        return Explanation{
            sformat("{} is {}×{}, and the last fragments of {}×{} hang over its edge", name_, rows_,
                    columns_, move_.rows, move_.columns),
            move_.stores
                ? "a fragment is always stored whole: store one at the edge to shared memory, "
                  "and copy the cells that exist from there"
                : "a fragment is always loaded whole: copy a tile at the edge to shared "
                  "memory, with 0 for what is missing, and load it from there",
            lesson_on::wmma_fragments};
    }

    /// The last block stores beyond the output, and the launch has warps to spare.
    [[nodiscard]] std::optional<Explanation> spare_warps() const {
        const sim::Launch& launch = footprints_.launch;
        const std::int64_t cells = footprints_.matrices[2].size();
        const std::uint64_t warps =
            launch.blocks() * launch.block_threads() / sim::card::warp_lanes;
        // In every shape of 16 terms, a fragment of sums has this many.
        const std::uint64_t tiles = cells / 256;
        const dim3 grid = launch.configuration.grid;
        const Cells stored = footprints_.of_block(grid.x - 1, grid.y - 1)[2];
        if (!fits_ || move_.type == ElementType::float64 || warps <= tiles || stored.empty() ||
            stored.back() < cells)
            return std::nullopt;
        return Explanation{sformat("the launch has {} warps, and {} has only {}", warps,
                                   footprints_.name(2), counted(tiles, "tile")),
                           "a warp whose tile lies beyond the matrix must do nothing: guard it",
                           lesson_on::wmma_fragments};
    }

private:
    const Footprints& footprints_;
    const sim::FragmentMove& move_;
    std::string name_;
    std::int64_t rows_ = 0;
    std::int64_t columns_ = 0;
    bool fits_ = false;  // The buffer has that size.
};

}  // namespace

std::optional<Explanation> explain_fragment_overrun(const Footprints& footprints,
                                                    const sim::Region& region,
                                                    const sim::FragmentMove& move) {
    return first_answer(FragmentedMatrix(footprints, region, move),
                        {&FragmentedMatrix::wrong_leading_dimension, &FragmentedMatrix::overhang,
                         &FragmentedMatrix::spare_warps});
}

std::optional<Explanation> explain_fragment_race(sim::Launch& launch,
                                                 const std::optional<ProductSpec>& spec,
                                                 const sim::Access& access) {
    const sim::FragmentMove* move = fragment_moved_at(access.code);
    if (move == nullptr || !move->stores) return std::nullopt;
    if (access.region->space != sim::Space::shared) {
        const auto question = [&](const Footprints& footprints) {
            return first_answer(
                FragmentedMatrix(footprints, *access.region, *move),
                {&FragmentedMatrix::wrong_leading_dimension, &FragmentedMatrix::overhang});
        };
        if (auto found = explain_by_footprints(launch, spec, matrices_of(launch), question))
            return found;
    }
    const unsigned length = move->placement.by_columns ? move->rows : move->columns;
    if (move->placement.leading_dimension >= length) {
        return Explanation{extent_of(*move),
                           "a warp stores all of a fragment: give each warp a tile of its own",
                           lesson_on::wmma_fragments};
    }
    return Explanation{
        extent_of(*move),
        sformat("the leading dimension is the distance from one {} to the next, so it must be at "
                "least {}",
                line_of(*move), length),
        lesson_on::wmma_fragments};
}

}  // namespace clinic::checker
