#include "simulator/libraries/cublas_operands.hpp"

#include <cstdlib>
#include <limits>
#include <utility>

#include "support/format.hpp"

namespace clinic::sim {

namespace {

/// The type that a pointer was declared with, if that cannot stand for `wanted`. Programs keep the
/// bits of any type in bytes, in shorts and in unsigned numbers, and pack short types into ints.
std::optional<ElementType> clashing_type(AnyPointer pointer, ElementType wanted, bool is_array) {
    const std::optional<ElementType> type =
        pointer.element == nullptr ? std::nullopt : type_named(pointer.element);
    const bool is_plain_int =
        type == ElementType::int32 && (!is_array || element_size(wanted) >= 4);
    return type && type != wanted && (!is_integer(*type) || is_plain_int) ? type : std::nullopt;
}

/// A 0 is 0 in any type that is as long. A tiny number is room that was filled through a cast.
bool is_misread(const void* factor, ElementType declared, ElementType wanted) {
    const double meant = load_element(declared, factor);
    if (meant == 0) return element_size(declared) < element_size(wanted);
    return std::abs(meant) >= std::numeric_limits<float>::min();
}

}  // namespace

BlasView matrix_view(const char* role, ElementType type, const BlasArray& array, std::int64_t rows,
                     std::int64_t cols, int batches) {
    Layout layout{type, 1, array.step, array.stride};
    if (array.transposed()) {
        std::swap(layout.row_step, layout.col_step);
        std::swap(rows, cols);
    }
    BlasView view{layout,
                  {role, OperandKind::matrix, address_of(array.pointer.address), type, rows, cols,
                   array.step, batches, array.stride}};
    view.operand.declared = clashing_type(array.pointer, type, true);
    return view;
}

BlasView vector_view(const char* role, ElementType type, const BlasArray& array,
                     std::int64_t length, int batches) {
    return {{type, array.step, 1, array.stride},
            {role, OperandKind::vector, address_of(array.pointer.address), type, 1, length,
             std::abs(std::int64_t{array.step}), batches, array.stride},
            array.step < 0 ? (1 - length) * array.step : 0};
}

double read_factor(LibraryWork& work, const char* role, AnyPointer pointer, ElementType type,
                   cublasPointerMode_t mode) {
    LibraryOperand factor =
        examined({role, OperandKind::factor, address_of(pointer.address), type});
    const bool on_device = factor.region != nullptr && factor.region->space == Space::device;
    const bool is_private = mode == CUBLAS_POINTER_MODE_HOST && !on_device;
    if (is_private) {
        factor.region = nullptr;
        factor.flaw = OperandFlaw::none;
    } else if (mode == CUBLAS_POINTER_MODE_HOST && factor.flaw == OperandFlaw::none) {
        factor.flaw = OperandFlaw::not_host;
    }
    factor.declared = clashing_type(pointer, type, false);
    if (factor.flaw == OperandFlaw::none && factor.declared &&
        is_misread(pointer.address, *factor.declared, type)) {
        factor.flaw = OperandFlaw::wrong_type;
    }
    if (!is_private || factor.flaw != OperandFlaw::none) work.operands.push_back(factor);
    return factor.is_reachable() ? load_element(type, pointer.address) : 1;
}

cublasStatus_t refuse_null(const char* name, const char* role) {
    return refuse_cublas(name, CUBLAS_STATUS_INVALID_VALUE, sformat("{} is a null pointer", role));
}

cublasStatus_t submit_to_cublas(const LibraryWork& work, const cublasContext& handle,
                                const std::function<void()>& compute) {
    const cublasStatus_t failure = CUBLAS_STATUS_EXECUTION_FAILED;
    return submit_work(work, handle.stream, cublas_status_name(failure), compute)
               ? CUBLAS_STATUS_SUCCESS
               : failure;
}

}  // namespace clinic::sim
