/// @file
/// The one table of element types. A new type is a new line in it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>
#include <type_traits>

#include "matrix/short_float.hpp"

/// Calls `X(enumerator, C++ type, name in C)` for each element type.
#define CLINIC_ELEMENT_TYPES(X)                \
    X(float32, float, "float")                 \
    X(float64, double, "double")               \
    X(int8, std::int8_t, "char")               \
    X(uint8, std::uint8_t, "unsigned char")    \
    X(int16, std::int16_t, "short")            \
    X(uint16, std::uint16_t, "unsigned short") \
    X(int32, std::int32_t, "int")              \
    X(uint32, std::uint32_t, "unsigned int")   \
    X(int64, std::int64_t, "long")             \
    X(float16, Half, "half")                   \
    X(bfloat16, Bfloat16, "bfloat16")

namespace clinic {

/// What a matrix, a buffer or a sum holds.
enum class ElementType {
#define CLINIC_ROW(name, T, text) name,
    CLINIC_ELEMENT_TYPES(CLINIC_ROW)
#undef CLINIC_ROW
};

/// The facts about one type.
struct ElementTraits {
    ElementType type;       ///< Which.
    std::string_view name;  ///< Its name in C.
    std::size_t bytes;      ///< Its size.
    double rounding_unit;   ///< The largest relative error of one rounding; 0 for integers.
    double largest_exact;   ///< It holds every whole number from 0 up to this one.
    double largest;         ///< Its largest finite number.
    double smallest;        ///< Its smallest number above 0.
    bool is_signed;         ///< It holds negative numbers too.

    /// The facts about a C++ type.
    template <typename T>
    static constexpr ElementTraits of(ElementType type, std::string_view name) {
        using Limits = std::numeric_limits<T>;
        const auto count = static_cast<double>(std::uint64_t{1} << Limits::digits);
        return {type,
                name,
                sizeof(T),
                Limits::epsilon() / 2.0,
                count - Limits::is_integer,
                static_cast<double>(Limits::max()),
                Limits::is_integer ? 1.0 : static_cast<double>(Limits::denorm_min()),
                Limits::is_signed};
    }
};

/// The facts about all, in the order of ElementType.
inline constexpr std::array element_types{
#define CLINIC_ROW(name, T, text) ElementTraits::of<T>(ElementType::name, text),
    CLINIC_ELEMENT_TYPES(CLINIC_ROW)
#undef CLINIC_ROW
};

/// The facts about a type.
constexpr const ElementTraits& traits_of(ElementType type) {
    return element_types[static_cast<std::size_t>(type)];
}

/// The type's name in C, such as "float".
constexpr std::string_view type_name(ElementType type) {
    return traits_of(type).name;
}

/// The bytes that one element takes.
constexpr std::size_t element_size(ElementType type) {
    return traits_of(type).bytes;
}

/// Whether it holds whole numbers only.
constexpr bool is_integer(ElementType type) {
    return traits_of(type).rounding_unit == 0;
}

/// What products of this type are usually summed in: a float if it is a floating-point type of
/// fewer digits, and else itself.
constexpr ElementType sum_type_for(ElementType type) {
    const bool coarse =
        traits_of(type).rounding_unit > traits_of(ElementType::float32).rounding_unit;
    return coarse ? ElementType::float32 : type;
}

/// The type that has this name in C, if any.
constexpr std::optional<ElementType> type_named(std::string_view name) {
    for (const ElementTraits& traits : element_types) {
        if (traits.name == name) return traits.type;
    }
    return std::nullopt;
}

/// Calls `function` with a zero of the C++ type that `type` stands for.
template <typename Function>
auto with_element_type(ElementType type, Function function) {
    switch (type) {
#define CLINIC_ROW(name, T, text) \
    case ElementType::name:       \
        return function(static_cast<T>(0));
        CLINIC_ELEMENT_TYPES(CLINIC_ROW)
#undef CLINIC_ROW
    }
    std::abort();
}

/// Reads an element.
inline double load_element(ElementType type, const void* address) {
    return with_element_type(type, [&](auto element) {
        std::memcpy(&element, address, sizeof element);
        return static_cast<double>(element);
    });
}

/// Writes an element. A float rounds the value; an integer drops its fraction and wraps round.
inline void store_element(ElementType type, void* address, double value) {
    with_element_type(type, [&]<typename T>(T element) {
        using Wide = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;
        element = static_cast<T>(static_cast<Wide>(value));
        std::memcpy(address, &element, sizeof element);
    });
}

}  // namespace clinic
