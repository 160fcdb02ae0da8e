#include "simulator/ptx/quad_pairs.hpp"

#include "simulator/runtime/collective.hpp"
#include "simulator/runtime/tensor_sums.hpp"

namespace clinic::sim::ptx {
namespace {

struct QuadRegisters {
    void* d;
    const void* a;
    const void* b;
    const void* c;
};

struct QuadProduct {
    DenseTile a;     // 8×4.
    DenseTile b;     // 4×8.
    DenseTile sums;  // 8×8.
};

/// The upper quad of a pair has the last four rows of A and of the sums, and columns of B.
int quad_start(int lane) {
    return lane / 16 * 4;
}

/// Where a lane's `i`th sum lies among its pair's.
int quad_sum_index(ElementType type, int lane, int i) {
    if (type == ElementType::float16) return (quad_start(lane) + lane % 4) * 8 + i;
    return (quad_start(lane) + (lane & 1) + (i & 2)) * 8 + (i & 4) + (lane & 2) + (i & 1);
}

}  // namespace

void multiply_in_quad_pairs(const Mma& mma, QuadLayout layout, void* code, void* d, const void* a,
                            const void* b, const void* c) {
    QuadRegisters own{d, a, b, c};
    collective({"mma.sync", code}, own, [&](const Lanes<QuadRegisters>& lanes) {
        static std::array<QuadProduct, 4> products;
        lanes.each([&](int lane, const QuadRegisters& registers) {
            QuadProduct& product = products[lane / 4 % 4];
            const int start = quad_start(lane);
            const int line = lane % 4;
            for (int i = 0; i < 4; ++i) {
                product.a[layout.a_by_rows ? (start + line) * 4 + i : (start + i) * 4 + line] =
                    static_cast<const Half*>(registers.a)[i];
                product.b[start + (layout.b_by_rows ? line * 8 + i : i * 8 + line)] =
                    static_cast<const Half*>(registers.b)[i];
            }
            with_element_type(mma.c, [&]<typename T>(T /*zero*/) {
                for (int i = 0; i < 8; ++i)
                    product.sums[quad_sum_index(mma.c, lane, i)] =
                        static_cast<const T*>(registers.c)[i];
            });
        });
        for (QuadProduct& product : products) {
            note_product(mma, code, lanes.whole());
            if (lanes.whole()) tensor_arithmetic(mma, product.a, product.b, product.sums);
        }
        lanes.each([&](int lane, const QuadRegisters& registers) {
            const DenseTile& sums = products[lane / 4 % 4].sums;
            with_element_type(mma.d, [&]<typename T>(T /*zero*/) {
                for (int i = 0; i < 8; ++i)
                    static_cast<T*>(registers.d)[i] =
                        static_cast<T>(sums[quad_sum_index(mma.d, lane, i)]);
            });
        });
    });
}

}  // namespace clinic::sim::ptx
