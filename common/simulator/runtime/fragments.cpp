// A lane makes the accesses that it makes on an H100, so that sectors and bank conflicts are the
// card's, and so is the alignment that they need.
#include "simulator/runtime/fragments.hpp"

#include <cstring>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/collective.hpp"

namespace clinic::sim {
namespace {

ElementType element_type_of(FragmentType type) {
    using enum ElementType;
    static constexpr std::array types{float16, bfloat16, float32, float64, int8, uint8, int32};
    return types[static_cast<std::size_t>(type)];
}

/// A lane's part in a load or a store.
struct Share {
    Placement placement;
    std::array<std::uint16_t, 16> registers{};
};

/// Where registers run along rows and memory along columns, or the other way round, elements of 16
/// bits are still moved in pairs. The lanes then transpose each square of 8×8 among themselves.
void transpose_squares(const Lanes<Share>& lanes, int count) {
    std::array<std::array<std::uint16_t, 16>, card::warp_lanes> before{};
    lanes.each([&](int lane, const Share& share) { before[lane] = share.registers; });
    lanes.each([&](int lane, Share& share) {
        for (int i = 0; i < count; ++i) {
            const int line = lane / 4;
            const int along = lane % 4 * 2 + i % 2;
            share.registers[i] = before[along * 4 + line / 2][i - i % 2 + line % 2];
        }
    });
}

Position transposed_in_square(Position cell) {
    return {(cell.row & ~7) | (cell.column & 7), (cell.column & ~7) | (cell.row & 7)};
}

/// Most pieces are words, and a copy of a fixed size needs no call.
void copy_piece(void* to, const void* from, std::size_t bytes) {
    if (bytes == sizeof(std::uint32_t)) {
        std::memcpy(to, from, sizeof(std::uint32_t));
    } else {
        std::memcpy(to, from, bytes);
    }
}

/// Whether the card loads it with `ldmatrix`, which takes whole lines of 16 bytes.
bool goes_by_ldmatrix(const FragmentMove& move, bool along_runs) {
    const Region* region = region_near(move.placement.address);
    return region != nullptr && region->space == Space::shared && move.role != Role::sums &&
           (move.type == ElementType::float16 || (element_size(move.type) == 1 && along_runs));
}

void move_shares(FragmentMove& move, const FragmentKind& kind, const Lanes<Share>& lanes) {
    const std::size_t bytes = element_size(move.type);
    const FragmentLayout layout(kind.role, kind.m, kind.n, kind.k, bytes);
    const bool along_runs = layout.by_columns() == move.placement.by_columns;
    const bool transposes = !along_runs && bytes == 2;
    const int together = along_runs || transposes ? layout.run() : 1;
    const std::size_t piece = together * bytes;

    lanes.each([&](int /*lane*/, const Share& share) {
        if (!move.dissent && share.placement != move.placement)
            move.dissent = {running->number, share.placement};
    });
    move.is_local = on_thread_stack(move.placement.address);
    if ((move.placement.address | move.pitch()) % fragment_boundary != 0) {
        move.boundary = goes_by_ldmatrix(move, along_runs) ? fragment_boundary : piece;
        // Where the card counts a line in pairs, it drops an odd element and does not fault.
        const std::size_t pitch = move.boundary == 2 * bytes ? 0 : move.pitch();
        move.faults = (move.placement.address | pitch) % move.boundary != 0;
    }
    notify(&Observer::on_fragment_move, move);
    if (move.is_local) abandon_launch(cudaErrorLaunchFailure);
    if (move.faults) abandon_launch(cudaErrorMisalignedAddress);

    if (transposes && move.stores) transpose_squares(lanes, layout.count());
    lanes.each([&](int lane, Share& share) {
        const std::size_t pitch = (share.placement.leading_dimension & -together) * bytes;
        for (int i = 0; i < layout.count(); i += together) {
            const auto [row, column] =
                transposes ? transposed_in_square(layout.at(lane, i)) : layout.at(lane, i);
            void* memory = at(share.placement.address + (move.placement.by_columns
                                                             ? column * pitch + row * bytes
                                                             : row * pitch + column * bytes));
            void* own = at(address_of(&share.registers) + i * bytes);
            touch(memory, piece, 1, move.stores ? Touch::write : Touch::read, at(move.code));
            copy_piece(move.stores ? memory : own, move.stores ? own : memory, piece);
        }
    });
    if (transposes && !move.stores) transpose_squares(lanes, layout.count());
}

int rows_of(const FragmentKind& kind) {
    return kind.role == Role::b ? kind.k : kind.m;
}

int columns_of(const FragmentKind& kind) {
    return kind.role == Role::a ? kind.k : kind.n;
}

/// The bytes of a lane's elements, each counted once.
std::size_t bytes_in_lane(const FragmentKind& kind) {
    return element_size(element_type_of(kind.type)) * rows_of(kind) * columns_of(kind) /
           card::warp_lanes;
}

void move_fragment(const FragmentKind& kind, Share& share, bool stores, void* code) {
    FragmentMove move{
        address_of(code), stores,           kind.role,       element_type_of(kind.type),
        rows_of(kind),    columns_of(kind), share.placement, std::nullopt};
    collective({move.name(), code, true}, share,
               [&](const Lanes<Share>& lanes) { move_shares(move, kind, lanes); });
}

}  // namespace

void load_fragment(const FragmentKind& kind, void* elements, const void* from,
                   unsigned leading_dimension, bool by_columns) {
    Share share{{address_of(from), leading_dimension, by_columns}};
    move_fragment(kind, share, false, __builtin_return_address(0));
    const std::size_t once = bytes_in_lane(kind);
    const std::size_t all = kind.elements * element_size(element_type_of(kind.type));
    for (std::size_t done = 0; done < all; done += once)
        std::memcpy(at(address_of(elements) + done), &share.registers, once);
}

void store_fragment(const FragmentKind& kind, const void* elements, void* to,
                    unsigned leading_dimension, bool by_columns) {
    Share share{{address_of(to), leading_dimension, by_columns}};
    std::memcpy(&share.registers, elements, bytes_in_lane(kind));
    move_fragment(kind, share, true, __builtin_return_address(0));
}

void multiply_add(const FragmentKind& factors, FragmentType c_type, FragmentType d_type,
                  bool saturate, void* d, const void* a, const void* b, const void* c) {
    const ElementType type = element_type_of(factors.type);
    multiply_fragments({factors.m, factors.n, factors.k, type, type, element_type_of(c_type),
                        element_type_of(d_type), saturate},
                       "mma_sync", __builtin_return_address(0), d, a, b, c);
}

}  // namespace clinic::sim
