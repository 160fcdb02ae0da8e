/// @file
/// What programs do around a product with cuBLAS: they transpose and subtract matrices, and take
/// the norm of the difference.
#include <cmath>

#include "simulator/include/clinic/api.h"
#include "simulator/libraries/cublas_arguments.hpp"
#include "simulator/libraries/cublas_operands.hpp"
#include "simulator/runtime/call.hpp"

namespace clinic::sim {
namespace {

template <typename Number>
Number& element_of(const BlasView& view, std::int64_t row, std::int64_t col = 0) {
    return at<Number>(
        view.operand.address)[view.first + row * view.layout.row_step + col * view.layout.col_step];
}

/// C = alpha × A + beta × B. An input whose factor is 0 is not read.
template <typename Number>
cublasStatus_t queue_sum(LibraryWork work, const cublasContext& handle, int rows, int cols,
                         Number alpha, const BlasView& a, Number beta, const BlasView& b,
                         BlasView c) {
    if (alpha != 0) work.operands.push_back(examined(a.operand));
    if (beta != 0) work.operands.push_back(examined(b.operand));
    c.operand.read = false;
    c.operand.written = true;
    work.operands.push_back(examined(c.operand));
    return submit_to_cublas(work, handle, [&] {
        for (int col = 0; col < cols; ++col) {
            for (int row = 0; row < rows; ++row) {
                element_of<Number>(c, row, col) =
                    (alpha == 0 ? 0 : alpha * element_of<Number>(a, row, col)) +
                    (beta == 0 ? 0 : beta * element_of<Number>(b, row, col));
            }
        }
        ++work.operands.back().region->version;
    });
}

template <typename Number>
cublasStatus_t geam(const char* name, cublasHandle_t handle, int m, int n, const Number* alpha,
                    const BlasArray& a, const Number* beta, const BlasArray& b,
                    const BlasArray& c) {
    if (!accepts_handle(name, handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (alpha == nullptr || beta == nullptr) return refuse_null(name, "alpha or beta");
    ArgumentCheck check(name, std::is_same_v<Number, float> ? "SGEAM " : "DGEAM ");
    check.count(3, "m", m);
    check.count(4, "n", n);
    check.step(7, "lda", a.step, a.transposed() ? "n" : "m", a.transposed() ? n : m);
    check.step(10, "ldb", b.step, b.transposed() ? "n" : "m", b.transposed() ? n : m);
    check.step(12, "ldc", c.step, "m", m);
    if (!check.passed()) return CUBLAS_STATUS_INVALID_VALUE;
    for (const BlasArray& input : {a, b}) {
        if (input.pointer.address == c.pointer.address &&
            (input.transposed() || input.step != c.step)) {
            return refuse_cublas(name, CUBLAS_STATUS_INVALID_VALUE,
                                 "it cannot transpose a matrix in place");
        }
    }
    if (m == 0 || n == 0) return CUBLAS_STATUS_SUCCESS;
    constexpr ElementType type = type_of_number<Number>;
    LibraryWork work{name};
    const Number of_a = read_factor(work, "alpha", alpha, type, handle->pointers);
    const Number of_b = read_factor(work, "beta", beta, type, handle->pointers);
    return queue_sum(work, *handle, m, n, of_a, matrix_view("A", type, a, m, n), of_b,
                     matrix_view("B", type, b, m, n), matrix_view("C", type, c, m, n));
}

/// y = alpha × x + beta × y. With no `alpha` it is 1.
template <typename Number>
cublasStatus_t update_vector(const char* name, cublasHandle_t handle, int n,
                             std::optional<const Number*> alpha, const BlasArray& x, int beta,
                             const BlasArray& y) {
    if (!accepts_handle(name, handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (n <= 0) return CUBLAS_STATUS_SUCCESS;
    if (alpha == nullptr) return refuse_null(name, "alpha");
    constexpr ElementType type = type_of_number<Number>;
    LibraryWork work{name};
    const Number of_x = alpha ? read_factor(work, "alpha", *alpha, type, handle->pointers) : 1;
    const BlasView output = vector_view("y", type, y, n);
    return queue_sum<Number>(work, *handle, n, 1, of_x, vector_view("x", type, x, n), beta, output,
                             output);
}

enum class Reduction { dot, norm, absolute_sum };

/// The host waits for a result that goes to its own memory.
template <typename Number>
cublasStatus_t reduce_vector(const char* name, Reduction reduction, cublasHandle_t handle, int n,
                             const BlasArray& x, const BlasArray& y, Number* result) {
    if (!accepts_handle(name, handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (result == nullptr) return refuse_null(name, "the result");
    if (reduction != Reduction::dot && x.step <= 0) n = 0;
    constexpr ElementType type = type_of_number<Number>;
    const BlasView left = vector_view("x", type, x, n);
    const BlasView right = vector_view("y", type, y, n);
    LibraryWork work{name};
    if (n > 0) work.operands = {examined(left.operand), examined(right.operand)};
    const bool for_host = handle->pointers == CUBLAS_POINTER_MODE_HOST;
    if (!for_host) {
        work.operands.push_back(examined({.role = "the result",
                                          .kind = OperandKind::factor,
                                          .address = address_of(result),
                                          .type = type,
                                          .read = false,
                                          .written = true}));
    }
    const cublasStatus_t status = submit_to_cublas(work, *handle, [&] {
        double sum = 0;
        for (int i = 0; i < n; ++i) {
            const double value = element_of<Number>(left, i);
            sum += reduction == Reduction::absolute_sum ? std::abs(value)
                                                        : value * element_of<Number>(right, i);
        }
        *result = static_cast<Number>(reduction == Reduction::norm ? std::sqrt(sum) : sum);
        if (!for_host) ++work.operands.back().region->version;
    });
    if (status != CUBLAS_STATUS_SUCCESS || !for_host) return status;
    const InLibrary library(name, cublas_status_name(CUBLAS_STATUS_EXECUTION_FAILED));
    return cudaStreamSynchronize(handle->stream) == cudaSuccess ? status
                                                                : CUBLAS_STATUS_EXECUTION_FAILED;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): Number is a type.
#define CLINIC_DEFINE_SUMS(letter, Number)                                                         \
    CLINIC_GEAM(cublas##letter##geam, Number) {                                                    \
        return geam(__func__, handle, m, n, alpha, {a, lda, 0, transa}, beta, {b, ldb, 0, transb}, \
                    {c, ldc});                                                                     \
    }                                                                                              \
    CLINIC_AXPY(cublas##letter##axpy, Number) {                                                    \
        return update_vector<Number>(__func__, handle, n, alpha, {x, incx}, 1, {y, incy});         \
    }                                                                                              \
    CLINIC_SCAL(cublas##letter##scal, Number) {                                                    \
        return update_vector<Number>(__func__, handle, incx > 0 ? n : 0, alpha, {x, incx}, 0,      \
                                     {x, incx});                                                   \
    }                                                                                              \
    CLINIC_COPY(cublas##letter##copy, Number) {                                                    \
        return update_vector<Number>(__func__, handle, n, std::nullopt, {x, incx}, 0, {y, incy});  \
    }                                                                                              \
    CLINIC_DOT(cublas##letter##dot, Number) {                                                      \
        return reduce_vector(__func__, Reduction::dot, handle, n, {x, incx}, {y, incy}, result);   \
    }                                                                                              \
    CLINIC_NORM(cublas##letter##nrm2, Number) {                                                    \
        return reduce_vector(__func__, Reduction::norm, handle, n, {x, incx}, {x, incx}, result);  \
    }                                                                                              \
    CLINIC_NORM(cublas##letter##asum, Number) {                                                    \
        return reduce_vector(__func__, Reduction::absolute_sum, handle, n, {x, incx}, {x, incx},   \
                             result);                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

#pragma GCC visibility push(default)
extern "C" {
CLINIC_DEFINE_SUMS(S, float)
CLINIC_DEFINE_SUMS(D, double)
}
#pragma GCC visibility pop

}  // namespace clinic::sim
