#include "checker/shadow/writers.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "simulator/runtime/block.hpp"

namespace clinic::checker {
namespace {

constexpr std::size_t writers_per_word = 8;
constexpr std::size_t most_earlier_writers = 1 << 22;

/// A word is 4 bytes, or one element if that is smaller.
struct WrittenWords {
    std::size_t word_bytes = 4;
    sim::LazyZeros last;  // By word: its last writer's number plus 1.
    std::unordered_map<std::size_t, std::vector<std::uint32_t>> earlier;
    std::size_t begin = SIZE_MAX;
    std::size_t end = 0;
};

class WriterKeeper final : public sim::Observer {
public:
    std::map<const sim::Region*, WrittenWords> regions;
    std::vector<bool> threads;
    std::size_t earlier_writers = 0;

    void on_launch_begin(const sim::Launch& /*launch*/) override { forget_writers(); }

    void on_stray(const sim::Access& access, sim::Stray /*why*/) override {
        const bool shared = access.region != nullptr && access.region->space == sim::Space::shared;
        if (sim::running != nullptr && access.touch != sim::Touch::read && !shared) note_thread();
    }

    void note_thread() {
        if (sim::running->number >= threads.size())
            threads.resize(2 * std::size_t{sim::running->number} + 1);
        threads[sim::running->number] = true;
    }
};

WriterKeeper& writers() {
    static auto* one = new WriterKeeper;
    return *one;
}

void keep_earlier(WrittenWords& words, std::size_t word, std::uint32_t thread) {
    if (writers().earlier_writers >= most_earlier_writers) return;
    std::vector<std::uint32_t>& earlier = words.earlier[word];
    const std::uint32_t block_threads = sim::current_launch->block_threads();
    if (earlier.size() >= writers_per_word &&
        earlier.back() / block_threads == thread / block_threads)
        return;
    earlier.push_back(thread);
    ++writers().earlier_writers;
}

}  // namespace

void record_writer(const sim::Access& access) {
    if (access.region->space == sim::Space::shared) return;
    writers().note_thread();
    WrittenWords& words = writers().regions[access.region];
    if (words.end == 0) {
        if (const std::size_t bytes = access.region->element_bytes(); bytes != 0)
            words.word_bytes = std::min(bytes, words.word_bytes);
        words.last = sim::LazyZeros((access.region->bytes / words.word_bytes + 1) * 4);
    }
    const std::size_t word_bytes = words.word_bytes;
    const std::size_t offset = access.address - access.region->base;
    const std::size_t end = (offset + access.bytes + word_bytes - 1) / word_bytes;
    words.begin = std::min(words.begin, offset / word_bytes);
    words.end = std::max(words.end, end);
    for (std::size_t word = offset / word_bytes; word < end; ++word) {
        std::uint32_t& last = words.last.as<std::uint32_t>()[word];
        if (last != 0 && last != sim::running->number + 1) keep_earlier(words, word, last - 1);
        last = sim::running->number + 1;
    }
}

std::vector<std::int64_t> written_elements(const Numbers& output) {
    std::vector<std::int64_t> elements;
    const WrittenWords& words = writers().regions[output.region];
    const std::size_t step = element_size(output.type) / words.word_bytes;
    for (std::size_t element = words.begin / step; element * step < words.end; ++element) {
        const auto index = static_cast<std::int64_t>(element);
        if (index < output.size() && words.last.as<std::uint32_t>()[element * step] != 0)
            elements.push_back(index);
    }
    return elements;
}

std::vector<std::uint32_t> writers_of(const Numbers& output, std::int64_t element) {
    const WrittenWords& words = writers().regions[output.region];
    const std::size_t word = element * element_size(output.type) / words.word_bytes;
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
            blocks.push_back(thread / sim::current_launch->block_threads());
        }
    }
    std::sort(blocks.begin(), blocks.end());
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
    return blocks;
}

bool writers_are_complete() {
    return writers().earlier_writers < most_earlier_writers;
}

std::int64_t writing_threads() {
    return std::count(writers().threads.begin(), writers().threads.end(), true);
}

void forget_writers() {
    writers() = {};
}

sim::Observer* writer_keeper() {
    return &writers();
}

}  // namespace clinic::checker
