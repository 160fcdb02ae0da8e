#include "checker/arithmetic/overrun_causes.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "checker/arithmetic/coverage.hpp"
#include "protocol/lessons.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// The rows and the columns of one of the Matrices.
std::pair<std::int64_t, std::int64_t> sides_of(const Shape& shape, std::size_t matrix) {
    return {matrix == 1 ? shape.k : shape.m, matrix == 0 ? shape.k : shape.n};
}

std::int64_t elements_in(const Shape& shape, std::size_t matrix) {
    const auto [rows, cols] = sides_of(shape, matrix);
    return rows * cols;
}

/// Every shape that the launch's arguments could stand for.
std::vector<Shape> shapes_passed(const sim::Launch& launch) {
    constexpr std::size_t most_sizes = 8;
    const std::set<std::int64_t> sizes(launch.integers.begin(), launch.integers.end());
    std::vector<Shape> shapes;
    if (sizes.size() > most_sizes) return shapes;
    for (const std::int64_t m : sizes) {
        for (const std::int64_t n : sizes) {
            for (const std::int64_t k : sizes) shapes.push_back({m, n, k});
        }
    }
    return shapes;
}

/// Reads the first block's way through the matrix that the launch strayed from.
class Walk {
public:
    Walk(const Footprints& footprints, std::size_t role)
        : footprints_(footprints),
          role_(role),
          name_(footprints.name(role)),
          touched_(footprints.of_block(0, 0)[role]),
          stride_(touched_.stride()) {
        std::tie(rows_, cols_) = sides_of(footprints.shape, role);
    }

    [[nodiscard]] std::optional<Explanation> wrong_index() const {
        if (role_ == 2 || stride_ == 0 || touched_.front() != 0) return std::nullopt;
        const auto [m, n, k] = footprints_.shape;
        const std::int64_t runs = std::ssize(touched_.runs());
        const std::int64_t length = touched_.runs().front().end;
        // A block takes whole rows of the left matrix, and whole columns of the right one.
        const bool is_upright = role_ == 0 ? length >= k : runs >= k && length != k;
        if (stride_ == cols_ && !is_upright && (role_ == 0 ? runs : length) == k) {
            return Explanation{
                sformat("{} is {}×{}, but the loop over k goes {} it", name_, rows_, cols_,
                        role_ == 0 ? "down a column of" : "along a row of"),
                sformat("the row and the column have changed places in this index: element (row, "
                        "col) of {} is at row * {} + col",
                        name_, cols_),
                lesson_on::index_math};
        }
        if (stride_ == cols_ || (stride_ != m && stride_ != n && stride_ != k) ||
            (role_ == 0 ? length : runs) < k)
            return std::nullopt;
        return Explanation{sformat("the rows of {} are {} long, but this index steps by {}", name_,
                                   cols_, stride_),
                           stride_advice(name_, cols_), lesson_on::index_math};
    }

    [[nodiscard]] std::optional<Explanation> long_loop() const {
        const auto [a, b, c] = footprints_.of_thread(0, 0);
        const std::int64_t k = footprints_.shape.k;
        if (role_ == 2 || footprints_.has_tiles() || c.size() != 1 || a.size() != b.size())
            return std::nullopt;
        const Cells& own = role_ == 0 ? a : b;
        if (own.size() == k && own.front() > 0) {
            return Explanation{
                sformat("the first thread starts at element {} of {}", own.front(), name_),
                "an array's indices start at 0, not at 1", lesson_on::first_kernel};
        }
        if (own.size() <= k) return std::nullopt;
        return Explanation{sformat("a thread reads {} elements of {}, but a cell has only {}",
                                   own.size(), name_, counted(k, "term")),
                           sformat("the loop over k must stop before {}", k),
                           lesson_on::index_math};
    }

    /// Whether the block keeps to the matrix's rows, as far as there are any.
    [[nodiscard]] bool is_orderly() const {
        return !touched_.empty() && touched_.front() == 0 &&
               (touched_.runs().size() == 1 || (role_ != 0 && stride_ == cols_));
    }

    /// Whether even the first block goes over an edge.
    [[nodiscard]] bool overhangs() const {
        const std::int64_t end = touched_.back() + 1;
        return end > rows_ * cols_ || (role_ == 0 && end % cols_ != 0);
    }

