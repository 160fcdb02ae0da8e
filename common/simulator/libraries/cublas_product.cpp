#include "simulator/libraries/cublas_product.hpp"

#include <algorithm>
#include <utility>

#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// Adds an array's memory to the work, and returns where its element (0, 0) is: once, or for each
/// entry of its table.
std::vector<std::uintptr_t> add_operands(LibraryWork& work, BlasView view, const BlasBatch& batch) {
    std::vector<std::uintptr_t> starts = {view.operand.address};
    if (batch.in_tables) {
        const LibraryOperand table =
            examined({view.operand.role, OperandKind::table, view.operand.address,
                      ElementType::int64, 1, batch.count});
        work.operands.push_back(table);
        const auto* entries = at<const std::uintptr_t>(table.address);
        starts.assign(entries, entries + (table.is_reachable() ? batch.count : 0));
    }
    for (std::uintptr_t& start : starts) {
        view.operand.address = start;
        work.operands.push_back(examined(view.operand));
        start += view.first * element_size(view.layout.type);
    }
    return starts;
}

/// Stored by columns, C is its own transpose stored by rows. That is the order in which multiply()
/// writes fastest, and each cell's terms stay the same.
void multiply_by_columns(const ProductSpec& spec, const ProductAddresses& where, bool tf32) {
    if (spec.shape.n == 1) return multiply(spec, where, tf32);
    ProductSpec mirrored = spec;
    std::swap(mirrored.shape.m, mirrored.shape.n);
    std::swap(mirrored.a, mirrored.b);
    for (Layout* layout : {&mirrored.a, &mirrored.b, &mirrored.c})
        std::swap(layout->row_step, layout->col_step);
    multiply(mirrored, {where.b, where.a, where.c}, tf32);
}

}  // namespace

cublasStatus_t queue_product(const BlasProduct& product, const cublasContext& handle) {
    const auto [m, n, k] = product.shape;
    if (product.batch.count < 0) {
        return refuse_cublas(product.name, CUBLAS_STATUS_EXECUTION_FAILED,
                             sformat("batchCount is {}", product.batch.count));
    }
    if (m == 0 || n == 0 || product.batch.count == 0) return CUBLAS_STATUS_SUCCESS;
    if (product.alpha.address == nullptr) return refuse_null(product.name, "alpha");
    if (product.beta.address == nullptr) return refuse_null(product.name, "beta");

    LibraryWork work{product.name};
    const BlasTypes& types = product.types;
    const double alpha = read_factor(work, "alpha", product.alpha, types.sums, handle.pointers);
    const double beta = read_factor(work, "beta", product.beta, types.sums, handle.pointers);
    const int batches = product.batch.in_tables ? 1 : product.batch.count;
    const BlasView a = matrix_view("A", types.inputs, product.a, m, k, batches);
    const BlasView b = product.of_vectors
                           ? vector_view("x", types.inputs, product.b, k, batches)
                           : matrix_view("B", types.inputs, product.b, k, n, batches);
    BlasView c = product.of_vectors ? vector_view("y", types.output, product.c, m, batches)
                                    : matrix_view("C", types.output, product.c, m, n, batches);
    c.operand.written = true;
    c.operand.read = beta != 0;

    // With nothing to add up, it only scales C, and never looks at A and B.
    const bool has_terms = k > 0 && alpha != 0;
    for (const LibraryOperand& operand : {a.operand, b.operand, c.operand}) {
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
        {m, n, has_terms ? k : 0}, a.layout, b.layout, c.layout, types.sums, alpha, beta,
        c.operand.batches};
    std::vector<ProductAddresses> addresses;
    for (std::size_t i = 0; i < std::min({lefts.size(), rights.size(), outputs.size()}); ++i)
        addresses.push_back({lefts[i], rights[i], outputs[i]});
    work.product = {spec, addresses, product.a.transposed(), product.b.transposed(),
                    product.of_vectors};

    return submit_to_cublas(work, handle, [&] {
        for (const ProductAddresses& where : addresses)
            multiply_by_columns(spec, where, types.tf32);
    });
}

}  // namespace clinic::sim
