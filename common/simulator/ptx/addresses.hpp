/// @file
/// PTX's addresses. Those of global memory are plain pointers; those of shared memory have 32 bits.
#pragma once

#include "simulator/ptx/instructions.hpp"
#include "simulator/runtime/memory.hpp"

namespace clinic::sim {

/// What is wrong with the address that an instruction is given.
enum class AddressFlaw {
    not_shared,   ///< The instruction works on shared memory, and the address leads elsewhere.
    not_global,   ///< It works on global memory, and the address leads into shared memory.
    not_pointer,  ///< It takes a pointer, and is given a 32-bit shared address.
    misaligned,   ///< The address is in shared memory, but off the boundary that it needs.
};

/// An address that the running thread's instruction cannot use.
struct BadAddress {
    const char* instruction = "";                ///< Such as "ldmatrix".
    AddressFlaw flaw = AddressFlaw::not_shared;  ///< What is wrong with it.
    std::uintptr_t pointer = 0;                  ///< Where it leads; 0 if that is not known.
    std::size_t bytes = 0;                       ///< The size of the access, and its boundary.
};

namespace ptx {

/// The memory that an instruction names. One that names none takes a pointer to any.
enum class StateSpace { generic, global, shared };

/// Takes the first suffix that names a state space.
StateSpace state_space(Pieces& pieces);

/// The pointer for the 18 bits of a shared address that a wgmma's descriptor has. If they lead near
/// no array, that ends the launch.
std::uintptr_t described_place(std::uint32_t low_bits);

/// An operand in square brackets.
class Address {
public:
    /// For accesses of that size, by an instruction that findings call `name`.
    Address(const ParsedOperand& operand, StateSpace space, std::size_t bytes, const char* name)
        : slot_(operand.slots[0]),
          offset_(operand.offset),
          space_(space),
          bytes_(bytes),
          name_(name) {}

    /// Where it leads. If it has an AddressFlaw, that ends the launch.
    [[nodiscard]] void* in(const Frame& frame) const;

private:
    [[noreturn]] void refuse(AddressFlaw flaw, std::uintptr_t pointer) const;

    Slot slot_;
    std::int64_t offset_;
    StateSpace space_;
    std::size_t bytes_;
    const char* name_;
};

}  // namespace ptx
}  // namespace clinic::sim
