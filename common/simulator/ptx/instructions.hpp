/// @file
/// From an instruction to the function that carries it out. Each family has a decoder, which looks
/// at suffixes and operands once, and returns an action that need not look again.
#pragma once

#include <functional>

#include "matrix/element_type.hpp"
#include "simulator/ptx/syntax.hpp"
#include "simulator/ptx/types.hpp"

namespace clinic::sim::ptx {

/// One run of a statement, by one thread.
struct Frame {
    std::uint64_t* slots;  ///< Its values. The bits beyond a value's type mean nothing.
    void* code;            ///< The place that its accesses are counted and reported at.
    std::size_t next = 0;  ///< The instruction that comes next.

    /// The value in a slot.
    std::uint64_t& operator[](Slot slot) const { return slots[slot]; }
    /// Whether a predicate is true.
    [[nodiscard]] bool holds(const ParsedOperand& predicate) const {
        return ((slots[predicate.slots[0]] & 1) != 0) != predicate.negated;
    }
};

/// Carries out one instruction.
using Action = std::function<void(Frame&)>;

/// Hands an instruction to its decoder piece by piece. If the decoder asks for a piece that is not
/// there, or leaves one, the instruction is not covered, and its action is never run.
class Pieces {
public:
    /// The instruction must outlive this object.
    explicit Pieces(const Instruction& instruction);

    /// The name before the first dot.
    [[nodiscard]] const std::string& opcode() const { return opcode_; }
    /// Takes the first suffix that matches one of these patterns. Empty if none does.
    std::string suffix(std::string_view patterns);
    /// Takes such a suffix, and says whether there was one.
    bool flag(std::string_view patterns) { return !suffix(patterns).empty(); }
    /// Takes all such suffixes, which make no difference here.
    void ignore(std::string_view patterns);
    /// Takes the first type.
    Type type();

    /// How many operands are left.
    [[nodiscard]] std::size_t operands_left() const;
    /// Takes the next operand, which must have this many slots; with 0, any number.
    ParsedOperand operand(std::size_t slots = 1);
    /// Takes the next operand, which must be a single one.
    Slot slot() { return operand().slots[0]; }
    /// Takes the next operand, which must be a number.
    std::uint64_t constant();

    /// Says that the instruction is covered only on this condition.
    void require(bool condition) { covered_ = covered_ && condition; }
    /// Whether all was taken, and all that was required holds.
    [[nodiscard]] bool covered() const;

private:
    const Instruction& instruction_;
    std::string opcode_;
    std::vector<std::string> suffixes_;
    std::size_t operands_taken_ = 0;
    bool covered_ = true;
};

/// The action for any instruction. That of one which is not covered ends the run, and names it.
Action decode(const Instruction& instruction);

/// For what changes nothing but speed: prefetches, policies for the cache, pauses and `setmaxnreg`.
Action decode_hint(Pieces& pieces);

/// Takes the next type of a matrix, which must be there, and adds a dot and its name to `form`.
ElementType next_element_type(Pieces& pieces, std::string& form);

Action decode_arithmetic(Pieces& pieces);  ///< `add`, `sub`, `mul`, `mad`, `fma`, `min` and `max`.
Action decode_logic(Pieces& pieces);       ///< `and`, `or`, `xor`, `not`, `shl` and `shr`.
Action decode_lop3(Pieces& pieces);        ///< Any function of three bits.
Action decode_prmt(Pieces& pieces);        ///< Picks bytes.
Action decode_setp(Pieces& pieces);        ///< Compares.
Action decode_selp(Pieces& pieces);        ///< Chooses by a predicate.
Action decode_mov(Pieces& pieces);         ///< Copies, packs or unpacks.
Action decode_cvt(Pieces& pieces);         ///< Converts a number.

Action decode_cvta(Pieces& pieces);    ///< Converts an address.
Action decode_access(Pieces& pieces);  ///< `ld` and `st`.
Action decode_atomic(Pieces& pieces);  ///< `atom.add` and `red.add`.
Action decode_cp(Pieces& pieces);      ///< `cp.async` and its groups.
Action decode_bulk(Pieces& pieces);    ///< `cp.async.bulk` and its groups.

Action decode_barrier(Pieces& pieces);            ///< `bar` and `barrier`.
Action decode_mbarrier(Pieces& pieces);           ///< All that begin with `mbarrier`.
Action decode_arrival_of_copies(Pieces& pieces);  ///< `cp.async.mbarrier.arrive`.
Action decode_fence(Pieces& pieces);              ///< `fence` and `membar`.
Action decode_elect(Pieces& pieces);              ///< Picks one lane.

Action decode_cluster_barrier(Pieces& pieces);  ///< `barrier.cluster`, from its third part on.
Action decode_block_address(Pieces& pieces);    ///< `mapa` and `getctarank`.

Action decode_matrix_access(Pieces& pieces);  ///< `ldmatrix` and `stmatrix`.
Action decode_movmatrix(Pieces& pieces);      ///< Transposes a matrix in registers.
Action decode_mma(Pieces& pieces);            ///< `mma.sync`.
Action decode_wgmma(Pieces& pieces);          ///< `wgmma` and its groups.

}  // namespace clinic::sim::ptx
