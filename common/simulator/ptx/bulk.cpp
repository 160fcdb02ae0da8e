/// @file
/// TMA's instructions: `cp.async.bulk` and `cp.reduce.async.bulk`.
#include <bit>

#include "simulator/include/clinic/cluster_entry.h"
#include "simulator/ptx/addresses.hpp"
#include "simulator/runtime/asynchronous.hpp"
#include "simulator/runtime/bulk_copies.hpp"

namespace clinic::sim::ptx {
namespace {

constexpr const char* bulk_name = "cp.async.bulk";
constexpr std::size_t box_boundary = 128;

/// The operands that say what is copied.
class BulkOperands {
public:
    BulkOperands(Pieces& pieces, bool stores, bool far_side_is_shared) : stores_(stores) {
        const std::string dimensions = pieces.flag("tensor") ? pieces.suffix("[1-5]d") : "0";
        rank_ = dimensions.empty() ? 1 : dimensions[0] - '0';
        const ParsedOperand to = pieces.operand(stores ? rank_ + 1 : 1);
        const ParsedOperand from = pieces.operand(stores ? 1 : rank_ + 1);
        const ParsedOperand& far_side = stores ? to : from;
        shared_.emplace(stores ? from : to, StateSpace::shared,
                        rank_ > 0 ? box_boundary : chunk_bytes, bulk_name);
        far_side_.emplace(far_side, far_side_is_shared ? StateSpace::shared : StateSpace::global,
                          chunk_bytes, bulk_name);
        numbers_.assign(far_side.slots.begin() + 1, far_side.slots.end());
        if (rank_ == 0) numbers_ = {pieces.slot()};
    }

    [[nodiscard]] bool has_map() const { return rank_ > 0; }

    [[nodiscard]] BulkCopy in(const Frame& frame) const {
        BulkCopy copy;
        copy.code = address_of(frame.code);
        copy.stores = stores_;
        copy.shared = address_of(shared_->in(frame));
        copy.far_side = address_of(far_side_->in(frame));
        copy.rank = rank_;
        if (rank_ == 0) copy.bytes = static_cast<std::uint32_t>(frame[numbers_[0]]);
        for (int i = 0; i < rank_; ++i)
            copy.corner[i] = static_cast<std::int32_t>(frame[numbers_[i]]);
        prepare_bulk_copy(copy);
        return copy;
    }

private:
    bool stores_;
    int rank_;  // 0 for plain bytes.
    std::optional<Address> shared_;
    std::optional<Address> far_side_;
    std::vector<Slot> numbers_;  // The coordinates, or the number of plain bytes.
};

void deliver(const BulkCopy& copy, const void* barrier) {
    const AsyncOperation operation(Engine::bulk_load, at(copy.code), barrier);
    make_bulk_copy(copy);
    operation.complete(copy.bytes);
}

Action decode_bulk_load(Pieces& pieces, bool from_shared) {
    pieces.require(pieces.flag("mbarrier::complete_tx::bytes"));
    const BulkOperands operands(pieces, false, from_shared);
    const Address barrier(pieces.operand(), StateSpace::shared, sizeof(std::uint64_t), bulk_name);
    if (!pieces.flag("multicast::cluster"))
        return [=](Frame& frame) { deliver(operands.in(frame), barrier.in(frame)); };
    return [=, blocks = pieces.slot()](Frame& frame) {
        BulkCopy copy = operands.in(frame);
        const void* place = at(copy.shared);
        for (unsigned rest = frame[blocks] & 0xFFFF; rest != 0; rest &= rest - 1) {
            const unsigned rank = std::countr_zero(rest);
            copy.shared = address_of(in_block(place, rank));
            deliver(copy, in_block(barrier.in(frame), rank));
            copy.is_echo = true;
        }
    };
}

Action decode_bulk_store(Pieces& pieces) {
    pieces.require(pieces.flag("bulk_group"));
    const bool adds = pieces.flag("reduce");
    pieces.require(!adds || pieces.flag("add"));
    const BulkOperands operands(pieces, true, false);
    std::optional<ElementType> type;
    if (adds && !operands.has_map()) {
        std::string form;
        pieces.ignore("noftz");
        type = next_element_type(pieces, form);
    }
    return [=](Frame& frame) {
        BulkCopy copy = operands.in(frame);
        if (adds) copy.adds = copy.map ? static_cast<ElementType>(copy.map->type) : type;
        const AsyncOperation operation(Engine::bulk_store, frame.code);
        make_bulk_copy(copy);
    };
}

}  // namespace

Action decode_bulk(Pieces& pieces) {
    if (pieces.flag("prefetch")) return decode_hint(pieces);
    if (pieces.flag("commit_group"))
        return [](Frame& /*frame*/) { commit_group(Engine::bulk_store); };
    if (pieces.flag("wait_group")) {
        pieces.ignore("read");
        return [keep = pieces.constant()](Frame& frame) {
            wait_for_groups(Engine::bulk_store, keep, frame.code);
        };
    }
    pieces.ignore("tile");
    const bool stores = pieces.suffix("global shared*") == "global";
    const bool from_shared = pieces.suffix("global shared*") != "global";
    Action action = stores ? decode_bulk_store(pieces) : decode_bulk_load(pieces, from_shared);
    if (pieces.flag("L2::cache_hint")) pieces.slot();
    return action;
}

}  // namespace clinic::sim::ptx
