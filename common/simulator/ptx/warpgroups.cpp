#include "simulator/ptx/warpgroups.hpp"

#include <cstdio>
#include <cstring>

#include "simulator/ptx/addresses.hpp"
#include "simulator/runtime/access.hpp"
#include "simulator/runtime/asynchronous.hpp"
#include "simulator/runtime/collective.hpp"
#include "simulator/runtime/tensor_map.hpp"
#include "simulator/runtime/tensor_sums.hpp"
#include "support/pattern.hpp"

namespace clinic::sim::ptx {
namespace {

constexpr int warp_rows = 16;
constexpr int group_warps = 4;
constexpr int core_rows = 8;

/// A or B, as an instruction names it.
struct WgmmaFactor {
    ElementType type = ElementType::float16;
    std::vector<Slot> slots;  // A descriptor, or for A four registers.
    double sign = 1;
    bool transposed = false;  // A chunk runs across the lines, and not along k.

    [[nodiscard]] bool in_shared() const { return slots.size() == 1; }
};

/// How a DenseTile holds a factor.
struct TileSteps {
    int line;
    int k;
};

/// The bytes from a descriptor's start to a chunk, before the swizzle. Chunks lie in rows as wide
/// as the swizzle, and eight rows lie together.
std::size_t chunk_offset(const MatrixDescriptor& where, bool transposed, std::size_t row,
                         std::size_t chunk) {
    const std::size_t width = where.swizzle();
    const std::size_t along = chunk * chunk_bytes;
    const bool swapped = transposed && width == chunk_bytes;
    return row / core_rows * (swapped ? where.leading() : where.stride()) +
           row % core_rows * width +
           (along >> std::countr_zero(width)) * (swapped ? where.stride() : where.leading()) +
           (along & (width - 1));
}

/// One warp's share of a wgmma: 16 rows of the sums, which it works out a few columns at a time.
class WarpProduct {
public:
    explicit WarpProduct(Pieces& pieces) {
        std::string form = pieces.suffix("m*n*k*");
        pieces.require(std::sscanf(form.c_str(), "m64n%dk%d", &mma_.n, &mma_.k) == 2 &&
                       mma_.n > 0 && mma_.n <= 256 && mma_.n % 8 == 0);
        mma_.c = mma_.d = next_element_type(pieces, form);
        mma_.a = a_.type = next_element_type(pieces, form);
        mma_.b = b_.type = next_element_type(pieces, form);
        mma_.saturate = pieces.flag("satfinite");
        pieces.require(matches_any(
            form, "*k16.f??.f16.f16 *k16.f32.bf16.bf16 *k8.f32.tf32.tf32 *k32.s32.?8.?8"));

        sums_ = pieces.operand(mma_.n * element_size(mma_.d) / 8).slots;
        a_.slots = pieces.operand(0).slots;
        pieces.require(a_.in_shared() || a_.slots.size() == 4);
        b_.slots = pieces.operand().slots;
        keeps_sums_ = pieces.operand();
        if (is_integer(mma_.a)) return;
        for (WgmmaFactor* factor : {&a_, &b_}) factor->sign = pieces.constant() == 1 ? 1 : -1;
        for (WgmmaFactor* factor : {&a_, &b_})
            factor->transposed =
                element_size(mma_.a) == 2 && factor->in_shared() && pieces.constant() != 0;
    }

    void operator()(Frame& own) const {
        collective({"wgmma", own.code, true}, own, [&](const Lanes<Frame>& lanes) {
            const Wgmma call = call_of(own);
            Frames frames{};
            lanes.each([&](int lane, Frame& frame) {
                frames[lane] = &frame;
                if (lane == 0 || call_of(frame) != call)
                    notify(&Observer::on_wgmma, call_of(frame));
            });
            note_product(mma_, own.code, lanes.whole());
            if (!lanes.whole()) return;
            const AsyncOperation operation(Engine::wgmma, own.code);
            multiply(call, frames);
        });
    }

private:
    using Frames = std::array<Frame*, card::warp_lanes>;

    [[nodiscard]] Wgmma call_of(const Frame& frame) const {
        Wgmma call{address_of(frame.code), std::nullopt, {frame[b_.slots[0]]}};
        if (a_.in_shared()) call.a = MatrixDescriptor{frame[a_.slots[0]]};
        return call;
    }

