#include "simulator/runtime/tensor_core.hpp"

#include <algorithm>

#include "simulator/runtime/collective.hpp"
#include "simulator/runtime/tensor_sums.hpp"

namespace clinic::sim {
namespace {

struct Registers {
    void* d;
    const void* a;
    const void* b;
    const void* c;
};

void gather(const Lanes<Registers>& lanes, const void* Registers::*which,
            const FragmentLayout& layout, ElementType type, int columns, DenseTile& tile) {
    with_element_type(type, [&]<typename T>(T /*zero*/) {
        lanes.each([&](int lane, const Registers& registers) {
            for (int i = 0; i < layout.count(); ++i) {
                const auto [row, column] = layout.at(lane, i);
                tile[row * columns + column] = static_cast<const T*>(registers.*which)[i];
            }
        });
    });
}

void multiply(const Mma& mma, const Lanes<Registers>& lanes) {
    const auto layout = [&](Role role, ElementType type) {
        return FragmentLayout(role, mma.m, mma.n, mma.k, element_size(type));
    };
    const FragmentLayout of_sums = layout(Role::sums, mma.d);
    static DenseTile a;
    static DenseTile b;
    static DenseTile sums;
    if (lanes.whole()) {
        gather(lanes, &Registers::a, layout(Role::a, mma.a), mma.a, mma.k, a);
        gather(lanes, &Registers::b, layout(Role::b, mma.b), mma.b, mma.n, b);
    }
    // Part of a warp has no product to add, and passes C on.
    gather(lanes, &Registers::c, of_sums, mma.c, mma.n, sums);
    if (lanes.whole()) tensor_arithmetic(mma, a, b, sums);
    with_element_type(mma.d, [&]<typename T>(T /*zero*/) {
        lanes.each([&](int lane, const Registers& registers) {
            for (int i = 0; i < of_sums.count(); ++i) {
                const auto [row, column] = of_sums.at(lane, i);
                static_cast<T*>(registers.d)[i] = static_cast<T>(sums[row * mma.n + column]);
            }
        });
    });
}

}  // namespace

decltype(tensor_arithmetic) tensor_arithmetic = add_products;

// The unit is a square of 8 lines, each with the runs of four lanes. The hardware's A and sums are
// two squares high, and a larger matrix is several of the hardware's, one after the other. A wide
// product is computed as its transpose, so its B lies as an A does.
FragmentLayout::FragmentLayout(Role role, int m, int n, int k, std::size_t element_bytes)
    : run_(role == Role::sums ? 2 : std::max(4 / static_cast<int>(element_bytes), 1)),
      by_columns_(role == Role::b || (role == Role::sums && n > m)),
      of_lane_0_() {
    const int lines = by_columns_ ? n : m;
    const int length = role == Role::sums ? std::min(m, n) : k;
    const bool paired = lines > 8 && (role != Role::b || n > m);
    const int height = paired ? 16 : 8;
    count_ = 0;
    for (int top = 0; top < lines; top += height) {
        for (int left = 0; left < length; left += 4 * run_) {
            for (int line = top; line < top + height; line += 8) {
                for (int i = 0; i < run_; ++i) of_lane_0_[count_++] = {line, left + i};
            }
        }
    }
}

void note_product(const Mma& mma, void* code, bool whole) {
    notify(&Observer::on_tensor_product, mma, address_of(code));
    Launch& launch = *current_launch;
    if (!launch.tensor) launch.tensor = {mma.a, mma.d, Site::here()};
    launch.accesses += whole ? mma.m * mma.n * mma.k / 16 : 1;
}

void multiply_fragments(const Mma& mma, const char* name, void* code, void* d, const void* a,
                        const void* b, const void* c) {
    Registers registers{d, a, b, c};
    collective({name, code}, registers, [&](const Lanes<Registers>& lanes) {
        note_product(mma, code, lanes.whole());
        multiply(mma, lanes);
    });
}

}  // namespace clinic::sim
