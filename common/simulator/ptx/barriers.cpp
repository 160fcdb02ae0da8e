/// @file
/// The instructions with which threads wait for each other: barriers of every sort, and fences.
#include <bit>

#include "simulator/ptx/addresses.hpp"
#include "simulator/runtime/async_copies.hpp"
#include "simulator/runtime/asynchronous.hpp"

namespace clinic::sim::ptx {
namespace {

constexpr std::size_t mbarrier_bytes = 8;

/// An arrival's state has its phase in the low half, and the arrivals that were due in the high.
constexpr int pending_shift = 32;

std::int64_t count_in(const Frame& frame, Slot slot) {
    return static_cast<std::int32_t>(frame[slot]);
}

Action decode_arrive(Pieces& pieces, StateSpace space, bool drops) {
    const bool announces = pieces.flag("expect_tx");
    const bool must_not_end = pieces.flag("noComplete");
    const Slot state = pieces.slot();
    const Address address(pieces.operand(), space, mbarrier_bytes, "mbarrier.arrive");
    std::optional<Slot> number;
    if (announces || pieces.operands_left() > 0) number = pieces.slot();
    return [=](Frame& frame) {
        PhasedBarrier* barrier = find_mbarrier(address.in(frame));
        if (barrier == nullptr) return;
        Arrival arrival{.count = 1, .drops = drops, .must_not_end = must_not_end};
        if (number) (announces ? arrival.announced : arrival.count) = count_in(frame, *number);
        frame[state] = static_cast<std::uint32_t>(barrier->phase) |
                       (barrier->present.due - barrier->present.arrived) << pending_shift;
        arrive(*barrier, arrival, frame.code);
    };
}

Action decode_wait(Pieces& pieces, StateSpace space) {
    pieces.ignore("parity");
    const Slot ended = pieces.slot();
    const Address address(pieces.operand(), space, mbarrier_bytes, "mbarrier.try_wait");
    const Slot phase = pieces.slot();
    if (pieces.operands_left() > 0) pieces.slot();  // How long it may sleep.
    return [=](Frame& frame) {
        PhasedBarrier* barrier = find_mbarrier(address.in(frame));
        frame[ended] =
            barrier == nullptr || try_wait(*barrier, frame[phase] % 2, frame.code) ? 1 : 0;
    };
}

}  // namespace

Action decode_mbarrier(Pieces& pieces) {
    pieces.ignore("release acquire relaxed cta cluster b64");
    const StateSpace space = state_space(pieces);
    if (const std::string name = pieces.suffix("arrive arrive_drop"); !name.empty())
        return decode_arrive(pieces, space, name == "arrive_drop");
    if (pieces.flag("test_wait try_wait")) return decode_wait(pieces, space);
    if (pieces.flag("pending_count")) {
        const Slot count = pieces.slot();
        return [=, state = pieces.slot()](Frame& frame) {
            frame[count] = frame[state] >> pending_shift;
        };
    }

    const Address address(pieces.operand(), space, mbarrier_bytes, "mbarrier");
    if (pieces.flag("inval")) {
        return [=](Frame& frame) {
            if (PhasedBarrier* barrier = find_mbarrier(address.in(frame))) barrier->valid = false;
        };
    }
    const Slot count = pieces.slot();
    if (pieces.flag("init")) {
        return [=](Frame& frame) {
            init_mbarrier(address.in(frame), count_in(frame, count), frame.code);
        };
    }
    const bool announces = pieces.flag("expect_tx");
    pieces.require(announces || pieces.flag("complete_tx"));
    return [=](Frame& frame) {
        Arrival bytes;
        (announces ? bytes.announced : bytes.delivered) = count_in(frame, count);
        if (PhasedBarrier* barrier = find_mbarrier(address.in(frame)))
            arrive(*barrier, bytes, frame.code);
    };
}

Action decode_arrival_of_copies(Pieces& pieces) {
    pieces.require(pieces.flag("arrive"));
    pieces.ignore("b64");
    const Arrival arrival{.count = 1, .is_extra = !pieces.flag("noinc")};
    const StateSpace space = state_space(pieces);
    const Address address(pieces.operand(), space, mbarrier_bytes, "cp.async.mbarrier.arrive");
    return [=](Frame& frame) {
        const AsyncOperation copies(Engine::thread_copy, frame.code, address.in(frame));
        land_all_copies();
        if (async_work != nullptr) arrive(*async_work->barrier, arrival, frame.code);
    };
}

Action decode_barrier(Pieces& pieces) {
    if (pieces.flag("cluster")) return decode_cluster_barrier(pieces);
    pieces.ignore("cta aligned");
    const bool waits = pieces.flag("sync");
    pieces.require(waits || pieces.flag("arrive"));
    const bool of_warp = waits && pieces.flag("warp");
    const Slot first = pieces.slot();
    if (of_warp) return [=](Frame& frame) { warp_barrier(static_cast<unsigned>(frame[first])); };
    if (!waits || pieces.operands_left() > 0) {
        return [=, threads = pieces.slot()](Frame& frame) {
            use_named_barrier(frame[first], frame[threads], waits, frame.code);
        };
    }
    return [=](Frame& frame) {
        if (count_in(frame, first) == 0) {
            wait_at_barrier(frame.code, false);
        } else {
            use_named_barrier(frame[first], std::nullopt, true, frame.code);
        }
    };
}

Action decode_fence(Pieces& pieces) {
    pieces.ignore("sc acq_rel acquire release cta cluster gl gpu sys sync_restrict::*");
    if (pieces.flag("mbarrier_init")) return [](Frame& /*frame*/) { fence_for_relaxed(false); };
    if (!pieces.flag("proxy")) return [](Frame& /*frame*/) { fence(); };
    if (pieces.flag("async async::generic") && !pieces.flag("global")) {
        pieces.ignore("shared shared::*");
        return [](Frame& /*frame*/) { fence_async_proxy(); };
    }
    // The other proxies, and global memory through this one, are never out of date here.
    pieces.ignore("alias tensormap::generic");
    while (pieces.operands_left() > 0) pieces.slot();
    return [](Frame& /*frame*/) {};
}

Action decode_elect(Pieces& pieces) {
    pieces.require(pieces.flag("sync"));
    const ParsedOperand results = pieces.operand(2);
    return [results = results.slots, mask = pieces.slot()](Frame& frame) {
        const int leader = std::countr_zero(match(static_cast<unsigned>(frame[mask]), 0, 0));
        frame[results[0]] = leader;
        frame[results[1]] = lane() == leader ? 1 : 0;
    };
}

}  // namespace clinic::sim::ptx
