#include "checker/shadow/writers.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

#include "simulator/runtime/block.hpp"

namespace clinic::checker {
namespace {

constexpr std::size_t longest_journal = 1 << 21;
constexpr std::size_t writers_per_word = 8;
constexpr std::size_t most_earlier_writers = 1 << 22;

/// A word is 4 bytes, or one element if that is smaller.
struct WrittenWords {
    int word_bits = 2;                       // A word has 2 to the power of this many bytes.
    std::vector<bool> checked;               // By word: a checked block wrote it.
    std::vector<std::size_t> checked_words;  // The same, as a list.
    bool lost_writers = false;               // Other words have had several writers.
    sim::LazyZeros last;                     // By word: its last writer's number plus 1.
    std::unordered_map<std::size_t, std::vector<std::uint32_t>> earlier;
    std::size_t begin = SIZE_MAX;
    std::size_t end = 0;
    std::size_t count = 0;  // Of the words between those that were written.

    [[nodiscard]] std::size_t word_of(const Numbers& output, std::int64_t element) const {
        return element * element_size(output.type) >> word_bits;
    }
};

class WriterKeeper final : public sim::Observer {
public:
    std::map<const sim::Region*, WrittenWords> regions;
    std::vector<bool> threads;
    std::size_t earlier_writers = 0;
    std::int64_t bytes = 0;
    Journal journal;

    void on_launch_begin(const sim::Launch& /*launch*/) override { forget_writers(); }

    void on_stray(const sim::Access& access, sim::Stray /*why*/) override {
        const bool shared = access.region != nullptr && access.region->space == sim::Space::shared;
        if (sim::running != nullptr && access.touch != sim::Touch::read && !shared)
            note_thread(sim::running->number);
    }

