#include "simulator/ptx/instructions.hpp"

#include <array>

#include "simulator/runtime/block.hpp"
#include "simulator/runtime/observer.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::sim::ptx {
namespace {

Action decode_branch(Pieces& pieces) {
    pieces.ignore("uni");
    return [label = pieces.slot()](Frame& frame) { frame.next = frame[label]; };
}

Action decode_trap(Pieces& /*pieces*/) {
    return [](Frame& /*frame*/) { trap(); };
}

struct Family {
    const char* opcodes;
    Action (*decode)(Pieces&);
};

constexpr std::array families = {
    Family{"mma", decode_mma},
    Family{"wgmma", decode_wgmma},
    Family{"ldmatrix stmatrix", decode_matrix_access},
    Family{"movmatrix", decode_movmatrix},
    Family{"cp", decode_cp},
    Family{"ld st", decode_access},
    Family{"atom red", decode_atomic},
    Family{"cvta", decode_cvta},
    Family{"mapa getctarank", decode_block_address},
    Family{"cvt", decode_cvt},
    Family{"mov", decode_mov},
    Family{"add sub mul mad fma min max", decode_arithmetic},
    Family{"and or xor not shl shr", decode_logic},
    Family{"lop3", decode_lop3},
    Family{"prmt", decode_prmt},
    Family{"setp", decode_setp},
    Family{"selp", decode_selp},
    Family{"bra", decode_branch},
    Family{"bar barrier", decode_barrier},
    Family{"mbarrier", decode_mbarrier},
    Family{"elect", decode_elect},
    Family{"membar fence", decode_fence},
    Family{"trap", decode_trap},
    Family{"prefetch prefetchu createpolicy nanosleep setmaxnreg", decode_hint},
};

}  // namespace

Pieces::Pieces(const Instruction& instruction) : instruction_(instruction) {
    const std::string& name = instruction.name;
    std::size_t dot = name.find('.', 1);
    opcode_ = name.substr(0, dot);
    while (dot != std::string::npos) {
        const std::size_t start = dot + 1;
        dot = name.find('.', start);
        suffixes_.push_back(name.substr(start, dot - start));
    }
}

std::string Pieces::suffix(std::string_view patterns) {
    for (auto one = suffixes_.begin(); one != suffixes_.end(); ++one) {
        if (!matches_any(*one, patterns)) continue;
        std::string taken = std::move(*one);
        suffixes_.erase(one);
        return taken;
    }
    return "";
}

void Pieces::ignore(std::string_view patterns) {
    std::erase_if(suffixes_, [&](const std::string& one) { return matches_any(one, patterns); });
}

Type Pieces::type() {
    const std::optional<Type> type = type_of(suffix("[busf][0-9]* bf16* tf32 pred"));
    require(type.has_value());
    return type.value_or(Type{});
}

std::size_t Pieces::operands_left() const {
    return instruction_.operands.size() - operands_taken_;
}

ParsedOperand Pieces::operand(std::size_t slots) {
    require(operands_left() > 0);
    if (operands_left() == 0) return {{0}};
    const ParsedOperand& next = instruction_.operands[operands_taken_++];
    require(slots == 0 || next.slots.size() == slots);
    return next;
}

std::uint64_t Pieces::constant() {
    const std::optional<std::uint64_t> value = operand().constant;
    require(value.has_value());
    return value.value_or(0);
}

bool Pieces::covered() const {
    return covered_ && suffixes_.empty() && operands_left() == 0;
}

Action decode_hint(Pieces& pieces) {
    pieces.ignore("*");
    while (pieces.operands_left() > 0) pieces.operand(0);
    return [](Frame& /*frame*/) {};
}

Action decode(const Instruction& instruction) {
    Pieces pieces(instruction);
    std::string what = "the PTX instruction " + instruction.name;
    for (const Family& family : families) {
        if (!matches_any(pieces.opcode(), family.opcodes)) continue;
        Action action = family.decode(pieces);
        if (!instruction.unreadable.empty()) {
            what += sformat(" with `{}`", instruction.unreadable);
        } else if (pieces.covered()) {
            return action;
        }
    }
    return [what](Frame& /*frame*/) { not_covered(what); };
}

}  // namespace clinic::sim::ptx
