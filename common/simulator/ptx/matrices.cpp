/// @file
/// The instructions with which a whole warp moves and multiplies small matrices.
#include <array>
#include <cstdio>
#include <cstring>

#include "simulator/ptx/addresses.hpp"
#include "simulator/ptx/quad_pairs.hpp"
#include "simulator/runtime/access.hpp"
#include "simulator/runtime/collective.hpp"
#include "simulator/runtime/tensor_core.hpp"
#include "support/pattern.hpp"

namespace clinic::sim::ptx {
namespace {

/// Up to four matrices of 8×8, one below the other. Lane i gives the address of row i.
class Squares {
public:
    static constexpr int side = 8;
    static constexpr std::size_t row_bytes = side * sizeof(std::uint16_t);

    /// A lane's register for a square holds two neighbours in a row, or if `transposed` in a
    /// column.
    [[nodiscard]] std::uint32_t pair(int square, int lane, bool transposed) const {
        const int first = index(square, lane, transposed);
        return cells_[first] | std::uint32_t{cells_[first + (transposed ? side : 1)]} << 16;
    }

    void set_pair(int square, int lane, bool transposed, std::uint64_t pair) {
        const int first = index(square, lane, transposed);
        cells_[first] = static_cast<std::uint16_t>(pair);
        cells_[first + (transposed ? side : 1)] = static_cast<std::uint16_t>(pair >> 16);
    }

    void* row(int lane) { return &cells_[lane * side]; }

private:
    static int index(int square, int lane, bool transposed) {
        const int line = lane / 4;
        const int along = lane % 4 * 2;
        return square * side * side + (transposed ? along * side + line : line * side + along);
    }

    std::array<std::uint16_t, std::size_t{card::warp_lanes} * side> cells_{};
};

/// An `ldmatrix` or an `stmatrix`.
struct MatrixAccess {
    Address address;
    std::vector<Slot> registers;  // One for each square.
    bool transposed;

    [[nodiscard]] int squares() const { return static_cast<int>(registers.size()); }

    /// The row that the running lane points at.
    [[nodiscard]] void* touched_row(const Frame& frame, Touch how) const {
        void* row = address.in(frame);
        touch(row, Squares::row_bytes, Squares::row_bytes, how, frame.code, Manner::matrix_row);
        return row;
    }

    void load(const Lanes<Frame>& lanes) const {
        Squares all;
        lanes.each([&](int lane, Frame& frame) {
            if (lane < squares() * Squares::side)
                std::memcpy(all.row(lane), touched_row(frame, Touch::read), Squares::row_bytes);
        });
        lanes.each([&](int lane, Frame& frame) {
            for (int i = 0; i < squares(); ++i) frame[registers[i]] = all.pair(i, lane, transposed);
        });
    }

    void store(const Lanes<Frame>& lanes) const {
        Squares all;
        lanes.each([&](int lane, Frame& frame) {
            for (int i = 0; i < squares(); ++i)
                all.set_pair(i, lane, transposed, frame[registers[i]]);
        });
        lanes.each([&](int lane, Frame& frame) {
            if (lane < squares() * Squares::side)
                std::memcpy(touched_row(frame, Touch::write), all.row(lane), Squares::row_bytes);
        });
    }
};

/// The shapes of `mma` in which a warp makes one product, with the types of D, A, B and C.
constexpr const char* warp_wide_forms =
    "m16n8k8.f[13]?.f16.f16.f[13]? m16n8k16.f[13]?.f16.f16.f[13]? m16n8k8.f32.bf16.bf16.f32 "
    "m16n8k16.f32.bf16.bf16.f32 m16n8k[48].f32.tf32.tf32.f32 m8n8k16.s32.?8.?8.s32 "
    "m16n8k16.s32.?8.?8.s32 m16n8k32.s32.?8.?8.s32 m8n8k4.f64.f64.f64.f64";

/// A lane's registers for one matrix of an `mma`.
class Fragment {
public:
    using Packed = std::array<std::uint32_t, 8>;

    Fragment(Pieces& pieces, int elements, ElementType type) : doubles_(element_size(type) == 8) {
        const std::size_t bytes = elements / card::warp_lanes * element_size(type);
        registers_ = pieces.operand(bytes / (doubles_ ? 8 : 4)).slots;
    }

    [[nodiscard]] Packed pack(const Frame& frame) const {
        Packed words{};
        std::uint32_t* next = words.data();
        for (const Slot slot : registers_) {
            *next++ = static_cast<std::uint32_t>(frame[slot]);
            if (doubles_) *next++ = frame[slot] >> 32;
        }
        return words;
    }

