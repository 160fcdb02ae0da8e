/// @file
/// Lets the simulator call a function whose parameters only the compiler knows.
#pragma once

#include <type_traits>
#include <utility>

#include "api_types.h"
#include "entry.h"

/// Tells the simulator of a function, if the name stands for exactly one.
#define CLINIC_OFFER(...)                                                                       \
    ::clinic_sim::offer_if_single(                                                              \
        #__VA_ARGS__, [](auto clinic_tag) -> decltype(clinic_single(clinic_tag, __VA_ARGS__)) { \
            return __VA_ARGS__;                                                                 \
        })

#pragma GCC visibility push(default)
namespace clinic::sim {

/// The type of one parameter.
struct ParameterType {
    const char* element;  ///< The element_name of it, or of what it points to.
    bool is_pointer;      ///< It is one.
    bool is_const;        ///< What it points to is const.
    bool is_option;       ///< It is a flag, an enum or a stream.
};

/// The way to call any function of one type.
struct Callable {
    /// Takes the addresses of a pointer to the function, and of its arguments.
    void (*invoke)(const void* function, void* const* arguments);
    const ParameterType* parameters;  ///< In order.
    size_t count;                     ///< How many.
};

/// Makes a function known, so that a later run can be asked to call it.
void offer(const char* name, const void* function, const Callable& callable);

}  // namespace clinic::sim
#pragma GCC visibility pop

namespace clinic::sim {

/// Whether it is one number. The only such classes are the floats of 16 bits.
template <typename T>
constexpr bool is_number() {
    if constexpr (std::is_class_v<T>) return sizeof(T) == 2 && std::is_convertible_v<T, float>;
    return std::is_arithmetic_v<T>;
}

/// Describes a parameter's type.
template <typename T, typename Pointee = std::remove_pointer_t<T>>
inline constexpr ParameterType parameter_type = {
    std::is_pointer_v<T> || is_number<T>() ? element_name<Pointee> : "", std::is_pointer_v<T>,
    std::is_const_v<Pointee>,
    std::is_enum_v<T> || std::is_same_v<T, bool> || std::is_same_v<T, cudaStream_t>};

/// Holds the Callable for a pointer to a function, or for a lambda that captures nothing.
template <typename Function, typename Indices, typename... Parameters>
struct CallableOf;

/// @cond
template <typename Function, size_t... index, typename... Parameters>
struct CallableOf<Function, std::index_sequence<index...>, Parameters...> {
    // The arguments are the simulator's, so reading them is no access of the program's.
    __attribute__((no_sanitize("thread"))) static void invoke(
        const void* function, [[maybe_unused]] void* const* arguments) {
        (*(const Function*)function)(
            static_cast<Parameters>(*(std::remove_reference_t<Parameters>*)arguments[index])...);
    }
    static constexpr ParameterType types[] = {parameter_type<std::decay_t<Parameters>>..., {}};
    static constexpr Callable value = {invoke, types, sizeof...(Parameters)};
};
/// @endcond

/// The Callable for a function that is given these parameters.
template <typename Function, typename... Parameters>
constexpr const Callable* callable =
    &CallableOf<Function, std::index_sequence_for<Parameters...>, Parameters...>::value;

/// Puts off the lookup of clinic_single() until it can fail softly.
struct OfferTag {};

/// Compiles only if its argument names exactly one function.
template <typename Result, typename... Parameters>
auto clinic_single(OfferTag, Result (*)(Parameters...)) -> Result (*)(Parameters...);

/// Offers a function. The value is there to initialise a variable with.
template <typename Result, typename... Parameters>
bool offer_function(const char* name, Result (*function)(Parameters...)) {
    offer(name, (const void*)function, *callable<decltype(function), Parameters...>);
    return true;
}

/// What CLINIC_OFFER calls.
template <typename Address>
bool offer_if_single([[maybe_unused]] const char* name, [[maybe_unused]] Address address) {
    if constexpr (std::is_invocable_v<Address, OfferTag>) offer_function(name, address(OfferTag{}));
    return true;
}

}  // namespace clinic::sim
