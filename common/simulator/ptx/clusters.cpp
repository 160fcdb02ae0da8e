/// @file
/// The instructions that are about a cluster.
#include "simulator/include/clinic/ptx.h"
#include "simulator/ptx/addresses.hpp"
#include "simulator/runtime/cluster_barrier.hpp"

namespace clinic::sim::ptx {

Action decode_cluster_barrier(Pieces& pieces) {
    pieces.ignore("aligned");
    if (pieces.flag("wait")) {
        pieces.ignore("acquire");
        return [](Frame& frame) { wait_for_cluster_at(frame.code); };
    }
    pieces.require(pieces.flag("arrive"));
    pieces.ignore("release");
    return [relaxed = pieces.flag("relaxed")](Frame& /*frame*/) { arrive_in_cluster(relaxed); };
}

Action decode_block_address(Pieces& pieces) {
    const StateSpace space = state_space(pieces);
    pieces.type();
    const Slot result = pieces.slot();
    const bool maps = pieces.opcode() == "mapa";
    const Address address(pieces.operand(), space, 1, maps ? "mapa" : "getctarank");
    if (!maps) return [=](Frame& frame) { frame[result] = block_of(address.in(frame)); };
    return [=, rank = pieces.slot()](Frame& frame) {
        const void* there = in_block(address.in(frame), static_cast<unsigned>(frame[rank]));
        frame[result] = space == StateSpace::shared ? to_shared_address(there) : address_of(there);
    };
}

}  // namespace clinic::sim::ptx