    void note_thread(std::uint32_t thread) {
        if (thread >= threads.size()) threads.resize(2 * std::size_t{thread} + 1);
        threads[thread] = true;
    }
};

WriterKeeper& writers() {
    static auto* one = new WriterKeeper;
    return *one;
}

WrittenWords& words_of(const sim::Region& region) {
    WrittenWords& words = writers().regions[&region];
    if (words.end != 0) return words;
    words.word_bits = std::countr_zero(region.element_bytes() | sizeof(std::uint32_t));
    const std::size_t count = (region.bytes >> words.word_bits) + 1;
    words.last = sim::LazyZeros(count * sizeof(std::uint32_t));
    words.last.prefer_huge_pages();
    words.checked.resize(count);
    return words;
}

void keep_earlier(WrittenWords& words, std::size_t word, std::uint32_t thread) {
    words.lost_writers |= !words.checked[word];
    if (!words.checked[word]) return;
    if (writers().earlier_writers >= most_earlier_writers) return;
    std::vector<std::uint32_t>& earlier = words.earlier[word];
    const std::uint32_t block_threads = sim::current_launch->cluster_threads();
    if (earlier.size() >= writers_per_word &&
        earlier.back() / block_threads == thread / block_threads)
        return;
    earlier.push_back(thread);
    ++writers().earlier_writers;
}

[[gnu::always_inline]] inline std::optional<std::uint32_t> note_writer(WriterKeeper& keeper,
                                                                       WrittenWords& words,
                                                                       const sim::Access& access,
                                                                       std::uint32_t thread,
                                                                       bool checked) {
    keeper.note_thread(thread);
    const std::size_t offset = access.address - access.region->base;
    const std::size_t begin = offset >> words.word_bits;
    const std::size_t end = ((offset + access.bytes - 1) >> words.word_bits) + 1;
    words.begin = std::min(words.begin, begin);
    words.end = std::max(words.end, end);
    if (checked && !words.checked[begin] && overwritten() != nullptr) overwritten()->keep(access);
    std::optional<std::uint32_t> previous;
    for (std::size_t word = begin; word < end; ++word) {
        std::uint32_t& last = words.last.as<std::uint32_t>()[word];
        if (checked && !words.checked[word]) {
            words.checked[word] = true;
            words.checked_words.push_back(word);
        }
        if (last == 0) {
            keeper.bytes += 1 << words.word_bits;
            ++words.count;
        } else {
            previous = last - 1;
            if (*previous != thread) keep_earlier(words, word, *previous);
        }
        last = thread + 1;
    }
    return previous;
}

}  // namespace

std::optional<std::uint32_t> record_writer(const sim::Access& access, bool checked) {
    if (access.region->space == sim::Space::shared) return std::nullopt;
    return note_writer(writers(), words_of(*access.region), access, sim::running->number, checked);
}

std::optional<std::uint64_t> record_writers(std::span<const Store> stores, std::uintptr_t shift,
                                            std::uint64_t block) {
    WriterKeeper& keeper = writers();
    WrittenWords& words = words_of(*stores.front().access.region);
    const std::uint32_t threads = sim::current_launch->cluster_threads();
    std::optional<std::uint64_t> other;
    for (auto [access, rank] : stores) {
        access.address += shift;
        const auto previous = note_writer(keeper, words, access, block * threads + rank, false);
        if (previous && access.touch == sim::Touch::write && *previous / threads != block)
            other = *previous / threads;
    }
    return other;
}

bool was_written(const sim::Access& access) {
    const WrittenWords& words = writers().regions[access.region];
    const std::size_t word = (access.address - access.region->base) >> words.word_bits;
    return word < words.end && words.last.as<std::uint32_t>()[word] != 0;
}

Cells written_elements(const Numbers& output) {
    Cells elements;
    const WrittenWords& words = writers().regions[output.region];
    const auto* last = words.last.as<std::uint32_t>();
    const auto step = static_cast<std::int64_t>(words.word_of(output, 1));
    const std::int64_t end = std::min<std::int64_t>(output.size(), (words.end + step - 1) / step);
    const bool no_gaps = words.count == words.end - words.begin && words.begin % step == 0;
    for (std::int64_t first = words.end == 0 ? 0 : words.begin / step; first < end; ++first) {
        std::int64_t next = no_gaps ? end : first;
        while (next < end && last[next * step] != 0) ++next;
        if (next > first) elements.append(first, next);
        first = next;
    }
    return elements;
}

std::vector<std::int64_t> checked_elements(const Numbers& output) {
    const WrittenWords& words = writers().regions[output.region];
    const std::size_t step = words.word_of(output, 1);
    std::vector<std::int64_t> elements;
    for (const std::size_t word : words.checked_words) {
        if (word % step == 0) elements.push_back(static_cast<std::int64_t>(word / step));
    }
    // They come in rising runs, which merging is quick on.
    std::ranges::stable_sort(elements);
    if (!elements.empty() && elements.back() == output.size()) elements.pop_back();
    return elements;
}

std::vector<std::int64_t> elements_last_written_by(const Numbers& output,
                                                   const std::vector<std::uint64_t>& blocks) {
    const WrittenWords& words = writers().regions[output.region];
    const std::size_t step = words.word_of(output, 1);
    const std::uint32_t block_threads = sim::current_launch->cluster_threads();
    std::vector<bool> wanted(sim::current_launch->clusters());
    for (const std::uint64_t block : blocks) wanted[block] = true;
    const auto is_wanted = [&](std::size_t word) {
        const std::uint32_t last = words.last.as<std::uint32_t>()[word];
        return last != 0 && wanted[(last - 1) / block_threads];
    };
    std::vector<std::int64_t> elements;
    // The blocks of a sample have written only checked words, which spares a search of all.
    const sim::Launch& launch = *sim::current_launch;
    const auto is_sampled = [&](std::uint64_t block) {
        return std::ranges::binary_search(launch.sample, block);
    };
    if (!launch.trimmed && std::ranges::all_of(blocks, is_sampled)) {
        elements = checked_elements(output);
        std::erase_if(elements, [&](std::int64_t element) { return !is_wanted(element * step); });
        return elements;
    }
    const std::size_t end = std::min(words.end, words.word_of(output, output.size()));
    for (std::size_t word = words.begin / step * step; word < end; word += step) {
        if (is_wanted(word)) elements.push_back(static_cast<std::int64_t>(word / step));
    }
    return elements;
}

std::int64_t written_bytes() {
    return writers().bytes;
}

std::vector<std::uint32_t> writers_of(const Numbers& output, std::int64_t element) {
    const WrittenWords& words = writers().regions[output.region];
    const std::size_t word = words.word_of(output, element);
    if (word >= words.end || words.last.as<std::uint32_t>()[word] == 0) return {};
    const auto earlier = words.earlier.find(word);
    std::vector<std::uint32_t> threads =
        earlier == words.earlier.end() ? std::vector<std::uint32_t>{} : earlier->second;
    threads.push_back(words.last.as<std::uint32_t>()[word] - 1);
    return threads;
}

std::vector<std::uint64_t> blocks_writing(const Numbers& output,
                                          const std::vector<std::int64_t>& elements) {
    std::vector<std::uint64_t> blocks;
    for (const std::int64_t element : elements) {
        for (const std::uint32_t thread : writers_of(output, element)) {
            blocks.push_back(thread / sim::current_launch->cluster_threads());
        }
    }
    std::sort(blocks.begin(), blocks.end());
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
    return blocks;
}

bool knows_writers_of(const Numbers& output, std::int64_t element) {
    const WrittenWords& words = writers().regions[output.region];
    return !words.lost_writers || words.checked[words.word_of(output, element)];
}

bool writers_are_complete() {
    return writers().earlier_writers < most_earlier_writers;
}

std::int64_t writing_threads() {
    return std::count(writers().threads.begin(), writers().threads.end(), true);
}

Journal* overwritten() {
    return writers().journal.size() < longest_journal ? &writers().journal : nullptr;
}

void forget_writers() {
    writers() = {};
}

sim::Observer* writer_keeper() {
    return &writers();
}

}  // namespace clinic::checker
