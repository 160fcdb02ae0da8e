/// @file
/// What the rewriter turns `kernel<<<...>>>(...)` and `extern __shared__` into.
#pragma once

#include <type_traits>

#include "launch_entry.h"

/// A kernel's name may stand for a template or for overloads, so it cannot be passed as a value.
/// The first lambda gives its address if it has just one; the second tells whether it takes some
/// arguments; the third calls it.
#define CLINIC_KERNEL(...) \
#__VA_ARGS__, CLINIC_ADDRESS(__VA_ARGS__), CLINIC_TAKES(__VA_ARGS__), CLINIC_CALL(__VA_ARGS__)
/// @cond
#define CLINIC_ADDRESS(...)                                                        \
    [=](auto clinic_tag) -> decltype(clinic_address_of(clinic_tag, __VA_ARGS__)) { \
        return __VA_ARGS__;                                                        \
    }
#define CLINIC_TAKES(...) \
    [=](auto&... clinic_arguments) -> decltype(void(__VA_ARGS__(clinic_arguments...))) {}
#define CLINIC_CALL(...) [=](auto&... clinic_arguments) { __VA_ARGS__(clinic_arguments...); }
/// @endcond

namespace clinic::sim {

/// Puts off the lookup of clinic_address_of() until it can fail softly.
struct KernelTag {};

/// Compiles only if its argument names exactly one function.
template <typename... Parameters>
auto clinic_address_of(KernelTag, void (*)(Parameters...)) -> void (*)(Parameters...);

/// An argument for a reference. A GPU gets only the address, which is usually the host's.
template <typename T>
struct Referred {
    T* address;  ///< What it refers to.

    /// Binds the parameter.
    operator T&() const { return *address; }
};

/// What a kernel gets for a parameter of this type.
template <typename Parameter, typename T>
decltype(auto) passed_as(T& argument) {
    if constexpr (std::is_reference_v<Parameter>) {
        return Referred<T>{__builtin_addressof(argument)};
    } else {
        return argument;
    }
}

/// An integer that may have been `NULL` or `0` in the launch, and so may stand for a pointer.
template <typename Integer>
struct MaybeNull {
    long value;  ///< As wide as a pointer.

    /// Binds a number.
    operator Integer() const { return Integer(value); }
    /// Binds a pointer.
    template <typename T>
    operator T*() const {
        return (T*)value;
    }
};

/// A MaybeNull in place of T, if that is one of the integers.
template <typename T, typename... Integers>
using OrNull = std::conditional_t<(std::is_same_v<T, Integers> || ...), MaybeNull<T>, T>;

/// Describes an argument for a reference.
template <typename T>
Argument describe(Referred<T>& argument) {
    return {&argument, sizeof argument, nullptr, true};
}

/// Describes one argument of a kernel.
template <typename T>
Argument describe(T& argument) {
    if constexpr (std::is_pointer_v<T>) {
        return {(void*)&argument, sizeof(T), element_name<std::remove_pointer_t<T>>};
    } else {
        return {(void*)&argument, sizeof(T), nullptr};
    }
}

/// Launches `call(arguments...)`.
template <typename Call, typename... Arguments>
cudaError_t bind_and_start(const Configuration& configuration, const void* function, Call call,
                           Arguments&&... arguments) {
    auto closure = [call, &arguments...] { call(arguments...); };
    const Argument described[] = {sim::describe(arguments)..., Argument{}};
    const auto run = [](void* address) { (*static_cast<decltype(closure)*>(address))(); };
    BoundKernel kernel{function, run, sim::describe(closure), described, sizeof...(Arguments)};
    if constexpr (std::is_pointer_v<Call> || std::is_empty_v<Call>)
        kernel.callable = callable<Call, Arguments&...>;
    return start(configuration, kernel);
}

/// A launch that awaits its arguments, which then choose among templates or overloads.
template <typename Takes, typename Call>
struct DeducedLaunch {
    Configuration configuration;  ///< The launch.
    Call call;                    ///< Calls the kernel.

    /// Launches. `NULL` has become a `long` here, and `0` an `int`.
    template <typename... Arguments>
    void operator()(Arguments... arguments) const {
        if constexpr (std::is_invocable_v<Takes, Arguments&...>) {
            bind_and_start(configuration, nullptr, call, arguments...);
        } else if constexpr (std::is_invocable_v<Takes, OrNull<Arguments, long>&...>) {
            bind_and_start(configuration, nullptr, call, OrNull<Arguments, long>{arguments}...);
        } else if constexpr (std::is_invocable_v<Takes, OrNull<Arguments, long, int>&...>) {
            bind_and_start(configuration, nullptr, call,
                           OrNull<Arguments, long, int>{arguments}...);
        } else {
            call(arguments...);  // The compiler says what does not fit.
        }
    }
};

/// A launch that awaits its arguments, and converts them as a plain call would.
template <typename Call, typename... Parameters>
struct ExactLaunch {
    Configuration configuration;      ///< The launch.
    Call call;                        ///< Calls the kernel by name.
    void (*function)(Parameters...);  ///< The kernel.

    /// Launches.
    void operator()(Parameters... arguments) const {
        bind_and_start(configuration, (const void*)function, function,
                       passed_as<Parameters>(arguments)...);
    }

    /// Launches with default arguments, which only a call by name supplies.
    template <typename... Arguments>
    std::enable_if_t<(sizeof...(Arguments) < sizeof...(Parameters))> operator()(
        Arguments... arguments) const {
        bind_and_start(configuration, (const void*)function, call, arguments...);
    }
};

/// Deduces an ExactLaunch's parameters.
template <typename Call, typename... Parameters>
ExactLaunch<Call, Parameters...> exact_launch(const Configuration& configuration, Call call,
                                              void (*function)(Parameters...)) {
    return {configuration, call, function};
}

/// Stands for `kernel<<<grid, block, shared_bytes, stream>>>`.
template <typename Address, typename Takes, typename Call>
auto clinic_launch(const char* kernel, Address address, Takes /*takes*/, Call call,
                   const char* arguments, dim3 grid, dim3 block, size_t shared_bytes = 0,
                   cudaStream_t stream = nullptr) {
    const Configuration configuration{kernel, arguments, grid, block, shared_bytes, stream};
    if constexpr (std::is_invocable_v<Address, KernelTag>) {
        return exact_launch(configuration, call, address(KernelTag{}));
    } else {
        return DeducedLaunch<Takes, Call>{configuration, call};
    }
}

/// Picks the number of threads from the arguments of `__launch_bounds__`.
constexpr size_t first_of(size_t threads, size_t /*blocks*/ = 0, size_t /*cluster*/ = 0) {
    return threads;
}

/// Puts the arguments of `__cluster_dims__` into one number. See declared_clusters().
constexpr size_t packed_sizes(size_t x = 0, size_t y = 1, size_t z = 1) {
    return x + (y + z * cluster_radix) * cluster_radix;
}

/// What an `extern __shared__` array is made of.
template <typename Reference>
using SharedElement = std::remove_all_extents_t<std::remove_reference_t<Reference>>;

/// Initialises the array reference that stands for an `extern __shared__` array.
struct DynamicShared {
    const char* name;  ///< The array's name.

    /// Binds to any array type.
    template <typename Array>
    operator Array&() const {
        return *(Array*)dynamic_shared(name);
    }
};

}  // namespace clinic::sim
