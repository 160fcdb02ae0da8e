/// @file
/// The mark for unwritten memory is a whole word, and a store of one or two bytes spoils it. This
/// keeps which bytes of such a word are still unwritten. Halves and bfloat16s need no such record,
/// since half of the mark is a NaN that no arithmetic gives.
#pragma once

#include <cstring>
#include <map>

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// By the address of a word that is partly written: a bit for each byte that is not. Threads nearly
/// always fill a word soon after they begin it, so there are few.
inline std::map<std::uintptr_t, unsigned>& partial_words = *new std::map<std::uintptr_t, unsigned>;

/// Whether numbers of this type have half of the mark each.
constexpr bool is_marked_by_halves(std::optional<ElementType> type) {
    return type == ElementType::float16 || type == ElementType::bfloat16;
}

/// The bytes that one mark takes, among numbers of this type.
constexpr std::size_t mark_bytes(std::optional<ElementType> type) {
    return is_marked_by_halves(type) ? 2 : sizeof sim::unwritten_word;
}

/// Whether the mark, of mark_bytes(), is at this address.
inline bool is_mark(std::uintptr_t address, std::size_t bytes) {
    if (bytes != 2) return std::memcmp(sim::at(address), &sim::unwritten_word, bytes) == 0;
    std::uint16_t half = 0;
    std::memcpy(&half, sim::at(address), bytes);
    return half == sim::unwritten_word >> 16 || half == (sim::unwritten_word & 0xFFFF);
}

/// Whether the number at this address has the mark, or lies in it.
inline bool is_unwritten(ElementType type, std::uintptr_t address) {
    return is_mark(address / mark_bytes(type) * mark_bytes(type), mark_bytes(type));
}

/// Sees a store, just before it happens.
void note_store(std::uintptr_t address, std::size_t bytes);

/// Forgets the partial words among these bytes. Returns the addresses of their unwritten bytes.
std::vector<std::uintptr_t> take_unwritten_bytes(std::uintptr_t address, std::size_t bytes);

/// The contents of a region go to another.
void move_partial_words(const sim::Region& from, const sim::Region& to);

/// Whether one of these bytes is an unwritten byte of a partial word.
bool has_unwritten_byte(std::uintptr_t address, std::size_t bytes);

}  // namespace clinic::checker
