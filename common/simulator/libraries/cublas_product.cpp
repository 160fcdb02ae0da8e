#include "simulator/libraries/cublas_product.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "simulator/libraries/work.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// A, B or C: how the product indexes it, and which memory that comes to.
struct Term {
    Layout layout;
    Operand operand;
    std::int64_t first = 0;  // Its element (0, 0), counted from the pointer.
};

/// `rows` and `cols` are the sizes that the product sees, after any transposing.
Term matrix_term(const BlasProduct& product, const char* role, const BlasArray& array,
                 std::int64_t rows, std::int64_t cols) {
    Layout layout{product.type, 1, array.step, array.stride};
    if (array.transposed()) {
        std::swap(layout.row_step, layout.col_step);
        std::swap(rows, cols);
    }
    return {layout,
            {role, OperandKind::matrix, address_of(array.pointer), product.type, rows, cols,
             array.step, product.batch.in_tables ? 1 : product.batch.count, array.stride}};
}

/// A vector with a negative increment starts at its far end.
Term vector_term(const BlasProduct& product, const char* role, const BlasArray& array,
                 std::int64_t length) {
    return {{product.type, array.step, 1, array.stride},
            {role, OperandKind::vector, address_of(array.pointer), product.type, 1, length,
             std::abs(std::int64_t{array.step}), product.batch.count, array.stride},
            array.step < 0 ? (1 - length) * array.step : 0};
}

/// Reads alpha or beta. It becomes an operand if the device is to read it, or is where it lies.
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

/// Adds a term's memory to the work, and returns where its element (0, 0) is: once, or for each
/// entry of its table.
std::vector<std::uintptr_t> add_operands(LibraryWork& work, Term term, const BlasBatch& batch) {
    std::vector<std::uintptr_t> starts = {term.operand.address};
    if (batch.in_tables) {
        const Operand table = examined({term.operand.role, OperandKind::table, term.operand.address,
                                        ElementType::int64, 1, batch.count});
        work.operands.push_back(table);
        const auto* entries = at<const std::uintptr_t>(table.address);
        starts.assign(entries, entries + (table.is_reachable() ? batch.count : 0));
    }
    for (std::uintptr_t& start : starts) {
        term.operand.address = start;
        work.operands.push_back(examined(term.operand));
        start += term.first * element_size(term.layout.type);
    }
    return starts;
}

/// Stored by columns, C is its own transpose stored by rows. That is the order in which multiply()
/// writes fastest, and each cell's terms stay the same.
void multiply_by_columns(const ProductSpec& spec, const ProductAddresses& where) {
    if (spec.shape.n == 1) return multiply(spec, where);
    ProductSpec mirrored = spec;
    std::swap(mirrored.shape.m, mirrored.shape.n);
    std::swap(mirrored.a, mirrored.b);
    for (Layout* layout : {&mirrored.a, &mirrored.b, &mirrored.c})
        std::swap(layout->row_step, layout->col_step);
    multiply(mirrored, {where.b, where.a, where.c});
}

cublasStatus_t refuse_null(const char* name, const char* role) {
    return refuse_cublas(name, CUBLAS_STATUS_INVALID_VALUE, sformat("{} is a null pointer", role));
}

}  // namespace

cublasStatus_t queue_product(const BlasProduct& product, const cublasContext& handle) {
    const auto [m, n, k] = product.shape;
    if (product.batch.count < 0) {
        return refuse_cublas(product.name, CUBLAS_STATUS_EXECUTION_FAILED,
                             sformat("batchCount is {}", product.batch.count));
    }
    if (m == 0 || n == 0 || product.batch.count == 0) return CUBLAS_STATUS_SUCCESS;
    if (product.alpha == nullptr) return refuse_null(product.name, "alpha");
    if (product.beta == nullptr) return refuse_null(product.name, "beta");

    LibraryWork work{product.name};
    const double alpha = read_factor(work, "alpha", product.alpha, product.type, handle.pointers);
    const double beta = read_factor(work, "beta", product.beta, product.type, handle.pointers);
    const Term a = matrix_term(product, "A", product.a, m, k);
    const Term b = product.of_vectors ? vector_term(product, "x", product.b, k)
                                      : matrix_term(product, "B", product.b, k, n);
    Term c = product.of_vectors ? vector_term(product, "y", product.c, m)
                                : matrix_term(product, "C", product.c, m, n);
    c.operand.written = true;
    c.operand.read = beta != 0;

    // With nothing to add up, it only scales C, and never looks at A and B.
    const bool has_terms = k > 0 && alpha != 0;
    for (const Operand& operand : {a.operand, b.operand, c.operand}) {
        if (operand.address == 0 && (has_terms || operand.written))
            return refuse_null(product.name, operand.role);
    }
    std::vector<std::uintptr_t> lefts;
    std::vector<std::uintptr_t> rights;
    if (has_terms) {
        lefts = add_operands(work, a, product.batch);
        rights = add_operands(work, b, product.batch);
    }
    const std::vector<std::uintptr_t> outputs = add_operands(work, c, product.batch);
    if (!has_terms) lefts = rights = outputs;

    const ProductSpec spec{
        {m, n, has_terms ? k : 0}, a.layout, b.layout, c.layout, product.type, alpha, beta,
        c.operand.batches};
    std::vector<ProductAddresses> addresses;
    for (std::size_t i = 0; i < std::min({lefts.size(), rights.size(), outputs.size()}); ++i)
        addresses.push_back({lefts[i], rights[i], outputs[i]});
    work.product = {spec, addresses, product.a.transposed(), product.b.transposed(),
                    product.of_vectors};

    const auto compute = [&] {
        for (const ProductAddresses& where : addresses) multiply_by_columns(spec, where);
    };
    const cublasStatus_t failure = CUBLAS_STATUS_EXECUTION_FAILED;
    return submit_work(work, handle.stream, cublas_status_name(failure), compute)
               ? CUBLAS_STATUS_SUCCESS
               : failure;
}

}  // namespace clinic::sim
