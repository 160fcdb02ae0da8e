#include "simulator/libraries/gemm.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "simulator/libraries/cores.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/left_out.hpp"

#if defined(__x86_64__)
#define CLINIC_WITH_WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define CLINIC_WITH_WIDE_VECTORS
#endif

namespace clinic::sim {
namespace {

// A tile of sums stays in registers, and a panel of each input in the cache.
constexpr std::int64_t vector_bytes = 32;
constexpr std::int64_t tile_rows = 6;
template <typename Sum>
constexpr std::int64_t tile_cols = 2 * vector_bytes / sizeof(Sum);
constexpr std::int64_t panel_depth = 256;
constexpr std::int64_t panel_cols = 256;

/// From this many multiply-adds on, a product takes all cores, and may be left out.
constexpr double long_product = 1e8;

std::int64_t rounded_up(std::int64_t count, std::int64_t unit) {
    return (count + unit - 1) / unit * unit;
}

/// Adds `depth` terms to each sum of a tile.
template <typename Sum>
[[gnu::always_inline]] inline void add_terms(const Sum* a, const Sum* b, std::int64_t depth,
                                             Sum* sums) {
    using Vector [[gnu::vector_size(vector_bytes), gnu::aligned(sizeof(Sum))]] = Sum;
    Vector tile[tile_rows][2];
    std::memcpy(tile, sums, sizeof tile);
    for (std::int64_t i = 0; i < depth; ++i, a += tile_rows, b += tile_cols<Sum>) {
        Vector left;
        Vector right;
        std::memcpy(&left, b, vector_bytes);
        std::memcpy(&right, b + tile_cols<Sum> / 2, vector_bytes);
#pragma GCC unroll 6
        for (std::int64_t row = 0; row < tile_rows; ++row) {
            tile[row][0] += a[row] * left;
            tile[row][1] += a[row] * right;
        }
    }
    std::memcpy(sums, tile, sizeof tile);
}

/// Calls `function` with a zero of the type that sums are kept in. Integers wrap round.
template <typename Function>
[[gnu::always_inline]] inline void with_sum_type(ElementType type, Function function) {
    const bool wide = element_size(type) == 8;
    if (is_integer(type)) return wide ? function(std::uint64_t{}) : function(std::uint32_t{});
    return wide ? function(double{}) : function(float{});
}

/// add_terms(), for the best vectors that this processor has. A template cannot be cloned.
CLINIC_WITH_WIDE_VECTORS void add_terms_as(ElementType type, const void* a, const void* b,
                                           std::int64_t depth, void* sums) {
    with_sum_type(
        type, [&](auto zero) __attribute__((always_inline)) {
            using Sum = decltype(zero);
            add_terms(static_cast<const Sum*>(a), static_cast<const Sum*>(b), depth,
                      static_cast<Sum*>(sums));
        });
}

/// Rounds floats to the 11 digits that TF32 and a half have, and those beyond `largest` to
/// infinity.
CLINIC_WITH_WIDE_VECTORS void round_to_11_digits(std::span<float> numbers, float largest) {
    constexpr std::uint32_t sign = 0x80000000, infinity = 0x7F800000, dropped = 0x1FFF;
    const auto most = std::bit_cast<std::uint32_t>(largest);
    for (float& number : numbers) {
        const auto bits = std::bit_cast<std::uint32_t>(number);
        const std::uint32_t size = bits & ~sign;
        const std::uint32_t rounded = (size + dropped / 2 + (size >> 13 & 1)) & ~dropped;
        number = std::bit_cast<float>((bits & sign) |
                                      (rounded > most ? std::max(size, infinity) : rounded));
    }
}

/// Adds terms to a tile. Sums that stand for halves are rounded as they go.
template <typename Sum>
void add_to_tile(ElementType type, const Sum* a, const Sum* b, std::int64_t depth, Sum* sums) {
    if (type != ElementType::float16) return add_terms_as(type, a, b, depth, sums);
    if constexpr (std::is_same_v<Sum, float>) {
        constexpr std::int64_t step = 16;
        for (std::int64_t i = 0; i < depth; i += step) {
            add_terms_as(type, a + i * tile_rows, b + i * tile_cols<Sum>, std::min(step, depth - i),
                         sums);
            round_to_11_digits({sums, tile_rows * tile_cols<Sum>}, traits_of(type).largest);
        }
    }
}

/// Some rows of A, or some columns of B, over part of k.
struct PackedPanel {
    ElementType type;
    std::uintptr_t address;
    std::int64_t first;  // Its first element.
    std::int64_t lines;
    std::int64_t line_step;
    std::int64_t depth;
    std::int64_t depth_step;
};

/// Copies a panel into strips of `width` lines, in the order that add_terms() reads them.
template <typename Sum>
void pack(const PackedPanel& panel, std::int64_t width, bool tf32, std::vector<Sum>& strips) {
    strips.assign(rounded_up(panel.lines, width) * panel.depth, 0);
    with_element_type(panel.type, [&]<typename T>(T) {
        for (std::int64_t line = 0; line < panel.lines; line += width) {
            const T* from = at<T>(panel.address) + panel.first + line * panel.line_step;
            Sum* to = &strips[line * panel.depth];
            const std::int64_t count = std::min(width, panel.lines - line);
            for (std::int64_t i = 0; i < panel.depth; ++i, from += panel.depth_step, to += width) {
                for (std::int64_t j = 0; j < count; ++j) {
                    // NOLINTNEXTLINE(bugprone-signed-char-misuse): these chars are numbers.
                    to[j] = static_cast<Sum>(from[j * panel.line_step]);
                }
            }
        }
    });
    if constexpr (std::is_same_v<Sum, float>) {
        if (tf32) round_to_11_digits(strips, std::numeric_limits<float>::max());
    }
}

/// The sums of one product, tile after tile.
template <typename Sum>
class Sums {
public:
    Sums(const Shape& shape, void* memory)
        : cols_(rounded_up(shape.n, tile_cols<Sum>)), sums_(static_cast<Sum*>(memory)) {}

