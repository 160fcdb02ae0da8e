#include "checker/product/input.hpp"

#include <algorithm>
#include <cstring>

namespace clinic::checker {
namespace {

/// Values are put in place this many bytes at a time.
constexpr std::size_t chunk_bytes = 32;

}  // namespace

struct ProbeInput::State {
    Values values;                 // Empty for the program's own.
    std::uint32_t generation = 0;  // Counts the assignments.
    sim::LazyZeros generations;    // By chunk: that of the values in it.
    sim::LazyZeros own;            // The program's values, of chunks that have had others.
};

ProbeInput::ProbeInput(const Numbers& numbers)
    : Numbers(numbers), state_(std::make_shared<State>()) {
    state_->generations = sim::LazyZeros((region->bytes / chunk_bytes + 1) * sizeof(std::uint32_t));
    state_->own = sim::LazyZeros(region->bytes);
}

void ProbeInput::assign(Values values) const {
    state_->values = std::move(values);
    ++state_->generation;
}

void ProbeInput::randomize(std::uint64_t seed, std::uint64_t largest, double unit) const {
    if (are_integers()) {
        largest = static_cast<std::uint64_t>(
            std::min(static_cast<double>(largest), traits_of(type).largest_exact));
        unit = unit < 0 ? -1 : 1;
    }
    assign([=](std::int64_t index) { return random_number(seed, index, largest) * unit; });
}

void ProbeInput::clear() const {
    assign([](std::int64_t /*index*/) { return 0.0; });
}

const ProbeInput::Values& ProbeInput::values() const {
    return state_->values;
}

double ProbeInput::get(std::int64_t index) const {
    const std::size_t offset = index * element_size(type);
    if (state_->values) return rounded_to(type, state_->values(index));
    const bool saved = state_->generations.as<std::uint32_t>()[offset / chunk_bytes] != 0;
    return saved ? load_element(type, state_->own.as<char>() + offset) : Numbers::get(index);
}

void ProbeInput::prepare(const sim::Access& access) const {
    const std::size_t offset = access.address - region->base;
    for (std::size_t start = offset / chunk_bytes * chunk_bytes; start < offset + access.bytes;
         start += chunk_bytes) {
        std::uint32_t& generation = state_->generations.as<std::uint32_t>()[start / chunk_bytes];
        if (generation == state_->generation) continue;
        const std::size_t bytes = std::min(chunk_bytes, region->bytes - start);
        char* own = state_->own.as<char>() + start;
        if (generation == 0) std::memcpy(own, sim::at(region->base + start), bytes);
        generation = state_->generation;
        if (!state_->values) {
            std::memcpy(sim::at(region->base + start), own, bytes);
            continue;
        }
        const std::int64_t end = index_of(region->base + start + bytes);
        for (std::int64_t i = index_of(region->base + start); i < end; ++i)
            set(i, state_->values(i));
    }
}

}  // namespace clinic::checker
