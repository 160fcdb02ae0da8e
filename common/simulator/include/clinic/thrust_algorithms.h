/// @file
/// The algorithms of Thrust that matrix programs use around their kernels. One that is given the
/// device's memory copies it to the host, does the work there, and copies the result back.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "thrust_pointers.h"

/// @cond
namespace thrust {

using std::distance, std::divides, std::minus, std::multiplies, std::negate, std::plus;

template <typename Value = void>
struct maximum {
    template <typename Number>
    Number operator()(const Number& one, const Number& other) const {
        return one < other ? other : one;
    }
};
template <typename Value = void>
struct minimum {
    template <typename Number>
    Number operator()(const Number& one, const Number& other) const {
        return other < one ? other : one;
    }
};

namespace detail {

template <typename Iterator>
inline constexpr bool on_device = false;
template <typename Element>
inline constexpr bool on_device<device_ptr<Element>> = true;

template <typename Iterator>
using Values = std::vector<typename std::iterator_traits<Iterator>::value_type>;

template <typename Element, typename Iterator>
inline constexpr bool is_array_of =
    std::is_same_v<Iterator, Element*> || std::is_same_v<Iterator, const Element*> ||
    std::is_convertible_v<Iterator, typename std::vector<Element>::const_iterator>;

// A range's values, on the host.
template <typename Iterator>
Values<Iterator> fetch(Iterator first, Iterator last) {
    if constexpr (on_device<Iterator>) {
        Values<Iterator> values(last - first);
        transfer(values.data(), first.get(), values.size() * sizeof values[0]);
        return values;
    } else {
        return Values<Iterator>(first, last);
    }
}

// A function that is meant for the device runs on the host here. One that is large enough to hold
// a pointer might reach for the device's memory, and would be blamed for it.
template <typename Iterator, typename Function>
void allow(const Function&) {
    if (on_device<Iterator> && sizeof(Function) >= sizeof(void*)) {
        clinic_sim::not_covered_call(
            "Thrust's algorithms on the device with a function that may hold a pointer");
    }
}

}  // namespace detail

template <typename Input, typename Output>
Output copy(Input first, Input last, Output to) {
    if constexpr (detail::on_device<Output>) {
        using Element = typename Output::value_type;
        const ptrdiff_t count = std::distance(first, last);
        // Bytes that are only moved may be unset, so where the types agree they are not read.
        if constexpr (std::is_convertible_v<Input, device_ptr<const Element>>) {
            detail::transfer(to.get(), first.get(), count * sizeof(Element));
        } else if constexpr (detail::is_array_of<Element, Input>) {
            if (count > 0) detail::transfer(to.get(), &*first, count * sizeof(Element));
        } else {
            const auto values = detail::fetch(first, last);
            const std::vector<Element> converted(values.begin(), values.end());
            detail::transfer(to.get(), converted.data(), count * sizeof(Element));
        }
        return to + count;
    } else if constexpr (detail::on_device<Input>) {
        const auto values = detail::fetch(first, last);
        return std::copy(values.begin(), values.end(), to);
    } else {
        return std::copy(first, last, to);
    }
}

template <typename Input, typename Output>
Output copy_n(Input first, ptrdiff_t count, Output to) {
    return thrust::copy(first, first + count, to);
}

template <typename Output, typename Function>
void generate(Output first, Output last, Function function) {
    detail::allow<Output>(function);
    if constexpr (detail::on_device<Output>) {
        detail::Values<Output> values(last - first);
        std::generate(values.begin(), values.end(), function);
        thrust::copy(values.begin(), values.end(), first);
    } else {
        std::generate(first, last, function);
    }
}

template <typename Output, typename Value>
void fill(Output first, Output last, const Value& value) {
    const detail::Values<Output> values(last - first, value);
    thrust::copy(values.begin(), values.end(), first);
}

template <typename Output, typename Value>
Output fill_n(Output first, ptrdiff_t count, const Value& value) {
    thrust::fill(first, first + count, value);
    return first + count;
}

template <typename Output, typename Value = int>
void sequence(Output first, Output last, Value start = 0, Value step = 1) {
    detail::Values<Output> values(last - first);
    for (size_t index = 0; index < values.size(); ++index)
        values[index] = start + step * (Value)index;
    thrust::copy(values.begin(), values.end(), first);
}

template <typename Input, typename Output, typename Function>
Output transform(Input first, Input last, Output to, Function function) {
    detail::allow<Output>(function);
    auto values = detail::fetch(first, last);
    detail::Values<Output> results(values.size());
    std::transform(values.begin(), values.end(), results.begin(), function);
    return thrust::copy(results.begin(), results.end(), to);
}

template <typename Input, typename Second, typename Output, typename Function>
Output transform(Input first, Input last, Second second, Output to, Function function) {
    detail::allow<Output>(function);
    auto values = detail::fetch(first, last);
    auto others = detail::fetch(second, second + values.size());
    detail::Values<Output> results(values.size());
    std::transform(values.begin(), values.end(), others.begin(), results.begin(), function);
    return thrust::copy(results.begin(), results.end(), to);
}

template <typename Input, typename Value = typename detail::Values<Input>::value_type,
          typename Function = plus<>>
Value reduce(Input first, Input last, Value start = {}, Function function = {}) {
    detail::allow<Input>(function);
    for (const Value value : detail::fetch(first, last)) start = function(start, value);
    return start;
}

template <typename Input, typename Second, typename Value>
Value inner_product(Input first, Input last, Second second, Value start) {
    const auto values = detail::fetch(first, last);
    const auto others = detail::fetch(second, second + values.size());
    return std::inner_product(values.begin(), values.end(), others.begin(), start);
}

template <typename Input, typename Second>
bool equal(Input first, Input last, Second second) {
    const auto values = detail::fetch(first, last);
    const auto others = detail::fetch(second, second + values.size());
    return std::equal(values.begin(), values.end(), others.begin());
}

template <typename Input>
Input max_element(Input first, Input last) {
    const auto values = detail::fetch(first, last);
    return first + (std::max_element(values.begin(), values.end()) - values.begin());
}

template <typename Input>
Input min_element(Input first, Input last) {
    const auto values = detail::fetch(first, last);
    return first + (std::min_element(values.begin(), values.end()) - values.begin());
}

}  // namespace thrust
/// @endcond
