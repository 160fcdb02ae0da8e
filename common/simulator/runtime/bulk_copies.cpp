#include "simulator/runtime/bulk_copies.hpp"

#include <algorithm>

#include "simulator/runtime/access.hpp"

namespace clinic::sim {
namespace {

[[noreturn]] void refuse_copy(const BulkCopy& copy, BulkFlaw flaw) {
    notify(&Observer::on_flawed_bulk_copy, copy, flaw);
    abandon_launch(cudaErrorIllegalInstruction);
}

TensorMap fetch_map(const BulkCopy& copy) {
    constexpr std::size_t boundary = 64;
    touch(at(copy.far_side), sizeof(TensorMap), boundary, Touch::read, at(copy.code), Manner::bulk);
    const std::optional<TensorMap> map = TensorMap::at_address(copy.far_side);
    if (!map) refuse_copy(copy, BulkFlaw::no_map);
    if (Region* region = region_near(copy.far_side); region != nullptr && !region->type)
        region->opaque = true;
    return *map;
}

/// Calls `visit(shared, global, inside)` for each chunk of a box: its two addresses, and how many
/// of its bytes lie in the tensor.
template <typename Visit>
void for_each_chunk(const BulkCopy& copy, Visit visit) {
    const TensorMap& map = *copy.map;
    const std::size_t row_bytes = map.row_bytes();
    const auto left = static_cast<std::int64_t>(copy.corner[0] * map.element_bytes());
    const auto width = static_cast<std::int64_t>(map.sizes[0] * map.element_bytes());
    for (std::size_t row = 0, rows = map.rows(); row < rows; ++row) {
        std::uintptr_t line = map.base;
        bool exists = true;
        for (std::size_t d = 1, rest = row; d < map.rank; rest /= map.count(d++)) {
            const std::uint64_t index = copy.corner[d] + rest % map.count(d) * map.steps[d];
            exists &= index < map.sizes[d];
            line += index * map.strides[d];
        }
        const std::uintptr_t place = copy.shared + row * map.pitch();
        for (std::size_t offset = 0; offset < row_bytes; offset += chunk_bytes) {
            const auto x = static_cast<std::int64_t>(left + offset);
            std::size_t inside =
                exists && x >= 0 ? std::clamp<std::int64_t>(width - x, 0, chunk_bytes) : 0;
            // A GPU stores whole chunks, even past the end of a row.
            if (copy.stores && inside > 0) inside = chunk_bytes;
            visit(swizzled(place + offset, map.swizzle), line + x, inside);
        }
    }
}

/// To the nearest float that has 10 bits of fraction. Every NaN becomes the same one.
std::uint32_t rounded_to_tf32(std::uint32_t bits) {
    constexpr std::uint32_t exponent = 0x7F800000;
    if ((bits & exponent) == exponent) return bits << 9 == 0 ? bits : 0x7FFFE000;
    return (bits + 0xFFF + (bits >> 13 & 1)) & ~0x1FFFU;
}

void load_chunk(const BulkCopy& copy, std::uintptr_t to, std::uintptr_t from, std::size_t inside) {
    constexpr std::uint32_t nan_in_any_type = 0x7FF77FF7;
    std::array<std::uint32_t, chunk_bytes / 4> words{};
    if (copy.map && copy.map->fills_with_nan) words.fill(nan_in_any_type);
    if (inside > 0 && !copy.is_echo)
        touch(at(from), inside, chunk_bytes, Touch::read, at(copy.code), Manner::bulk);
    std::memcpy(words.data(), at(from), inside);
    for (std::size_t i = 0; copy.map && copy.map->rounds_to_tf32 && i < inside / 4; ++i)
        words[i] = rounded_to_tf32(words[i]);
    touch(at(to), chunk_bytes, chunk_bytes, Touch::write, at(copy.code), Manner::bulk);
    std::memcpy(at(to), words.data(), chunk_bytes);
}

void store_chunk(const BulkCopy& copy, std::uintptr_t from, std::uintptr_t to, std::size_t inside) {
    if (inside == 0) return;
    touch(at(from), inside, chunk_bytes, Touch::read, at(copy.code), Manner::bulk);
    touch(at(to), inside, chunk_bytes, copy.adds ? Touch::update : Touch::write, at(copy.code),
          Manner::bulk);
    if (!copy.adds) return void(std::memcpy(at(to), at(from), inside));
    const ElementType type = *copy.adds;
    for (std::size_t i = 0; i < inside; i += element_size(type))
        store_element(type, at(to + i),
                      load_element(type, at(to + i)) + load_element(type, at(from + i)));
}

}  // namespace

void prepare_bulk_copy(BulkCopy& copy) {
    if (copy.rank == 0) {
        if (copy.bytes % chunk_bytes != 0)
            notify(&Observer::on_flawed_bulk_copy, copy, BulkFlaw::size);
        copy.bytes -= copy.bytes % chunk_bytes;
        return;
    }
    const TensorMap& map = copy.map.emplace(fetch_map(copy));
    copy.bytes = map.rows() * map.row_bytes();
    if (copy.rank != map.rank) refuse_copy(copy, BulkFlaw::rank);
    if (copy.corner[0] * map.element_bytes() % chunk_bytes != 0)
        refuse_copy(copy, BulkFlaw::first_column);
    if (copy.stores && std::ranges::min(copy.corner) < 0)
        refuse_copy(copy, BulkFlaw::negative_store);
}

void make_bulk_copy(const BulkCopy& copy) {
    notify(&Observer::on_bulk_copy, copy);
    const auto move = [&](std::uintptr_t shared, std::uintptr_t global, std::size_t inside) {
        (copy.stores ? store_chunk : load_chunk)(copy, shared, global, inside);
    };
    if (copy.map) return for_each_chunk(copy, move);
    for (std::size_t offset = 0; offset < copy.bytes; offset += chunk_bytes)
        move(copy.shared + offset, copy.far_side + offset, chunk_bytes);
}

}  // namespace clinic::sim
