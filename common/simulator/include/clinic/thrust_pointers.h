/// @file
/// Thrust's pointers to device memory, through which the host reads and writes by copying.
#pragma once

#include <iterator>
#include <ostream>
#include <stdexcept>
#include <type_traits>

/// @cond
namespace thrust {

struct system_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

namespace detail {

inline void require(cudaError_t status) {
    if (status != cudaSuccess) throw system_error(cudaGetErrorString(status));
}

// All of Thrust's work is complete when it returns.
inline void transfer(void* to, const void* from, size_t bytes) {
    require(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    require(cudaStreamSynchronize(nullptr));
}

}  // namespace detail

template <typename Element>
class device_ptr;

template <typename Element>
class device_reference {
public:
    using value_type = std::remove_const_t<Element>;

    explicit device_reference(Element* address) : address_(address) {}
    device_reference(const device_reference&) = default;

    operator value_type() const {
        value_type value{};
        detail::transfer(&value, address_, sizeof value);
        return value;
    }
    device_reference& operator=(const value_type& value) {
        detail::transfer(address_, &value, sizeof value);
        return *this;
    }
    device_reference& operator=(const device_reference& other) { return *this = value_type(other); }
    device_reference& operator+=(const value_type& other) {
        return *this = value_type(*this) + other;
    }
    device_reference& operator-=(const value_type& other) {
        return *this = value_type(*this) - other;
    }
    device_reference& operator*=(const value_type& other) {
        return *this = value_type(*this) * other;
    }
    device_reference& operator/=(const value_type& other) {
        return *this = value_type(*this) / other;
    }
    device_ptr<Element> operator&() const { return device_ptr<Element>(address_); }

private:
    Element* address_;
};

// It is a device_vector's iterator too.
template <typename Element>
class device_ptr {
public:
    using value_type = std::remove_const_t<Element>;
    using difference_type = ptrdiff_t;
    using reference = device_reference<Element>;
    using pointer = device_ptr;
    using iterator_category = std::random_access_iterator_tag;

    device_ptr() = default;
    device_ptr(decltype(nullptr)) {}
    explicit device_ptr(Element* address) : address_(address) {}
    operator device_ptr<const Element>() const { return device_ptr<const Element>(address_); }

    Element* get() const { return address_; }
    reference operator*() const { return reference(address_); }
    reference operator[](ptrdiff_t index) const { return reference(address_ + index); }

    device_ptr& operator+=(ptrdiff_t count) { return address_ += count, *this; }
    device_ptr& operator-=(ptrdiff_t count) { return *this += -count; }
    device_ptr& operator++() { return *this += 1; }
    device_ptr& operator--() { return *this -= 1; }
    device_ptr operator++(int) { return device_ptr(address_++); }
    device_ptr operator--(int) { return device_ptr(address_--); }
    device_ptr operator+(ptrdiff_t count) const { return device_ptr(address_ + count); }
    device_ptr operator-(ptrdiff_t count) const { return device_ptr(address_ - count); }
    ptrdiff_t operator-(const device_ptr& other) const { return address_ - other.address_; }
    friend bool operator==(device_ptr one, device_ptr other) { return one.get() == other.get(); }
    friend bool operator!=(device_ptr one, device_ptr other) { return one.get() != other.get(); }
    friend bool operator<(device_ptr one, device_ptr other) { return one.get() < other.get(); }
    friend bool operator>(device_ptr one, device_ptr other) { return one.get() > other.get(); }
    friend bool operator<=(device_ptr one, device_ptr other) { return one.get() <= other.get(); }
    friend bool operator>=(device_ptr one, device_ptr other) { return one.get() >= other.get(); }

private:
    Element* address_ = nullptr;
};

template <typename Element>
device_ptr<Element> device_pointer_cast(Element* address) {
    return device_ptr<Element>(address);
}
template <typename Element>
device_ptr<Element> device_pointer_cast(device_ptr<Element> pointer) {
    return pointer;
}
template <typename Element>
Element* raw_pointer_cast(device_ptr<Element> pointer) {
    return pointer.get();
}
template <typename Element>
Element* raw_pointer_cast(Element* address) {
    return address;
}

}  // namespace thrust
/// @endcond
