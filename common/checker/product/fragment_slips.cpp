#include "checker/product/fragment_slips.hpp"

#include <algorithm>

#include "checker/findings/describe.hpp"
#include "checker/findings/fragment_moves.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// The rows and columns of a tile, as it lies in memory.
using TileSize = std::pair<std::int64_t, std::int64_t>;

/// The element that one trades places with when its tile is transposed.
std::int64_t mirrored_in_tile(std::int64_t element, std::int64_t pitch, TileSize tile) {
    const std::int64_t row = element / pitch % tile.first;
    const std::int64_t col = element % pitch % tile.second;
    return element + (col - row) * pitch + row - col;
}

/// One input, as a form has it and as the kernel loads it.
struct LoadedInput {
    LoadedInput(const DenseForm& form, const FoundTerms& found, int which)
        : input(which),
          feed(found.feeds.value_or(std::array<Feed, 2>{})[which]),
          move(fragment_moved_at(feed.code)),
          along_k(form.along_k(which)),
          pitch(std::max(along_k, form.across_k(which))) {}

    int input;
    Feed feed;
    const sim::FragmentMove* move;  // Null unless WMMA loads it.
    std::int64_t along_k;           // The step from term to term.
    std::int64_t pitch;             // That from row to row, or from column to column.

    /// Whether fragments come straight from the matrix, in the layout that the form gives it.
    [[nodiscard]] bool is_declared_alike() const {
        return move != nullptr && feed.array == nullptr &&
               move->placement.by_columns == ((move->role == sim::Role::b) == (along_k == 1));
    }

    /// The tile within which each of a cell's factors is the mirror image of the right one, if any.
    [[nodiscard]] std::optional<TileSize> transposed_tile(const std::vector<Pair>& should,
                                                          const Terms& has) const {
        // ldmatrix takes squares of 8×8, four at a time.
        std::vector<TileSize> tiles{{8, 8}, {16, 16}};
        if (move != nullptr) tiles = {{move->rows, move->columns}, {move->columns, move->rows}};
        for (const TileSize& tile : tiles) {
            const auto is_mirrored = [&](Pair term) {
                std::int64_t& element = input == 0 ? term.first : term.second;
                element = mirrored_in_tile(element, pitch, tile);
                return has.contains(term);
            };
            // A tile that hangs over the edge has zeros among its mirror images.
            if (!has.empty() && std::ranges::count_if(should, is_mirrored) == std::ssize(has))
                return tile;
        }
        return std::nullopt;
    }

    /// The elements in a row of the shared array that it loads from. It is 0 if that is no tile of
    /// rows, such as an array with one flat tile for each warp.
    [[nodiscard]] std::int64_t shared_pitch() const {
        std::vector<std::size_t> steps = sim::steps_of(*feed.array);
        if (steps.size() < 2 || steps.back() != element_size(move->type)) return 0;
        steps.insert(steps.begin(), feed.array->bytes);
        const std::size_t row = steps[steps.size() - 2];
        const std::size_t lines = move->placement.by_columns ? move->columns : move->rows;
        return steps[steps.size() - 3] / row >= lines
                   ? static_cast<std::int64_t>(row / steps.back())
                   : 0;
    }
};

std::string other_layout(sim::FragmentMove move) {
    move.placement.by_columns = !move.placement.by_columns;
    return layout_of(move);
}

}  // namespace

double support_from_fragments(const DenseForm& form, std::int64_t cell, const FoundTerms& found) {
    if (!found.feeds) return 0;
    double support = 0;
    for (const int which : {0, 1}) {
        const LoadedInput input(form, found, which);
        support += input.is_declared_alike() ? 0.6 : 0;
        // This accounts for every factor, so it outweighs what a fragment merely declares.
        support += input.transposed_tile(form.terms_of(cell), found.terms) ? 2 : 0;
    }
    return support;
}

std::optional<Finding> misread_tile(const Probe& probe, const Mismatch& mismatch, int input) {
    if (!mismatch.found.feeds) return std::nullopt;
    const LoadedInput loaded(mismatch.form, mismatch.found, input);
    const sim::Place place = loaded.feed.site.place();
    const sim::FragmentMove* move = loaded.move;
    const std::string name = name_of(*probe.factor(input).region);

    if (const auto tile =
            loaded.transposed_tile(mismatch.form.terms_of(mismatch.cell), mismatch.found.terms)) {
        const std::string message = sformat("this load takes each {}×{} tile of {} transposed",
                                            tile->first, tile->second, name);
        if (move != nullptr) {
            return slip_at(
                place, message,
                sformat(
                    "a fragment's layout says how its tile lies in memory: declare it {}, not {}",
                    other_layout(*move), layout_of(*move)),
                lesson_on::wmma_fragments);
        }
        if (loaded.feed.array == nullptr) return slip_at(place, message);
        return slip_at(place, message,
                       "mma wants neighbours along k in one register: ldmatrix needs .trans if k "
                       "counts the rows of the shared tile, and only then",
                       lesson_on::mma_tiles);
    }
    if (move == nullptr) return std::nullopt;

    const bool direct = loaded.feed.array == nullptr;
    if (direct ? !loaded.is_declared_alike() : !mismatch.loads_all) return std::nullopt;
    const std::int64_t pitch = direct ? loaded.pitch : loaded.shared_pitch();
    if (pitch == 0 || pitch == move->placement.leading_dimension) return std::nullopt;
    const char* line = direct ? line_of(*move) : "row";
    return slip_at(
        place,
        sformat("the {}s of {} are {} long, but this fragment's leading dimension is {}", line,
                direct ? name : name_of(*loaded.feed.array), pitch,
                move->placement.leading_dimension),
        sformat("a leading dimension is the distance from one {} to the next: pass {}, and "
                "use it in the tile's address too",
                line, pitch),
        lesson_on::wmma_fragments);
}

std::optional<Explanation> explain_tile_start(const Probe& probe, const Mismatch& mismatch,
                                              int input) {
    const LoadedInput loaded(mismatch.form, mismatch.found, input);
    if (!mismatch.found.feeds || !loaded.is_declared_alike()) return std::nullopt;
    return Explanation{
        "",
        sformat("the fragment is {}, so the tile that begins at (row, col) of {} is at {}",
                layout_of(*loaded.move), name_of(*probe.factor(input).region),
                loaded.move->placement.by_columns ? sformat("col * {} + row", loaded.pitch)
                                                  : sformat("row * {} + col", loaded.pitch)),
        lesson_on::wmma_fragments};
}

std::optional<Finding> misstored_tile(const Probe& probe, const Mismatch& mismatch,
                                      std::int64_t other) {
    for (const sim::Use& use : probe.launch.uses) {
        const sim::FragmentMove* move = fragment_moved_at(use.write_code);
        if (move == nullptr || !move->stores ||
            mirrored_in_tile(mismatch.cell, mismatch.form.axes[1].c, {move->rows, move->columns}) !=
                other)
            continue;
        return slip_at(
            place_of(move->code),
            sformat("this store writes its tile transposed: the sum for {} ends up in {}",
                    cell_name(mismatch.form, other), cell_name(mismatch.form, mismatch.cell)),
            sformat("the last argument says how the tile is to lie in memory: pass {}, not {}",
                    other_layout(*move), layout_of(*move)),
            lesson_on::wmma_fragments);
    }
    return std::nullopt;
}

}  // namespace clinic::checker
