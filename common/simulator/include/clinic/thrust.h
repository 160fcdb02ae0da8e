/// @file
/// The simulator's stand-in for every header of Thrust: its two vectors, and what goes with them.
#pragma once

// The real headers bring these along, and programs rely on that.
#include <chrono>
#include <iostream>
#include <utility>

#include "thrust_algorithms.h"

/// @cond
namespace thrust {

template <typename Element>
class device_vector;

template <typename Element>
class host_vector : public std::vector<Element> {
public:
    using std::vector<Element>::vector;

    host_vector() = default;
    template <typename Other>
    host_vector(const std::vector<Other>& other)
        : std::vector<Element>(other.begin(), other.end()) {}
    template <typename Other>
    host_vector(const device_vector<Other>& other) : host_vector(other.begin(), other.end()) {}
    template <typename Other>
    host_vector(device_ptr<Other> first, device_ptr<Other> last)
        : std::vector<Element>(last - first) {
        thrust::copy(first, last, this->begin());
    }

    // Assigning as many elements as it has keeps its memory, and so any pointer to that.
    template <typename Other>
    host_vector& operator=(const device_vector<Other>& other) {
        this->resize(other.size());
        thrust::copy(other.begin(), other.end(), this->begin());
        return *this;
    }
};

// It has no spare room unless that is asked for, so that a kernel which overruns it is caught at
// once.
template <typename Element>
class device_vector {
public:
    using value_type = Element;
    using size_type = size_t;
    using pointer = device_ptr<Element>;
    using iterator = device_ptr<Element>;
    using const_iterator = device_ptr<const Element>;

    device_vector() = default;
    explicit device_vector(size_t count, const Element& value = {}) { assign(count, value); }
    template <typename Input, typename = std::enable_if_t<!std::is_arithmetic_v<Input>>>
    device_vector(Input first, Input last) {
        assign(first, last);
    }
    device_vector(std::initializer_list<Element> values) { assign(values.begin(), values.end()); }
    template <typename Other>
    device_vector(const std::vector<Other>& other) {
        assign(other.begin(), other.end());
    }
    template <typename Other>
    device_vector(const device_vector<Other>& other) {
        assign(other.begin(), other.end());
    }
    device_vector(const device_vector& other) { assign(other.begin(), other.end()); }
    device_vector(device_vector&& other) noexcept { swap(other); }
    ~device_vector() {
        if (data_ != nullptr) cudaFree(data_);
    }

    // Assigning as many elements as it has keeps its memory, and so any pointer to that.
    template <typename Other>
    device_vector& operator=(const std::vector<Other>& other) {
        return assign(other.begin(), other.end()), *this;
    }
    device_vector& operator=(const device_vector& other) {
        return assign(other.begin(), other.end()), *this;
    }
    device_vector& operator=(device_vector&& other) noexcept { return swap(other), *this; }

    void assign(size_t count, const Element& value) {
        set_size(count, 0);
        thrust::fill(begin(), end(), value);
    }
    template <typename Input, typename = std::enable_if_t<!std::is_arithmetic_v<Input>>>
    void assign(Input first, Input last) {
        set_size(std::distance(first, last), 0);
        thrust::copy(first, last, begin());
    }
    void resize(size_t count, const Element& value = {}) {
        const size_t kept = count < size_ ? count : size_;
        set_size(count, kept);
        thrust::fill(begin() + kept, end(), value);
    }
    void push_back(const Element& value) { resize(size_ + 1, value); }
    void reserve(size_t count) {
        if (count <= capacity_) return;
        device_vector larger;
        // The parentheses keep our own variable's name out of the findings.
        if ((cudaMalloc)(&larger.data_, count * sizeof(Element)) != cudaSuccess)
            throw std::bad_alloc();
        larger.capacity_ = count;
        larger.size_ = size_;
        thrust::copy(begin(), end(), larger.begin());
        swap(larger);
    }
    void shrink_to_fit() {
        if (size_ < capacity_) device_vector(*this).swap(*this);
    }
    void clear() { size_ = 0; }
    void swap(device_vector& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    size_t size() const { return size_; }
    size_t capacity() const { return capacity_; }
    bool empty() const { return size_ == 0; }
    iterator data() { return iterator(data_); }
    iterator begin() { return data(); }
    iterator end() { return data() + size_; }
    const_iterator data() const { return const_iterator(data_); }
    const_iterator begin() const { return data(); }
    const_iterator end() const { return data() + size_; }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }
    device_reference<Element> operator[](size_t index) { return data()[index]; }
    device_reference<const Element> operator[](size_t index) const { return data()[index]; }
    Element front() const { return data()[0]; }
    Element back() const { return data()[size_ - 1]; }

    template <typename Vector>
    bool operator==(const Vector& other) const {
        return size_ == other.size() && thrust::equal(begin(), end(), other.begin());
    }
    template <typename Vector>
    bool operator!=(const Vector& other) const {
        return !(*this == other);
    }

private:
    void set_size(size_t count, size_t kept) {
        size_ = kept;
        reserve(count);
        size_ = count;
    }

    Element* data_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
};

}  // namespace thrust
/// @endcond
