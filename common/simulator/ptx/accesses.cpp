/// @file
/// The instructions with which a single thread uses memory.
#include <cstring>

#include "simulator/ptx/addresses.hpp"
#include "simulator/runtime/access.hpp"
#include "simulator/runtime/async_copies.hpp"
#include "simulator/runtime/atomics.hpp"
#include "support/format.hpp"

namespace clinic::sim::ptx {
namespace {

/// Drops what only steers the caches. Returns whether the last operand is a policy for them.
bool ignore_caching(Pieces& pieces) {
    const bool has_policy = pieces.flag("L2::cache_hint");
    pieces.ignore("ca cg cs lu cv wb wt nc L1::* L2::*");
    return has_policy;
}

Action decode_copy(Pieces& pieces) {
    const bool has_policy = ignore_caching(pieces);
    pieces.require(state_space(pieces) == StateSpace::shared);
    pieces.require(state_space(pieces) == StateSpace::global);
    const ParsedOperand to = pieces.operand();
    const ParsedOperand from = pieces.operand();
    const std::size_t bytes = pieces.constant();
    pieces.require(bytes == 4 || bytes == 8 || bytes == 16);
    // Either how many bytes are read, or a predicate that says that none are.
    std::optional<ParsedOperand> limit;
    if (pieces.operands_left() > (has_policy ? 1 : 0)) limit = pieces.operand();
    if (has_policy) pieces.slot();

    return [=, target = Address(to, StateSpace::shared, bytes, "cp.async"),
            source = Address(from, StateSpace::global, bytes, "cp.async")](Frame& frame) {
        std::size_t read = bytes;
        if (limit && limit->is_predicate) {
            read = frame.holds(*limit) ? 0 : bytes;
        } else if (limit) {
            read = static_cast<std::uint32_t>(frame[limit->slots[0]]);
        }
        if (read > bytes) {
            notify(&Observer::on_trap, sformat("cp.async is told to read {} bytes for a copy of {}",
                                               static_cast<int>(read), bytes));
            abandon_launch(cudaErrorLaunchFailure);
        }
        start_copy(target.in(frame), read > 0 ? source.in(frame) : nullptr, bytes, bytes - read,
                   frame.code);
    };
}

}  // namespace

Action decode_access(Pieces& pieces) {
    const bool loads = pieces.opcode() == "ld";
    const bool has_policy = ignore_caching(pieces);
    const std::string ordering = pieces.suffix("volatile relaxed acquire release");
    pieces.ignore("weak cta cluster gpu sys");
    const StateSpace space = state_space(pieces);
    const std::string vector = pieces.suffix("v2 v4");
    const std::size_t count = vector.empty() ? 1 : vector[1] - '0';
    const Type type = pieces.type();
    const std::size_t bytes = count * type.bytes();
    pieces.require(bytes > 0 && bytes <= 16);
    const ParsedOperand first = pieces.operand(loads ? count : 1);
    const ParsedOperand second = pieces.operand(loads ? 1 : count);
    if (has_policy) pieces.slot();

    return [=, address = Address(loads ? second : first, space, bytes, loads ? "ld" : "st"),
            values = (loads ? first : second).slots, signals = !ordering.empty(),
            releases = ordering == "release"](Frame& frame) {
        char* memory = static_cast<char*>(address.in(frame));
        if (releases) fence();
        if (signals) {
            yield();
            acquire_release();
        }
        touch(memory, bytes, bytes, loads ? Touch::read : Touch::write, frame.code,
              signals ? Manner::as_volatile : Manner::plain);
        for (const Slot value : values) {
            if (loads) {
                std::memcpy(&frame[value], memory, type.bytes());
                frame[value] = type.widen(frame[value]);
            } else {
                std::memcpy(memory, &frame[value], type.bytes());
            }
            memory += type.bytes();
        }
    };
}

Action decode_atomic(Pieces& pieces) {
    pieces.require(pieces.flag("add"));
    const bool releases = pieces.flag("release acq_rel");
    pieces.ignore("relaxed acquire cta cluster gpu sys noftz");
    const StateSpace space = state_space(pieces);
    const Type type = pieces.type();
    const bool returns = pieces.opcode() == "atom";
    const Slot result = returns ? pieces.slot() : 0;
    const Address address(pieces.operand(), space, type.bytes(), returns ? "atom" : "red");
    const Slot term = pieces.slot();
    return [=](Frame& frame) {
        void* memory = address.in(frame);
        if (releases) fence();
        const std::uint64_t old = begin_atomic_at(memory, type.bytes(), false, frame.code);
        end_atomic(memory, type.bytes(),
                   type.is_integer() ? old + frame[term]
                                     : type.result_of(ShortOperation::add, old, frame[term]));
        if (returns) frame[result] = old;
    };
}

Action decode_cp(Pieces& pieces) {
    pieces.require(pieces.flag("async"));
    if (pieces.flag("bulk")) return decode_bulk(pieces);
    if (pieces.flag("mbarrier")) return decode_arrival_of_copies(pieces);
    if (pieces.flag("commit_group")) return [](Frame& /*frame*/) { commit_copies(); };
    if (pieces.flag("wait_group"))
        return [keep = pieces.constant()](Frame& /*frame*/) { wait_for_copies(keep); };
    if (!pieces.flag("wait_all")) return decode_copy(pieces);
    return [](Frame& /*frame*/) {
        commit_copies();
        wait_for_copies(0);
    };
}

}  // namespace clinic::sim::ptx
