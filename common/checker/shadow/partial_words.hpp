/// @file
/// The mark for unwritten memory is a whole word, and a store of one or two bytes spoils it. This
/// keeps which bytes of such a word are still unwritten.
#pragma once

#include <map>

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// By the address of a word that is partly written: a bit for each byte that is not. Threads nearly
/// always fill a word soon after they begin it, so there are few.
inline std::map<std::uintptr_t, unsigned>& partial_words = *new std::map<std::uintptr_t, unsigned>;

/// Sees a store, just before it happens.
void note_store(std::uintptr_t address, std::size_t bytes);

/// Forgets the partial words among these bytes. Returns the addresses of their unwritten bytes.
std::vector<std::uintptr_t> take_unwritten_bytes(std::uintptr_t address, std::size_t bytes);

/// Whether one of these bytes, which lie in one word, is an unwritten byte of a partial word.
bool has_unwritten_byte(std::uintptr_t address, std::size_t bytes);

}  // namespace clinic::checker
