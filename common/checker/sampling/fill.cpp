#include "checker/sampling/fill.hpp"

#include <algorithm>

#include "checker/rules/uninitialized.hpp"
#include "checker/rules/watchers.hpp"
#include "checker/shadow/partial_words.hpp"
#include "checker/shadow/shadow_memory.hpp"
#include "checker/shadow/writers.hpp"

namespace clinic::checker {
namespace {

/// Calls `visit(cell, address)` for each element of a matrix that nothing wrote.
template <typename Visit>
void for_unwritten(std::uintptr_t start, const Layout& layout, std::int64_t rows, std::int64_t cols,
                   Visit visit) {
    const bool by_rows = layout.col_step <= layout.row_step;
    for (std::int64_t line = 0; line < (by_rows ? rows : cols); ++line) {
        for (std::int64_t i = 0; i < (by_rows ? cols : rows); ++i) {
            const Cell at = by_rows ? Cell{line, i} : Cell{i, line};
            const std::uintptr_t address =
                start +
                (at.row * layout.row_step + at.col * layout.col_step) * element_size(layout.type);
            if (is_unwritten(layout.type, address)) visit(at, address);
        }
    }
}

}  // namespace

FillPlan fill_for(sim::Launch& launch, const Recipe& recipe) {
    const ProductSpec& spec = recipe.spec;
    const Numbers output{sim::region_near(recipe.addresses.c), spec.c.type};
    FillPlan filling{recipe, output, written_elements(output)};

    bool checked = false;
    for (std::int64_t batch = 0; batch < spec.batches; ++batch) {
        const auto start = [&](std::uintptr_t address, const Layout& layout) {
            return address + batch * layout.batch_step * element_size(layout.type);
        };
        const auto settle = [&](const Layout& layout, Cell cell, std::uintptr_t address) {
            const std::int64_t element = output.index_of(start(recipe.addresses.c, spec.c)) +
                                         cell.row * spec.c.row_step + cell.col * spec.c.col_step;
            for (const std::uint64_t block :
                 checked ? std::vector<std::uint64_t>{} : blocks_writing(output, {element})) {
                if (!std::ranges::binary_search(launch.sample, block))
                    sim::run_observed_block(launch, block);
                checked = true;
            }
            const std::size_t mark = mark_bytes(layout.type);
            zero_unwritten(address / mark * mark, std::max(mark, element_size(layout.type)),
                           layout.type);
        };
        const auto [m, n, k] = spec.shape;
        for_unwritten(start(recipe.addresses.a, spec.a), spec.a, m, k, [&](Cell at, auto address) {
            settle(spec.a, {at.row, 0}, address);
        });
        for_unwritten(start(recipe.addresses.b, spec.b), spec.b, k, n, [&](Cell at, auto address) {
            settle(spec.b, {0, at.col}, address);
        });
        if (spec.beta != 0)
            for_unwritten(start(recipe.addresses.c, spec.c), spec.c, m, n,
                          [&](Cell at, auto address) {
                              if (!writers_of(output, output.index_of(address)).empty())
                                  settle(spec.c, at, address);
                          });
    }
    if (checked) judge_late_blocks(launch);
    return filling;
}

void fill_in(const FillPlan& filling) {
    partial_words.clear();
    follow_recipe(filling.recipe, filling.cells);
    // The checked blocks have recorded their own cells; this is for a host that looks at another.
    if (filling.cells.runs().size() > 1) return;
    const Numbers& output = filling.output;
    shadow_copy(*output.region, output.address_of(filling.cells.front()),
                filling.cells.size() * element_size(output.type), true);
}

}  // namespace clinic::checker