    static std::size_t bytes_for(const Shape& shape) {
        return rounded_up(shape.m, tile_rows) * rounded_up(shape.n, tile_cols<Sum>) * sizeof(Sum);
    }

    Sum& operator()(std::int64_t row, std::int64_t col) const {
        constexpr std::int64_t width = tile_cols<Sum>;
        return sums_[(row - row % tile_rows) * cols_ + (col - col % width) * tile_rows +
                     row % tile_rows * width + col % width];
    }

private:
    std::int64_t cols_;
    Sum* sums_;
};

/// Works out `m` rows, from `top` on.
template <typename Sum>
void add_up(const ProductSpec& spec, const ProductAddresses& where, bool tf32, std::int64_t batch,
            std::int64_t top, std::int64_t m, const Sums<Sum>& sums) {
    const std::int64_t n = spec.shape.n;
    const std::int64_t k = spec.shape.k;
    std::vector<Sum> a;
    std::vector<Sum> b;
    for (std::int64_t i = 0; i < k; i += panel_depth) {
        const std::int64_t depth = std::min(panel_depth, k - i);
        pack({spec.a.type, where.a,
              batch * spec.a.batch_step + top * spec.a.row_step + i * spec.a.col_step, m,
              spec.a.row_step, depth, spec.a.col_step},
             tile_rows, tf32, a);
        for (std::int64_t left = 0; left < n; left += panel_cols) {
            if (top == 0) ++progress_made;
            const std::int64_t cols = std::min(panel_cols, n - left);
            pack({spec.b.type, where.b,
                  batch * spec.b.batch_step + i * spec.b.row_step + left * spec.b.col_step, cols,
                  spec.b.col_step, depth, spec.b.row_step},
                 tile_cols<Sum>, tf32, b);
            for (std::int64_t row = 0; row < m; row += tile_rows) {
                for (std::int64_t col = 0; col < cols; col += tile_cols<Sum>)
                    add_to_tile(spec.sum, &a[row * depth], &b[col * depth], depth,
                                &sums(top + row, left + col));
            }
        }
    }
}

template <typename Sum>
void store(const ProductSpec& spec, std::uintptr_t c, std::int64_t batch, const Sums<Sum>& sums) {
    using Factor = std::conditional_t<std::is_integral_v<Sum>, std::int64_t, double>;
    const auto alpha = static_cast<Sum>(static_cast<Factor>(spec.alpha));
    const auto beta = static_cast<Sum>(static_cast<Factor>(spec.beta));
    with_element_type(spec.c.type, [&]<typename T>(T) {
        for (std::int64_t row = 0; row < spec.shape.m; ++row) {
            T* cell = at<T>(c) + batch * spec.c.batch_step + row * spec.c.row_step;
            for (std::int64_t col = 0; col < spec.shape.n; ++col, cell += spec.c.col_step) {
                const Sum scaled = alpha * sums(row, col);
                *cell =
                    static_cast<T>(beta == 0 ? scaled : scaled + beta * static_cast<Sum>(*cell));
            }
        }
    });
}

/// All that the sums depend on.
struct ProductKey {
    ProductSpec spec;
    ProductAddresses offsets;  // Within their buffers, so that a new copy counts as the same.
    std::size_t a_contents = 0;
    std::size_t b_contents = 0;
    bool tf32 = false;

