#include "checker/shadow/partial_words.hpp"

namespace clinic::checker {
namespace {

constexpr std::size_t word_bytes = sizeof sim::unwritten_word;
constexpr unsigned whole_word = (1U << word_bytes) - 1;

unsigned bits_of(std::uintptr_t address, std::size_t bytes) {
    return ((1U << std::min(bytes, word_bytes)) - 1) << address % word_bytes & whole_word;
}

/// An unwritten byte still holds its part of the mark, which spares most searches.
bool may_be_unwritten(std::uintptr_t byte) {
    return *sim::at<std::uint8_t>(byte) == (sim::unwritten_word >> 8 * (byte % word_bytes) & 0xFF);
}

}  // namespace

void note_store(std::uintptr_t address, std::size_t bytes) {
    const std::uintptr_t word = address - address % word_bytes;
    if (bytes >= word_bytes) {
        partial_words.erase(partial_words.lower_bound(word),
                            partial_words.lower_bound(address + bytes));
        return;
    }
    if (*sim::at<std::uint32_t>(word) == sim::unwritten_word)
        partial_words.try_emplace(word, whole_word);
    const auto partial = partial_words.find(word);
    if (partial == partial_words.end()) return;
    partial->second &= ~bits_of(address, bytes);
    if (partial->second == 0) partial_words.erase(partial);
}

std::vector<std::uintptr_t> take_unwritten_bytes(std::uintptr_t address, std::size_t bytes) {
    std::vector<std::uintptr_t> found;
    const auto end = partial_words.lower_bound(address + bytes);
    for (auto word = partial_words.lower_bound(address - address % word_bytes); word != end;
         word = partial_words.erase(word)) {
        for (std::uintptr_t byte = word->first; byte < word->first + word_bytes; ++byte) {
            if ((word->second & bits_of(byte, 1)) != 0 && byte - address < bytes)
                found.push_back(byte);
        }
    }
    return found;
}

void move_partial_words(const sim::Region& from, const sim::Region& to) {
    note_store(to.base, std::max(to.bytes, word_bytes));
    auto word = partial_words.lower_bound(from.base);
    while (word != partial_words.end() && from.holds(word->first)) {
        partial_words.emplace(word->first - from.base + to.base, word->second);
        word = partial_words.erase(word);
    }
}

bool has_unwritten_byte(std::uintptr_t address, std::size_t bytes) {
    for (std::uintptr_t byte = address; byte < address + bytes && !partial_words.empty(); ++byte) {
        if (!may_be_unwritten(byte)) continue;
        const auto partial = partial_words.find(byte - byte % word_bytes);
        if (partial != partial_words.end() && (partial->second & bits_of(byte, 1)) != 0)
            return true;
    }
    return false;
}

}  // namespace clinic::checker