    void unpack(const Packed& words, Frame& frame) const {
        const std::uint32_t* next = words.data();
        for (const Slot slot : registers_) {
            frame[slot] = *next++;
            if (doubles_) frame[slot] |= std::uint64_t{*next++} << 32;
        }
    }

private:
    bool doubles_;
    std::vector<Slot> registers_;
};

}  // namespace

ElementType next_element_type(Pieces& pieces, std::string& form) {
    const std::string name = pieces.suffix("f16 bf16 tf32 f32 f64 s8 u8 s32");
    pieces.require(!name.empty());
    form += "." + name;
    if (name == "f16") return ElementType::float16;
    if (name == "bf16") return ElementType::bfloat16;
    if (name == "f64") return ElementType::float64;
    if (name == "s8") return ElementType::int8;
    if (name == "u8") return ElementType::uint8;
    return name == "s32" ? ElementType::int32 : ElementType::float32;
}

Action decode_matrix_access(Pieces& pieces) {
    const bool loads = pieces.opcode() == "ldmatrix";
    const char* name = loads ? "ldmatrix" : "stmatrix";
    // With or without .shared, a GPU takes both a shared address and a pointer.
    pieces.ignore("sync aligned m8n8 b16 shared shared::cta");
    const std::string times = pieces.suffix("x1 x2 x4");
    const std::size_t count = times.empty() ? 1 : times[1] - '0';
    const ParsedOperand first = pieces.operand(loads ? count : 1);
    const ParsedOperand second = pieces.operand(loads ? 1 : count);
    const MatrixAccess access{
        Address(loads ? second : first, StateSpace::shared, Squares::row_bytes, name),
        (loads ? first : second).slots, pieces.flag("trans")};
    return [=](Frame& frame) {
        collective({name, frame.code, true}, frame, [&](const Lanes<Frame>& lanes) {
            loads ? access.load(lanes) : access.store(lanes);
        });
    };
}

Action decode_movmatrix(Pieces& pieces) {
    pieces.ignore("sync aligned m8n8 trans b16");
    const Slot to = pieces.slot();
    const Slot from = pieces.slot();
    return [=](Frame& own) {
        collective({"movmatrix", own.code}, own, [&](const Lanes<Frame>& lanes) {
            Squares one;
            lanes.each([&](int lane, Frame& frame) { one.set_pair(0, lane, false, frame[from]); });
            lanes.each([&](int lane, Frame& frame) { frame[to] = one.pair(0, lane, true); });
        });
    };
}

Action decode_mma(Pieces& pieces) {
    pieces.ignore("sync aligned");
    const QuadLayout layout{pieces.suffix("row col") == "row", pieces.suffix("row col") == "row"};
    Mma mma{.by_ptx = true};
    std::string form = pieces.suffix("m*n*k*");
    pieces.require(std::sscanf(form.c_str(), "m%dn%dk%d", &mma.m, &mma.n, &mma.k) == 3);
    for (ElementType* type : {&mma.d, &mma.a, &mma.b, &mma.c})
        *type = next_element_type(pieces, form);
    mma.saturate = pieces.flag("satfinite");
    const bool in_quad_pairs = matches_any(form, "m8n8k4.f[13]?.f16.f16.f[13]?");
    pieces.require(in_quad_pairs ||
                   (layout.a_by_rows && !layout.b_by_rows && matches_any(form, warp_wide_forms)));
    const int products = in_quad_pairs ? 4 : 1;
    const Fragment d(pieces, products * mma.m * mma.n, mma.d);
    const Fragment a(pieces, products * mma.m * mma.k, mma.a);
    const Fragment b(pieces, products * mma.k * mma.n, mma.b);
    const Fragment c(pieces, products * mma.m * mma.n, mma.c);
    return [=](Frame& frame) {
        alignas(double)
            std::array packed{a.pack(frame), b.pack(frame), c.pack(frame), Fragment::Packed{}};
        auto& [in_a, in_b, in_c, out] = packed;
        if (in_quad_pairs) {
            multiply_in_quad_pairs(mma, layout, frame.code, &out, &in_a, &in_b, &in_c);
        } else {
            multiply_fragments(mma, "mma.sync", frame.code, &out, &in_a, &in_b, &in_c);
        }
        d.unpack(out, frame);
    };
}

}  // namespace clinic::sim::ptx
