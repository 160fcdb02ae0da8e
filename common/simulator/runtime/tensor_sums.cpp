// A tensor core does not add as IEEE 754 does. It takes a group of exact products and the old sum,
// shifts them all to the largest exponent among them, drops what then lies over 25 bits behind the
// point, and adds the rest exactly. That total is cut off to a float, or rounded to a half.
#include "simulator/runtime/tensor_sums.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#if defined(__x86_64__)
#define CLINIC_ALSO_FOR_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define CLINIC_ALSO_FOR_AVX2
#endif

namespace clinic::sim {
namespace {

constexpr double kept_behind_point = 0x1p25;
constexpr double least_scale = 0x1p-133;
constexpr double least_normal_float = 0x1p-126;
constexpr double least_normal_half = 0x1p-14;

/// The columns that are summed side by side, in vector registers.
constexpr int strip = 8;

double masked(double value, std::uint64_t mask) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & mask);
}

/// The power of two that a number's exponent stands for. A zero has no say in the shift.
double scale_of(double value, double least_normal) {
    return value == 0 ? 0 : std::max(masked(value, 0x7FF0000000000000), least_normal);
}

double least_normal_of(ElementType type) {
    return type == ElementType::float16 ? least_normal_half : least_normal_float;
}

/// Where only one of C and D is a half, it is converted, and the tensor core sums in floats.
ElementType sum_type_of(const Mma& mma) {
    return mma.c == mma.d ? mma.c : ElementType::float32;
}

/// Rounds towards zero, to a float that has this many bits of fraction.
double cut_off(double value, int fraction_bits) {
    if (std::abs(value) >= least_normal_float)
        return masked(value, ~std::uint64_t{0} << (52 - fraction_bits));
    if (value == 0 || std::isnan(value)) return value;
    const double step = std::ldexp(least_normal_float, -fraction_bits);
    return std::trunc(value / step) * step;
}

/// A or B, taken apart.
struct MmaFactors {
    DenseTile values;  // With 0 for what is not finite.
    DenseTile scales;
    bool finite = true;

    void read(const DenseTile& tile, int count, ElementType type) {
        const double least_normal = least_normal_of(type);
        finite = true;
        for (int i = 0; i < count; ++i) {
            finite &= std::isfinite(tile[i]);
            values[i] = std::isfinite(tile[i]) ? tile[i] : 0;
            if (type == ElementType::float32) values[i] = cut_off(values[i], 10);
            scales[i] = scale_of(values[i], least_normal);
        }
    }
};

/// Adds the terms from `first` up to `end` to a strip of finite sums.
CLINIC_ALSO_FOR_AVX2 void add_group(const Mma& mma, const MmaFactors& a, const MmaFactors& b,
                                    Position corner, int first, int end,
                                    std::array<double, strip>& sums) {
    const double least_normal = least_normal_of(sum_type_of(mma));
    std::array<double, strip> factor{};  // First the largest scale; then what makes terms whole.
    for (int j = 0; j < strip; ++j)
        factor[j] = std::max(scale_of(sums[j], least_normal), least_scale);
    for (int p = first; p < end; ++p) {
        const double left = a.scales[corner.row * mma.k + p];
        const double* right = &b.scales[p * mma.n + corner.column];
        for (int j = 0; j < strip; ++j) {
            const double scale = left * right[j];
            factor[j] = factor[j] > scale ? factor[j] : scale;
        }
    }
    std::array<double, strip> total{};
    for (int j = 0; j < strip; ++j) {
        factor[j] = kept_behind_point / factor[j];
        total[j] = static_cast<std::int32_t>(sums[j] * factor[j]);
    }
    for (int p = first; p < end; ++p) {
        const double left = a.values[corner.row * mma.k + p];
        const double* right = &b.values[p * mma.n + corner.column];
        for (int j = 0; j < strip; ++j)
            total[j] += static_cast<std::int32_t>(left * right[j] * factor[j]);
    }
    for (int j = 0; j < strip; ++j) sums[j] = total[j] / factor[j];
}

