/// @file
/// The instructions that work on registers alone.
#include <array>
#include <cmath>

#include "simulator/ptx/instructions.hpp"
#include "support/pattern.hpp"

namespace clinic::sim::ptx {
namespace {

using Bits = std::uint64_t;

/// The action `d = function(a, b, c)`, for an instruction with this many inputs.
template <typename Function>
Action computing(Pieces& pieces, std::size_t inputs, Function function) {
    const Slot d = pieces.slot();
    std::array<Slot, 3> in{};
    for (std::size_t i = 0; i < inputs; ++i) in.at(i) = pieces.slot();
    return [=](Frame& frame) { frame[d] = function(frame[in[0]], frame[in[1]], frame[in[2]]); };
}

Action float_arithmetic(Pieces& pieces, Type type) {
    const std::string& opcode = pieces.opcode();
    pieces.ignore("rn");
    pieces.require(!matches_any(opcode, "min max"));
    ShortOperation operation = ShortOperation::fma;
    if (opcode == "add") operation = ShortOperation::add;
    if (opcode == "sub") operation = ShortOperation::sub;
    if (opcode == "mul") operation = ShortOperation::mul;
    return computing(pieces, operation == ShortOperation::fma ? 3 : 2,
                     [=](Bits a, Bits b, Bits c) { return type.result_of(operation, a, b, c); });
}

Action integer_product(Pieces& pieces, Type type) {
    const std::string half = pieces.suffix("lo hi wide");
    pieces.require(!half.empty());
    const int shift = half == "hi" ? type.bits : 0;
    const bool adds = pieces.opcode() == "mad";
    const auto wide = [=](Bits value) -> __uint128_t {
        value = type.widen(value);
        return type.is_signed() ? __int128_t{static_cast<std::int64_t>(value)} : __int128_t{value};
    };
    return computing(pieces, adds ? 3 : 2, [=](Bits a, Bits b, Bits c) {
        return static_cast<Bits>(wide(a) * wide(b) >> shift) + (adds ? c : 0);
    });
}

/// The rounding of a float to TF32: to the nearest, and a tie away from zero or to the even one.
Bits to_tf32(Bits value, bool ties_away) {
    constexpr Bits unit = 1 << 13;
    const bool is_nan = (value & 0x7FFFFFFF) > 0x7F800000;
    if (is_nan) return (ties_away ? value : 0x7FFFFFFF) / unit * unit;
    return (value + unit / 2 - (ties_away || (value & unit) != 0 ? 0 : 1)) / unit * unit;
}

Action float_to_integer(Pieces& pieces, Type to, Type from) {
    pieces.ignore("sat");
    const std::string rounding = pieces.suffix("r[nzmp]i");
    pieces.require(!rounding.empty());
    const auto whole = [direction = rounding.empty() ? 'n' : rounding[1]](long double value) {
        if (direction == 'n') return std::nearbyint(value);
        if (direction == 'z') return std::trunc(value);
        return direction == 'm' ? std::floor(value) : std::ceil(value);
    };
    return computing(pieces, 1,
                     [=](Bits a, Bits, Bits) { return to.bits_of(whole(from.value_of(a))); });
}

}  // namespace

Action decode_arithmetic(Pieces& pieces) {
    const Type type = pieces.type();
    const std::string& opcode = pieces.opcode();
    if (!type.is_integer()) return float_arithmetic(pieces, type);
    if (opcode == "add") return computing(pieces, 2, [](Bits a, Bits b, Bits) { return a + b; });
    if (opcode == "sub") return computing(pieces, 2, [](Bits a, Bits b, Bits) { return a - b; });
    if (!matches_any(opcode, "min max")) return integer_product(pieces, type);
    return computing(pieces, 2, [type, least = opcode == "min"](Bits a, Bits b, Bits) {
        return (type.value_of(a) < type.value_of(b)) == least ? a : b;
    });
}

Action decode_logic(Pieces& pieces) {
    const Type type = pieces.type();
    const std::string& opcode = pieces.opcode();
    if (opcode == "not") return computing(pieces, 1, [](Bits a, Bits, Bits) { return ~a; });
    if (opcode == "and") return computing(pieces, 2, [](Bits a, Bits b, Bits) { return a & b; });
    if (opcode == "or") return computing(pieces, 2, [](Bits a, Bits b, Bits) { return a | b; });
    if (opcode == "xor") return computing(pieces, 2, [](Bits a, Bits b, Bits) { return a ^ b; });
    return computing(pieces, 2, [type, left = opcode == "shl"](Bits a, Bits b, Bits) -> Bits {
        const std::uint32_t by = std::min(static_cast<std::uint32_t>(b), 64U);
        if (left) return __uint128_t{a} << by;
        if (!type.is_signed()) return __uint128_t{type.widen(a)} >> by;
        return __int128_t{static_cast<std::int64_t>(type.widen(a))} >> by;
    });
}

Action decode_lop3(Pieces& pieces) {
    pieces.type();
    const std::array slots{pieces.slot(), pieces.slot(), pieces.slot(), pieces.slot()};
    return [slots, table = pieces.constant()](Frame& frame) {
        Bits result = 0;
        for (int row = 0; row < 8; ++row) {
            Bits matching = (table >> row & 1) != 0 ? ~Bits{0} : 0;
            for (int i = 1; i <= 3; ++i)
                matching &= (row >> (3 - i) & 1) != 0 ? frame[slots[i]] : ~frame[slots[i]];
            result |= matching;
        }
        frame[slots[0]] = result;
    };
}

Action decode_prmt(Pieces& pieces) {
    pieces.type();
    return computing(pieces, 3, [](Bits a, Bits b, Bits selectors) {
        const Bits bytes = b << 32 | static_cast<std::uint32_t>(a);
        Bits result = 0;
        for (int i = 0; i < 4; ++i, selectors >>= 4) {
            const Bits byte = bytes >> (selectors % 8 * 8) & 0xFF;
            result |= ((selectors & 8) != 0 ? byte / 0x80 * 0xFF : byte) << (8 * i);
        }
        return result;
    });
}

Action decode_setp(Pieces& pieces) {
    const std::string test = pieces.suffix("eq ne lt le gt ge lo ls hi hs");
    const std::string join = pieces.suffix("and or");
    const Type type = pieces.type();
    pieces.require(!test.empty() && type.count == 1);
    const bool if_less = matches_any(test, "ne l?");
    const bool if_equal = matches_any(test, "eq le ge ls hs");
    const bool if_greater = matches_any(test, "ne g? h?");
    const std::array slots{pieces.slot(), pieces.slot(), pieces.slot()};
    const std::optional<ParsedOperand> other =
        join.empty() ? std::nullopt : std::optional(pieces.operand());
    return [=, both = join == "and"](Frame& frame) {
        const long double a = type.value_of(frame[slots[1]]);
        const long double b = type.value_of(frame[slots[2]]);
        bool result = (if_less && a < b) || (if_equal && a == b) || (if_greater && a > b);
        if (other && result == both) result = frame.holds(*other);
        frame[slots[0]] = result ? 1 : 0;
    };
}

Action decode_selp(Pieces& pieces) {
    pieces.type();
    const std::array slots{pieces.slot(), pieces.slot(), pieces.slot()};
    return [slots, test = pieces.operand()](Frame& frame) {
        frame[slots[0]] = frame[slots[frame.holds(test) ? 1 : 2]];
    };
}

Action decode_mov(Pieces& pieces) {
    const Type type = pieces.type();
    const std::vector<Slot> to = pieces.operand(0).slots;
    const std::vector<Slot> from = pieces.operand(0).slots;
    const Type from_part{NumberEncoding::natural,
                         type.bits * type.count / static_cast<int>(from.size())};
    const std::size_t to_bits = type.bits * type.count / to.size();
    pieces.require(from_part.bits > 0);
    return [=](Frame& frame) {
        Bits whole = 0;
        for (std::size_t i = 0; i < from.size(); ++i)
            whole |= from_part.widen(frame[from[i]]) << (i * from_part.bits);
        for (std::size_t i = 0; i < to.size(); ++i) frame[to[i]] = whole >> (i * to_bits);
    };
}

Action decode_cvt(Pieces& pieces) {
    const Type to = pieces.type();
    const Type from = pieces.type();
    pieces.require(from.count == 1);
    if (to.encoding == NumberEncoding::tf32) {
        const bool ties_away = pieces.suffix("rna rn") == "rna";
        return computing(pieces, 1, [=](Bits a, Bits, Bits) { return to_tf32(a, ties_away); });
    }
    if (to.is_integer() && !from.is_integer()) return float_to_integer(pieces, to, from);
    if (to.is_integer() && !pieces.flag("sat"))
        return computing(pieces, 1, [=](Bits a, Bits, Bits) { return to.widen(from.widen(a)); });
    pieces.ignore("rn");
    if (from.encoding == NumberEncoding::bfloat && to.bits == 32)
        return computing(pieces, 1, [](Bits a, Bits, Bits) { return a << 16; });
    // Of a pair, the first goes into the upper half.
    return computing(pieces, to.count, [=](Bits a, Bits b, Bits) {
        const Bits first = to.bits_of(from.value_of(a));
        return to.count == 1 ? first : first << to.bits | to.bits_of(from.value_of(b));
    });
}

}  // namespace clinic::sim::ptx
