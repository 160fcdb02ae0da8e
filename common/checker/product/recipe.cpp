#include "checker/product/recipe.hpp"

#include <algorithm>
#include <cstring>

namespace clinic::checker {
namespace {

/// Drops the rows before the first of these cells and after the last.
void crop(Recipe& recipe, std::int64_t first, std::int64_t last) {
    ProductSpec& spec = recipe.spec;
    if (spec.batches > 1 || spec.c.row_step == 0) return;
    const std::int64_t top = first / spec.c.row_step;
    const auto bytes_above = [&](const Layout& layout) {
        return top * layout.row_step * element_size(layout.type);
    };
    spec.shape.m = last / spec.c.row_step - top + 1;
    recipe.addresses.a += bytes_above(spec.a);
    recipe.addresses.c += bytes_above(spec.c);
    recipe.bias.address += bytes_above(recipe.bias.layout);
}

void apply_extras(const Recipe& recipe) {
    const ProductSpec& spec = recipe.spec;
    const auto element = [](std::uintptr_t start, const Layout& layout, std::int64_t batch,
                            std::int64_t row, std::int64_t col) {
        const std::int64_t index =
            batch * layout.batch_step + row * layout.row_step + col * layout.col_step;
        return sim::at(start + index * element_size(layout.type));
    };
    const Bias& bias = recipe.bias;
    for (std::int64_t line = 0; line < spec.batches * spec.shape.m; ++line) {
        const auto [batch, row] = std::div(line, spec.shape.m);
        for (std::int64_t col = 0; col < spec.shape.n; ++col) {
            void* cell = element(recipe.addresses.c, spec.c, batch, row, col);
            double value = load_element(spec.c.type, cell) + recipe.constant;
            if (bias.weight != 0)
                value +=
                    bias.weight * load_element(bias.layout.type,
                                               element(bias.address, bias.layout, batch, row, col));
            store_element(spec.c.type, cell, recipe.rectified && value < 0 ? 0 : value);
        }
    }
}

}  // namespace

void Recipe::move(const std::map<const sim::Region*, std::uintptr_t>& places) {
    for (std::uintptr_t* address : {&addresses.a, &addresses.b, &addresses.c, &bias.address}) {
        const auto place = std::ranges::find_if(
            places, [&](const auto& one) { return one.first->holds(*address); });
        if (place != places.end()) *address += place->second - place->first->base;
    }
}

void follow_recipe(Recipe recipe, const Cells& cells) {
    sim::Region& output = *sim::region_near(recipe.addresses.c);
    const auto bytes = static_cast<std::int64_t>(element_size(recipe.spec.c.type));
    const auto origin = static_cast<std::int64_t>(recipe.addresses.c - output.base) / bytes;
    crop(recipe, cells.front() - origin, cells.back() - origin);

    const Shape& shape = recipe.spec.shape;
    const bool whole = cells.size() == recipe.spec.batches * shape.m * shape.n;
    std::string old(sim::at<char>(output.base), whole ? 0 : output.bytes);
    sim::multiply(recipe.spec, recipe.addresses);
    if (recipe.bias.weight != 0 || recipe.constant != 0 || recipe.rectified) {
        apply_extras(recipe);
        ++output.version;
    }
    if (whole) return;
    for (const Cells::Run& run : cells.runs())
        std::memcpy(&old[run.begin * bytes], sim::at(output.base + run.begin * bytes),
                    (run.end - run.begin) * bytes);
    old.copy(sim::at<char>(output.base), old.size());
    ++output.version;
}

}  // namespace clinic::checker