/// Adds the terms one by one, as doubles.
CLINIC_ALSO_FOR_AVX2 void add_plainly(const Mma& mma, const DenseTile& a, const DenseTile& b,
                                      DenseTile& sums) {
    for (int row = 0; row < mma.m; ++row) {
        for (int column = 0; column < mma.n; column += strip) {
            std::array<double, strip> total{};
            for (int p = 0; p < mma.k; ++p) {
                const double left = a[row * mma.k + p];
                const double* right = &b[p * mma.n + column];
#pragma GCC unroll 8
                for (int j = 0; j < strip; ++j) total[j] += left * right[j];
            }
            for (int j = 0; j < strip; ++j) sums[row * mma.n + column + j] += total[j];
        }
    }
}

/// Whether the first `count` elements are whole numbers, none further from 0 than `limit`.
CLINIC_ALSO_FOR_AVX2 bool are_whole(const DenseTile& tile, int count, double limit) {
    std::array<double, strip> lost{};
    for (int i = 0; i < count; i += strip) {
#pragma GCC unroll 8
        for (int j = 0; j < strip; ++j) {
            const double size = std::abs(tile[i + j]);
            // Beside 2^52 a double has no room for a fraction.
            lost[j] += std::abs((size < limit ? size : limit) + 0x1p52 - 0x1p52 - size);
        }
    }
    return std::ranges::all_of(lost, [](double each) { return each == 0; });
}

void add_short_floats(const Mma& mma, const DenseTile& a, const DenseTile& b, DenseTile& sums) {
    static MmaFactors left;
    static MmaFactors right;
    static DenseTile plain;
    left.read(a, mma.m * mma.k, mma.a);
    right.read(b, mma.k * mma.n, mma.b);
    // Where an infinity or a NaN takes part, or arises, plain sums have the outcome.
    std::copy_n(sums.begin(), mma.m * mma.n, plain.begin());
    if (!left.finite || !right.finite) add_plainly(mma, a, b, plain);

    const bool to_half = sum_type_of(mma) == ElementType::float16;
    // WMMA's one shape for TF32 is compiled to instructions of four terms.
    const int group = mma.a == ElementType::float32 && mma.n == 16 ? 4 : mma.k;
    for (int cell = 0; cell < mma.m * mma.n; cell += strip) {
        for (int first = 0; first < mma.k; first += group) {
            std::array<double, strip> part{};
            for (int j = 0; j < strip; ++j)
                part[j] = std::isfinite(plain[cell + j]) ? sums[cell + j] : 0;
            add_group(mma, left, right, {cell / mma.n, cell % mma.n}, first, first + group, part);
            for (int j = 0; j < strip; ++j) {
                const double sum = to_half ? part[j] : cut_off(part[j], 23);
                double& outcome = plain[cell + j];
                if (std::isfinite(outcome) && std::abs(sum) > std::numeric_limits<float>::max())
                    outcome = std::copysign(HUGE_VAL, sum);
                sums[cell + j] = std::isfinite(outcome) ? sum : outcome;
            }
        }
    }
}

void add_doubles(const Mma& mma, const DenseTile& a, const DenseTile& b, DenseTile& sums) {
    for (int cell = 0; cell < mma.m * mma.n; ++cell) {
        for (int p = 0; p < mma.k; ++p) {
            sums[cell] =
                std::fma(a[cell / mma.n * mma.k + p], b[p * mma.n + cell % mma.n], sums[cell]);
        }
    }
}

double fit_to_int(double sum, bool saturate) {
    using Limits = std::numeric_limits<std::int32_t>;
    if (saturate) return std::clamp<double>(sum, Limits::min(), Limits::max());
    return static_cast<std::int32_t>(static_cast<std::int64_t>(sum));
}

}  // namespace

void add_products(const Mma& mma, const DenseTile& a, const DenseTile& b, DenseTile& sums) {
    const int cells = mma.m * mma.n;
    if (mma.a == ElementType::float64) {
        add_doubles(mma, a, b, sums);
    } else if (is_integer(mma.a)) {
        add_plainly(mma, a, b, sums);
        for (int cell = 0; cell < cells; ++cell) sums[cell] = fit_to_int(sums[cell], mma.saturate);
    } else if (are_whole(a, mma.m * mma.k, 0x1p9) && are_whole(b, mma.k * mma.n, 0x1p9) &&
               are_whole(sums, cells, 0x1p23)) {
        // No sum passes 2^24, so no bit is dropped. Replays have such numbers.
        add_plainly(mma, a, b, sums);
    } else {
        add_short_floats(mma, a, b, sums);
    }
}

}  // namespace clinic::sim
