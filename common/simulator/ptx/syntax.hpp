/// @file
/// Reads the text of an `asm` statement. It knows no instruction: see instructions.hpp for those.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clinic::sim::ptx {

/// Where a running statement keeps a value. Its C++ operands come first, so `%3` is in slot 3.
/// Named registers, constants and labels follow.
using Slot = std::size_t;

/// What a C++ operand passes.
struct AsmArgument {
    const char* constraint;  ///< Such as "+r".
    std::uint64_t bits;      ///< The value of an input, or the address of an output.
};

/// An operand of an instruction.
struct ParsedOperand {
    std::vector<Slot> slots;    ///< One, or those of `{a, b}`, `d|p` or `[map, {x, y}]`.
    std::int64_t offset = 0;    ///< The 16 of `[%1+16]`.
    bool is_predicate = false;  ///< It is a register that was declared with `.pred`.
    bool negated = false;       ///< It has `!` in front.
    std::optional<std::uint64_t> constant = {};  ///< Its value, if it is a number.
};

/// One instruction.
struct Instruction {
    std::string name;                     ///< With its suffixes, as "ld.global.f32".
    std::optional<ParsedOperand> guard;   ///< The `p` of `@p`.
    std::vector<ParsedOperand> operands;  ///< In their order.
    std::string unreadable;               ///< The first part that could not be read, if any.
};

/// A name that outlives the statement: a special register, or one declared outside all braces.
struct OuterName {
    std::string name;  ///< As written, but with one `%` for two.
    Slot slot;         ///< Where the instructions look for it.
};

/// A statement.
struct Listing {
    std::vector<Instruction> instructions;  ///< In their order.
    /// What each slot starts with. A label's has the index of its instruction.
    std::vector<std::uint64_t> slots;
    std::vector<OuterName> declared;    ///< The registers that it leaves for later statements.
    std::vector<OuterName> undeclared;  ///< The names that it uses and does not declare.
};

/// Reads any text. An operand with the constraint `n` becomes a constant.
Listing parse(std::string_view text, std::span<const AsmArgument> arguments);

}  // namespace clinic::sim::ptx