    void multiply(const Wgmma& call, const Frames& frames) const {
        static DenseTile a;
        static DenseTile b;
        static DenseTile sums;
        const int top =
            static_cast<int>(running->rank / card::warp_lanes % group_warps) * warp_rows;
        if (call.a) {
            read(a_, *call.a, call.code, top, warp_rows, a, {mma_.k, 1});
        } else {
            gather_a(frames, a);
        }
        const int widest = static_cast<int>(b.size()) / std::max(mma_.k, warp_rows);
        Mma part = mma_;
        for (int left = 0; left < mma_.n; left += part.n) {
            part.n = mma_.n - left >= widest ? widest : 8;
            read(b_, call.b, call.code, left, part.n, b, {1, part.n});
            for_each_sum(frames, left, part.n, [&]<typename T>(T& sum, int cell) {
                sums[cell] = static_cast<double>(sum);
            });
            if (!frames[0]->holds(keeps_sums_)) std::fill_n(sums.begin(), warp_rows * part.n, 0);
            tensor_arithmetic(part, a, b, sums);
            for_each_sum(frames, left, part.n,
                         [&]<typename T>(T& sum, int cell) { sum = static_cast<T>(sums[cell]); });
        }
    }

    /// Reads some lines of a factor from shared memory.
    void read(const WgmmaFactor& factor, const MatrixDescriptor& where, std::uintptr_t code,
              int first, int lines, DenseTile& tile, TileSteps steps) const {
        const std::uintptr_t start = described_place(where.start());
        with_element_type(factor.type, [&]<typename T>(T /*zero*/) {
            constexpr int run = chunk_bytes / sizeof(T);
            const auto read_chunk = [&](int row, int chunk, double* to, std::ptrdiff_t step) {
                const T* from =
                    at<T>(swizzled(start + chunk_offset(where, factor.transposed, row, chunk),
                                   where.swizzle(), where.base_offset()));
                touch(from, chunk_bytes, chunk_bytes, Touch::read, at(code), Manner::bulk);
                for (int i = 0; i < run; ++i)
                    to[i * step] = factor.sign * static_cast<double>(from[i]);
            };
            for (int line = 0; line < lines; line += factor.transposed ? run : 1) {
                for (int k = 0; k < mma_.k; k += factor.transposed ? 1 : run) {
                    double* to = &tile[line * steps.line + k * steps.k];
                    factor.transposed ? read_chunk(k, (first + line) / run, to, steps.line)
                                      : read_chunk(first + line, k / run, to, steps.k);
                }
            }
        });
    }

    /// A warp's registers hold its rows of A as they do for `mma.sync`.
    void gather_a(const Frames& frames, DenseTile& tile) const {
        const std::size_t size = element_size(a_.type);
        const FragmentLayout layout(Role::a, warp_rows, 8, mma_.k, size);
        for (int lane = 0; lane < std::ssize(frames); ++lane) {
            for (int i = 0; i < layout.count(); ++i) {
                const auto [row, column] = layout.at(lane, i);
                const std::uint64_t bits =
                    (*frames[lane])[a_.slots[i * size / 4]] >> i * size % 4 * 8;
                tile[row * mma_.k + column] = a_.sign * load_element(a_.type, &bits);
            }
        }
    }

    /// Visits the sums of some columns, in their registers, with their places in a DenseTile. They
    /// lie as those of `mma.sync`, for each 8 columns.
    template <typename Visit>
    void for_each_sum(const Frames& frames, int left, int columns, Visit visit) const {
        with_element_type(mma_.d, [&]<typename T>(T /*zero*/) {
            constexpr int packed = sizeof(T) == 2 ? 2 : 1;
            for (int lane = 0; lane < std::ssize(frames); ++lane) {
                const Slot* slot = &sums_[left / 2 / packed];
                const Frame frame = *frames[lane];
                const auto visit_pair = [&](int cell) {
                    visit(*reinterpret_cast<T*>(&frame[slot[0]]), cell);
                    visit(reinterpret_cast<T*>(&frame[slot[2 - packed]])[packed - 1], cell + 1);
                    slot += 2 / packed;
                };
                for (int column = lane % 4 * 2; column < columns; column += 8) {
                    visit_pair(lane / 4 * columns + column);
                    visit_pair((lane / 4 + 8) * columns + column);
                }
            }
        });
    }

    Mma mma_{.m = warp_rows, .by_ptx = true};
    std::vector<Slot> sums_;
    WgmmaFactor a_;
    WgmmaFactor b_;
    ParsedOperand keeps_sums_;
};

}  // namespace

Action decode_wgmma(Pieces& pieces) {
    pieces.ignore("sync aligned");
    if (pieces.flag("fence")) return [](Frame& /*frame*/) { fence_sums(); };
    if (pieces.flag("commit_group")) return [](Frame& /*frame*/) { commit_group(Engine::wgmma); };
    if (pieces.flag("wait_group")) {
        return [keep = pieces.constant()](Frame& frame) {
            wait_for_groups(Engine::wgmma, keep, frame.code);
        };
    }
    pieces.require(pieces.flag("mma_async"));
    return WarpProduct(pieces);
}

}  // namespace clinic::sim::ptx
