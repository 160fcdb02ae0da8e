/// @file
/// The sizes in bytes that a missing or a wrong `sizeof` gives. In each, `given` is what the
/// program says, `meant` is the size of the array, and `element` is 0 if that size is unknown.
#pragma once

#include <cstddef>

namespace clinic::checker {

/// Whether a size counts elements and not bytes. Unknown elements are taken for floats.
constexpr bool counts_elements(std::size_t given, std::size_t meant, std::size_t element) {
    return element != 1 && given * (element == 0 ? sizeof(float) : element) == meant;
}

/// Whether a size is too small as by any slip: no `sizeof`, that of a narrower type, or that of a
/// pointer. Half an array is often meant, so that counts only for doubles and halves.
constexpr bool is_sizeof_slip(std::size_t given, std::size_t meant, std::size_t element) {
    return given < meant && ((given * 2 == meant && (element == 8 || element == 2)) ||
                             given * 4 == meant || given * 8 == meant || given == sizeof(void*));
}

}  // namespace clinic::checker
