/// @file
/// WMMA: a warp multiplies small matrices, each spread over its lanes as a fragment. The lanes hold
/// the same elements as on an H100.
#pragma once

#include <type_traits>

#include "clinic/fragment_entry.h"
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_runtime.h"

/// @cond
namespace nvcuda::wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}
}  // namespace nvcuda::wmma

namespace clinic::sim {

template <typename T, typename... Others>
inline constexpr bool is_one_of = (std::is_same_v<T, Others> || ...);

template <typename T>
constexpr FragmentType fragment_type() {
    if (is_one_of<T, __half>) return FragmentType::float16;
    if (is_one_of<T, __nv_bfloat16>) return FragmentType::bfloat16;
    if (is_one_of<T, double>) return FragmentType::float64;
    if (is_one_of<T, signed char>) return FragmentType::int8;
    if (is_one_of<T, unsigned char>) return FragmentType::uint8;
    return is_one_of<T, int> ? FragmentType::int32 : FragmentType::float32;
}

template <typename T>
constexpr bool has_fragment_shape(bool is_sums, int m, int n, int k) {
    const bool of_tf32 = m == 16 && n == 16 && k == 8;
    if (is_one_of<T, double>) return m == 8 && n == 8 && k == 4;
    if (is_one_of<T, nvcuda::wmma::precision::tf32>) return of_tf32;
    if (is_sums && is_one_of<T, float> && of_tf32) return true;
    return k == 16 && m * n == 256 && (m == 8 || m == 16 || m == 32);
}

template <typename Factor, typename Sum>
inline constexpr bool can_be_summed_in =
    is_one_of<Factor, __half>                       ? is_one_of<Sum, __half, float>
    : is_one_of<Factor, signed char, unsigned char> ? is_one_of<Sum, int>
    : is_one_of<Factor, double>                     ? is_one_of<Sum, double>
                                                    : is_one_of<Sum, float>;

}  // namespace clinic::sim

namespace nvcuda::wmma {

// To the nearest TF32, and from halfway away from zero.
inline float __float_to_tf32(float value) {
    const unsigned half_step = __builtin_isnan(value) ? 0 : 0x1000;
    return clinic::sim::from_bits<float>((clinic::sim::to_bits(value) + half_step) & 0xFFFFE000);
}

template <typename Use, int m, int n, int k, typename T, typename Layout = void>
class alignas(8) fragment {
    static constexpr bool is_a = std::is_same_v<Use, matrix_a>;
    static constexpr bool is_sums = std::is_same_v<Use, accumulator>;

    static_assert(is_sums || clinic::sim::is_one_of<T, __half, __nv_bfloat16, precision::tf32,
                                                    double, signed char, unsigned char>,
                  "a matrix_a or matrix_b fragment holds half, __nv_bfloat16, precision::tf32, "
                  "double, signed char or unsigned char");
    static_assert(!is_sums || clinic::sim::is_one_of<T, __half, float, double, int>,
                  "an accumulator holds float, half, double or int");
    static_assert(clinic::sim::has_fragment_shape<T>(is_sums, m, n, k),
                  "a fragment's shape is 16,16,16 or 32,8,16 or 8,32,16; for tf32 it is 16,16,8 "
                  "and for double 8,8,4");
    static_assert(is_sums || clinic::sim::is_one_of<Layout, row_major, col_major>,
                  "a matrix_a or matrix_b fragment needs row_major or col_major");
    static_assert(!is_sums || std::is_void_v<Layout>,
                  "an accumulator has no layout: give mem_row_major or mem_col_major to its load "
                  "or store");

public:
    using element_type = T;
    using storage_element_type = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;
    enum {
        num_elements = is_sums                     ? m * n / 32
                       : std::is_same_v<T, __half> ? 16
                                                   : (is_a ? m : n) * k / 32,
        num_storage_elements = num_elements
    };

    static constexpr clinic::sim::FragmentKind clinic_kind{is_sums ? clinic::sim::Role::sums
                                                           : is_a  ? clinic::sim::Role::a
                                                                   : clinic::sim::Role::b,
                                                           m,
                                                           n,
                                                           k,
                                                           clinic::sim::fragment_type<T>(),
                                                           num_elements};

    template <typename Element>
    static CLINIC_INLINE Element* clinic_typed(Element* pointer) {
        static_assert(std::is_same_v<const Element, const storage_element_type>,
                      "the array and the fragment must hold the same type: a load or a store of a "
                      "fragment converts nothing");
        return pointer;
    }

    storage_element_type x[num_elements];
};

template <typename Fragment>
CLINIC_INLINE void fill_fragment(Fragment& part,
                                 const typename Fragment::storage_element_type& value) {
    for (int i = 0; i < Fragment::num_elements; ++i) part.x[i] = value;
}

template <typename Use, int m, int n, int k, typename T, typename Layout, typename Element>
CLINIC_INLINE void load_matrix_sync(fragment<Use, m, n, k, T, Layout>& part, const Element* from,
                                    unsigned leading_dimension) {
    static_assert(!std::is_same_v<Use, accumulator>,
                  "the load of an accumulator needs a fourth argument: mem_row_major or "
                  "mem_col_major");
    clinic::sim::load_fragment(part.clinic_kind, part.x, part.clinic_typed(from), leading_dimension,
                               std::is_same_v<Layout, col_major>);
}

template <int m, int n, int k, typename T, typename Element>
CLINIC_INLINE void load_matrix_sync(fragment<accumulator, m, n, k, T>& part, const Element* from,
                                    unsigned leading_dimension, layout_t layout) {
    clinic::sim::load_fragment(part.clinic_kind, part.x, part.clinic_typed(from), leading_dimension,
                               layout != mem_row_major);
}

template <int m, int n, int k, typename T, typename Element>
CLINIC_INLINE void store_matrix_sync(Element* to, const fragment<accumulator, m, n, k, T>& part,
                                     unsigned leading_dimension, layout_t layout) {
    clinic::sim::store_fragment(part.clinic_kind, part.x, part.clinic_typed(to), leading_dimension,
                                layout != mem_row_major);
}

template <int m, int n, int k, typename T, typename LayoutA, typename LayoutB, typename C,
          typename D>
CLINIC_INLINE void mma_sync(fragment<accumulator, m, n, k, D>& d,
                            const fragment<matrix_a, m, n, k, T, LayoutA>& a,
                            const fragment<matrix_b, m, n, k, T, LayoutB>& b,
                            const fragment<accumulator, m, n, k, C>& c, bool saturate = false) {
    static_assert(clinic::sim::can_be_summed_in<T, C> && clinic::sim::can_be_summed_in<T, D>,
                  "half is summed in float or half, bytes in int, double in double, and the other "
                  "types in float");
    clinic::sim::multiply_add(a.clinic_kind, c.clinic_kind.type, d.clinic_kind.type, saturate, d.x,
                              a.x, b.x, c.x);
}

}  // namespace nvcuda::wmma
/// @endcond
