#include "simulator/ptx/types.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>

#include "support/pattern.hpp"

namespace clinic::sim::ptx {
namespace {

ShortFormat format_of(const Type& type) {
    return type.encoding == NumberEncoding::bfloat ? ShortFormat::bfloat16 : ShortFormat::float16;
}

template <typename T>
T result_in(ShortOperation operation, T a, T b, T c) {
    if (operation == ShortOperation::fma) return std::fma(a, b, c);
    if (operation == ShortOperation::mul) return a * b;
    return operation == ShortOperation::add ? a + b : a - b;
}

}  // namespace

long double Type::value_of(std::uint64_t value) const {
    if (is_signed()) return static_cast<std::int64_t>(widen(value));
    if (is_integer()) return widen(value);
    if (bits == 64) return std::bit_cast<double>(value);
    if (bits == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(value));
    return short_value(format_of(*this), static_cast<std::uint16_t>(value));
}

std::uint64_t Type::bits_of(long double value) const {
    if (is_integer()) {
        const long double end = std::ldexp(1.0L, is_signed() ? bits - 1 : bits);
        const long double inside =
            std::isnan(value) ? 0 : std::clamp(value, is_signed() ? -end : 0, end - 1);
        return is_signed() ? static_cast<std::int64_t>(inside) : static_cast<std::uint64_t>(inside);
    }
    const auto wide = static_cast<double>(value);
    if (bits == 64) return std::bit_cast<std::uint64_t>(wide);
    if (bits == 16) return short_rounded(format_of(*this), value, Rounding::rn);
    constexpr std::uint32_t gpu_nan = 0x7FFFFFFF;
    return std::isnan(wide) ? gpu_nan : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

std::uint64_t Type::result_of(ShortOperation operation, std::uint64_t a, std::uint64_t b,
                              std::uint64_t c) const {
    if (bits == 16) return short_results(format_of(*this), operation, ShortClamp::none, a, b, c);
    return bits_of(bits == 32
                       ? result_in<float>(operation, value_of(a), value_of(b), value_of(c))
                       : result_in<double>(operation, value_of(a), value_of(b), value_of(c)));
}

std::optional<Type> type_of(std::string_view suffix) {
    if (suffix == "pred") return Type{NumberEncoding::natural, 1};
    if (suffix == "tf32") return Type{NumberEncoding::tf32, 32};
    const int count = suffix.ends_with("x2") ? 2 : 1;
    if (matches_any(suffix, "bf16 bf16x2")) return Type{NumberEncoding::bfloat, 16, count};
    if (!matches_any(suffix, "[bus]8 [busf]16 [busf]32 [busf]64 f16x2")) return std::nullopt;
    const NumberEncoding encoding = suffix[0] == 'f'   ? NumberEncoding::ieee
                                    : suffix[0] == 's' ? NumberEncoding::twos_complement
                                                       : NumberEncoding::natural;
    return Type{encoding, std::stoi(std::string(suffix.substr(1))), count};
}

}  // namespace clinic::sim::ptx
