#include "report/sample_traces.hpp"

#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic::test {
namespace {

using view::parts;

std::int64_t covered(const SampleKernel& kernel, std::int64_t size) {
    return kernel.round_down ? size - size % kernel.tile : size;
}

std::optional<ThreadId> writer_of(const SampleKernel& kernel, const Cell& cell) {
    if (cell.row >= covered(kernel, kernel.shape.m)) return {};
    if (cell.col >= covered(kernel, kernel.shape.n)) return {};
    const auto x = static_cast<unsigned>(cell.col);
    const auto y = static_cast<unsigned>(cell.row);
    return ThreadId{{x / kernel.tile, y / kernel.tile, 0}, {x % kernel.tile, y % kernel.tile, 0}};
}

CellTrace follow(const SampleKernel& kernel, const Cell& cell) {
    CellTrace record{cell, {}, 0, {}};
    const auto writer = writer_of(kernel, cell);
    if (!writer) return record;
    record.writers = {*writer};
    const std::int64_t k = kernel.shape.k;
    for (std::int64_t i = 0; i < covered(kernel, k); ++i) {
        const std::int64_t at = cell.row * (kernel.a_stride > 0 ? kernel.a_stride : k) + i;
        const Cell from{at / k, at % k};
        Term term{{from, static_cast<double>(from.row + 1), 14, {}},
                  {Cell{i, cell.col}, static_cast<double>(cell.col + 2), 14, {}}};
        if (kernel.shared) {
            const Xyz self = writer->thread;
            const auto j = static_cast<unsigned>(i % kernel.tile);
            term.a.via = SharedHop{sformat("tile_a[{}][{}]", self.y, j), {j, self.y, 0}, 9};
            term.b.via = SharedHop{sformat("tile_b[{}][{}]", j, self.x), {self.x, j, 0}, 10};
            term.step = static_cast<int>(i / kernel.tile);
        }
        record.value += term.a.value * term.b.value;
        record.terms.push_back(term);
    }
    return record;
}

Patch patch_at(const SampleKernel& kernel, const Trace& trace, const Cell& corner) {
    Patch patch{0, 0, writer_of(kernel, corner)};
    for (auto row = corner.row; row < std::min(corner.row + trace.patch_rows, trace.c.rows);
         ++row) {
        for (auto col = corner.col; col < std::min(corner.col + trace.patch_cols, trace.c.cols);
             ++col) {
            if (!writer_of(kernel, {row, col})) ++patch.unwritten;
        }
    }
    return patch;
}

}  // namespace

Trace trace_of(const SampleKernel& kernel) {
    const auto [m, n, k] = kernel.shape;
    Trace trace;
    trace.kernel = "matmul";
    trace.file = "my.cu";
    trace.line = 31;
    trace.block = {kernel.tile, kernel.tile, 1};
    trace.grid = {static_cast<unsigned>(parts(covered(kernel, n), kernel.tile)),
                  static_cast<unsigned>(parts(covered(kernel, m), kernel.tile)), 1};
    trace.a = {"d_a", m, k, {}, 0};
    trace.b = {"d_b", k, n, {}, 0};
    trace.c = {"d_c", m, n, {}, 0};
    trace.patch_rows = parts(m, 64);
    trace.patch_cols = parts(n, 64);
    const std::int64_t every = m <= 64 && n <= 64 ? 1 : 16;
    for (std::int64_t row = 0; row < parts(m, trace.patch_rows); ++row) {
        for (std::int64_t col = 0; col < parts(n, trace.patch_cols); ++col) {
            const Cell corner{row * trace.patch_rows, col * trace.patch_cols};
            trace.patches.push_back(patch_at(kernel, trace, corner));
            if (row % every == 0 && col % every == 0) trace.cells.push_back(follow(kernel, corner));
        }
    }
    return trace;
}

Trace refused_trace() {
    Trace trace = trace_of({{33, 33, 33}, 33});
    trace.refused = true;
    trace.patches.clear();
    trace.cells.clear();
    return trace;
}

Trace contested_trace() {
    Trace trace = trace_of({{4, 2, 8}, 16});
    trace.patches[2].contested = 1;
    trace.cells[2].writers.insert(trace.cells[2].writers.begin(), ThreadId{{0, 0, 0}, {2, 0, 0}});
    for (std::int64_t i = 32; i < 128; ++i) trace.a.strays.push_back({i / 8, i % 8});
    trace.a.stray_count = 96;
    trace.c.strays = {{4, 0}};
    trace.c.stray_count = 1;
    return trace;
}

}  // namespace clinic::test
