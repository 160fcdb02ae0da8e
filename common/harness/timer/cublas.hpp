/// @file
/// cuBLAS, loaded when it is needed, so that the lessons also run on a machine that lacks it.
#pragma once

#include <string>

#include "matrix/element_type.hpp"
#include "matrix/shape.hpp"

namespace clinic::bench {

/// A session with the library. Floats get no tensor cores; halves do, and are summed in floats.
class Cublas {
public:
    /// Loads the library that goes with this version of the CUDA runtime, if there is one.
    explicit Cublas(int runtime_version);
    ~Cublas();
    Cublas(const Cublas&) = delete;
    Cublas& operator=(const Cublas&) = delete;

    /// Why it cannot be used; empty if it can.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    /// Its version, or 0 if it cannot be used.
    [[nodiscard]] int version() const { return version_; }
    /// Whether multiply() can be called for this type.
    [[nodiscard]] bool takes(ElementType type) const;

    /// Queues c = a × b on row-major device arrays: GEMV if b is one column and the type has one,
    /// GEMM if not.
    void multiply(ElementType type, const void* a, const void* b, void* c,
                  const Shape& shape) const;

private:
    template <typename... Arguments>
    void call(const char* name, Arguments... arguments) const;

    void* library_ = nullptr;
    void* handle_ = nullptr;
    int version_ = 0;
    std::string problem_;
};

}  // namespace clinic::bench