    bool operator==(const ProductKey&) const = default;
};

/// A hash that is the same for a copy. Device memory is read only when it has changed.
std::size_t contents_of(const Region& region) {
    static auto* known = new std::map<std::size_t, std::size_t>;
    if (region.space != Space::device) return fingerprint(region);
    const auto [entry, is_new] = known->try_emplace(fingerprint(region));
    if (is_new)
        entry->second = std::hash<std::string_view>()({at<char>(region.base), region.bytes});
    return entry->second;
}

ProductKey key_of(ProductSpec spec, const ProductAddresses& where, bool tf32) {
    spec.c = {};
    spec.alpha = spec.beta = 0;
    const Region& a = *region_near(where.a);
    const Region& b = *region_near(where.b);
    return {spec, {where.a - a.base, where.b - b.base}, contents_of(a), contents_of(b), tf32};
}

/// What is kept of a product, in case the next is the same.
struct LastProduct {
    ProductKey key;
    LazyZeros sums;
    ProductSpec spec;
    std::uintptr_t c = 0;
    std::size_t result = 0;  // The fingerprint of C afterwards.
};

/// Whether a long product is worth its time. If not, it is left out, and its sums are zeros.
bool can_afford(double work) {
    constexpr double most_for_a_few = 8192.0 * 8192 * 8192 * 1.25;
    constexpr double most_for_a_sweep = 4096.0 * 4096 * 4096 * 2;
    constexpr std::size_t sizes_of_a_sweep = 4;
    static double spent = 0;
    static auto* sizes = new std::set<double>;
    sizes->insert(work);
    const double most = sizes->size() < sizes_of_a_sweep ? most_for_a_few : most_for_a_sweep;
    spent += work;
    if (!machine.may_leave_out || (left_out().empty() && spent <= most)) return true;
    if (left_out().empty())
        leave_out(Site::here().place(),
                  "the result of this product was not worked out: it would take too long");
    return false;
}

}  // namespace

void multiply(const ProductSpec& spec, const ProductAddresses& addresses, bool tf32) {
    static LastProduct& last = *new LastProduct;
    Region& output = *region_near(addresses.c);
    const ProductKey key = key_of(spec, addresses, tf32);
    const bool known = key == last.key;
    if (known && spec == last.spec && spec.beta == 0 && addresses.c == last.c &&
        fingerprint(output) == last.result)
        return;

    const auto [m, n, k] = spec.shape;
    const double work = 1.0 * m * n * k;
    const bool worked_out = !known && (work < long_product || can_afford(work * spec.batches));
    const std::int64_t bands = work < long_product ? 1 : core_count();
    with_sum_type(spec.sum, [&]<typename Sum>(Sum) {
        const std::size_t bytes = Sums<Sum>::bytes_for(spec.shape);
        if (!known) last.sums = LazyZeros(bytes * spec.batches);
        last.sums.prefer_huge_pages();
        for (std::int64_t batch = 0; batch < spec.batches; ++batch) {
            const Sums<Sum> sums(spec.shape, last.sums.as<char>() + batch * bytes);
            const std::int64_t band = rounded_up((spec.shape.m + bands - 1) / bands, tile_rows);
            in_parallel(worked_out ? (spec.shape.m + band - 1) / band : 0, [&](std::int64_t nth) {
                add_up(spec, addresses, tf32, batch, nth * band,
                       std::min(band, spec.shape.m - nth * band), sums);
            });
            store(spec, addresses.c, batch, sums);
        }
    });
    ++output.version;
    last = {key, std::move(last.sums), spec, addresses.c, fingerprint(output)};
}

}  // namespace clinic::sim