    [[nodiscard]] Explanation overhang() const {
        const std::string evidence =
            sformat("{} is {}×{}, and the last tiles hang over its edge", name_, rows_, cols_);
        return {evidence,
                role_ == 2 ? sformat("store a cell only if its row is below {} and its column "
                                     "below {}",
                                     rows_, cols_)
                           : sformat("load an element of {} only if its row is below {} and its "
                                     "column below {}, and take 0 for the others",
                                     name_, rows_, cols_),
                lesson_on::tile_bounds};
    }

private:
    const Footprints& footprints_;
    std::size_t role_;
    std::string name_;
    Cells touched_;
    std::int64_t stride_;
    std::int64_t rows_ = 0;
    std::int64_t cols_ = 0;
};

/// One size is used for another throughout, in two matrices that should both have it.
std::optional<Explanation> wrong_sizes(const Footprints& footprints) {
    const auto [m, n, k] = footprints.shape;
    const auto [a, b, c] = footprints.of_block(0, 0);
    constexpr const char* advice = "pass the sizes in the order of the kernel's parameters";
    if (const std::int64_t width = c.stride();
        width != n && (width == m || width == k) && b.stride() == width) {
        return Explanation{
            sformat("the kernel takes {} and {} to have {} columns, but they have {}",
                    footprints.name(1), footprints.name(2), width, n),
            advice, lesson_on::index_math};
    }
    const std::int64_t depth = std::ssize(b.runs());
    if (depth != k && depth > 1 && (depth == m || depth == n) && b.stride() == n &&
        a.runs().size() == 1 && a.size() == depth * std::ssize(c.runs()) && c.runs().size() > 1 &&
        !footprints.has_tiles()) {
        return Explanation{sformat("the kernel takes k to be {} in both {} and {}, but it is {}",
                                   depth, footprints.name(0), footprints.name(1), k),
                           advice, lesson_on::index_math};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Explanation> explain_small_buffer(const sim::Launch& launch,
                                                const std::optional<ProductSpec>& spec,
                                                const Matrices& matrices, std::size_t role,
                                                const std::string& name, std::uintptr_t furthest) {
    const Numbers& matrix = matrices[role];
    for (const Shape& shape : spec ? std::vector{spec->shape} : shapes_passed(launch)) {
        const auto fits = [&](std::size_t other) {
            return matrices[other % 3].size() == elements_in(shape, other % 3);
        };
        const std::int64_t wanted = elements_in(shape, role);
        const bool in_bytes = static_cast<std::size_t>(wanted) == matrix.region->bytes;
        if (!fits(role + 1) || !fits(role + 2) || matrix.size() >= wanted ||
            (!spec && !in_bytes && matrix.index_of(furthest) != wanted - 1))
            continue;
        const auto [rows, cols] = sides_of(shape, role);
        return Explanation{
            sformat("the other two buffers fit a product in which {} is {}×{}", name, rows, cols),
            sformat("{} is too small: allocate {} * {} * sizeof({}) bytes", name, rows, cols,
                    type_name(matrix.type)),
            lesson_on::first_kernel};
    }
    return std::nullopt;
}

std::optional<Explanation> explain_walk(const Footprints& footprints, std::size_t role) {
    const OutputCoverage coverage(footprints);
    if (footprints.by_columns)
        return first_answer(coverage,
                            {&OutputCoverage::swapped_grid, &OutputCoverage::loose_guard});
    if (auto found = wrong_sizes(footprints)) return found;
    const Walk walk(footprints, role);
    if (auto found =
            first_answer(coverage, {&OutputCoverage::swapped_grid, &OutputCoverage::wrong_step,
                                    &OutputCoverage::swapped_guard}))
        return found;
    if (auto found = first_answer(walk, {&Walk::wrong_index, &Walk::long_loop})) return found;
    const bool works_in_tiles = footprints.has_tiles() || footprints.of_thread(0, 0)[2].size() > 1;
    if (auto found = role == 2 || !works_in_tiles ? coverage.loose_guard() : std::nullopt)
        return found;
    if (works_in_tiles && walk.is_orderly() && (walk.overhangs() || coverage.overhangs()))
        return walk.overhang();
    return std::nullopt;
}

}  // namespace clinic::checker
