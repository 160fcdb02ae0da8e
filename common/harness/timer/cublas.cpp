#include "harness/timer/cublas.hpp"

#include <dlfcn.h>

#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic::bench {
namespace {

// The values of cublasOperation_t.
constexpr int as_stored = 0;
constexpr int transposed = 1;

// CUDA_R_16F, CUBLAS_COMPUTE_32F and CUBLAS_GEMM_DEFAULT.
constexpr int holds_halves = 2;
constexpr int sums_in_floats = 68;
constexpr int any_algorithm = -1;
/// CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION. Without it, cuBLAS may split k and keep the
/// partial sums in halves. It changes nothing for floats and doubles.
constexpr int full_partial_sums = 16;

/// cuBLAS takes alpha and beta by address.
template <typename T, int value>
constexpr T factor = value;

/// Looks where the system does, then in the toolkit that built this program.
void* load(const std::string& name) {
    void* library = dlopen(name.c_str(), RTLD_LAZY);
    return library != nullptr ? library
                              : dlopen((CLINIC_CUDA_LIBRARIES "/" + name).c_str(), RTLD_LAZY);
}

}  // namespace

template <typename... Arguments>
void Cublas::call(const char* name, Arguments... arguments) const {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library_, name));
    if (function == nullptr) throw CannotRun(sformat("this cuBLAS has no {}", name));
    const int status = function(arguments...);
    if (status != 0) throw CannotRun(sformat("{} failed with status {}", name, status));
}

Cublas::Cublas(int runtime_version) {
    const std::string name = sformat("libcublas.so.{}", runtime_version / 1000);
    library_ = load(name);
    try {
        if (library_ == nullptr) {
            throw CannotRun(
                sformat("cuBLAS was not found: install {}, or add its folder to "
                        "LD_LIBRARY_PATH",
                        name));
        }
        call("cublasCreate_v2", &handle_);
        call("cublasSetMathMode", handle_, full_partial_sums);
        call("cublasGetVersion_v2", handle_, &version_);
    } catch (const CannotRun& error) {
        problem_ = error.what();
    }
}

Cublas::~Cublas() {
    if (handle_ == nullptr) return;
    const auto destroy = reinterpret_cast<int (*)(void*)>(dlsym(library_, "cublasDestroy_v2"));
    if (destroy != nullptr) destroy(handle_);
}

bool Cublas::takes(ElementType type) const {
    return problem_.empty() && (type == ElementType::float16 || type == ElementType::float32 ||
                                type == ElementType::float64);
}

// cuBLAS is column-major, so it sees each of our matrices as its transpose: cᵀ = bᵀ × aᵀ.
void Cublas::multiply(ElementType type, const void* a, const void* b, void* c,
                      const Shape& shape) const {
    const auto m = static_cast<int>(shape.m);
    const auto n = static_cast<int>(shape.n);
    const auto k = static_cast<int>(shape.k);
    // The factors have the type of the sums.
    const bool doubles = type == ElementType::float64;
    const void* one = doubles ? static_cast<const void*>(&factor<double, 1>) : &factor<float, 1>;
    const void* zero = doubles ? static_cast<const void*>(&factor<double, 0>) : &factor<float, 0>;
    if (type == ElementType::float16) {
        call("cublasGemmEx", handle_, as_stored, as_stored, n, m, k, one, b, holds_halves, n, a,
             holds_halves, k, zero, c, holds_halves, n, sums_in_floats, any_algorithm);
    } else if (n == 1) {
        call(doubles ? "cublasDgemv_v2" : "cublasSgemv_v2", handle_, transposed, k, m, one, a, k, b,
             1, zero, c, 1);
    } else {
        call(doubles ? "cublasDgemm_v2" : "cublasSgemm_v2", handle_, as_stored, as_stored, n, m, k,
             one, b, n, a, k, zero, c, n);
    }
}

}  // namespace clinic::bench
