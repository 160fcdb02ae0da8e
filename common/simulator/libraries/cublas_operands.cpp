#include "simulator/libraries/cublas_operands.hpp"

#include <cstdlib>
#include <utility>

#include "support/format.hpp"

namespace clinic::sim {

BlasView matrix_view(const char* role, ElementType type, const BlasArray& array, std::int64_t rows,
                     std::int64_t cols, int batches) {
    Layout layout{type, 1, array.step, array.stride};
    if (array.transposed()) {
        std::swap(layout.row_step, layout.col_step);
        std::swap(rows, cols);
    }
    return {layout,
            {role, OperandKind::matrix, address_of(array.pointer), type, rows, cols, array.step,
             batches, array.stride}};
}

BlasView vector_view(const char* role, ElementType type, const BlasArray& array,
                     std::int64_t length, int batches) {
    return {{type, array.step, 1, array.stride},
            {role, OperandKind::vector, address_of(array.pointer), type, 1, length,
             std::abs(std::int64_t{array.step}), batches, array.stride},
            array.step < 0 ? (1 - length) * array.step : 0};
}

double read_factor(LibraryWork& work, const char* role, const void* pointer, ElementType type,
                   cublasPointerMode_t mode) {
    Operand factor = examined({role, OperandKind::factor, address_of(pointer), type});
    if (mode == CUBLAS_POINTER_MODE_HOST) {
        if (factor.region == nullptr || factor.region->space != Space::device)
            return load_element(type, pointer);
        if (factor.flaw == OperandFlaw::none) factor.flaw = OperandFlaw::not_host;
    }
    work.operands.push_back(factor);
    return factor.is_reachable() ? load_element(type, pointer) : 1;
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
