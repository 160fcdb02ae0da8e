/// @file
/// What is simulated of libcu++'s `<cuda/cmath>`.
#pragma once

#include <type_traits>

/// libcu++.
namespace cuda {

/// The quotient, rounded up: how many blocks of `size` cover `count`.
template <typename Count, typename Size>
constexpr std::common_type_t<Count, Size> ceil_div(Count count, Size size) {
    return count / size + (count % size != 0 ? 1 : 0);
}

}  // namespace cuda
