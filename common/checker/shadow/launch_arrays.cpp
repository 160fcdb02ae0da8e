#include "checker/shadow/launch_arrays.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "simulator/runtime/replay.hpp"

namespace clinic::checker {
namespace {

/// The bits of an everyday integer, read as a float, are tiny or no number.
ElementType guess_type(const sim::Use& use) {
    const bool wide = use.access_bytes == 8;
    const Numbers floats{use.region, wide ? ElementType::float64 : ElementType::float32};
    constexpr std::int64_t samples = 4096;
    int lead = 0;
    for (std::int64_t i = 0; i < floats.size(); i += floats.size() / samples + 1) {
        const double value = std::abs(floats.get(i));
        if (value == 0 || *sim::at<std::uint32_t>(floats.address_of(i)) == sim::unwritten_word)
            continue;
        lead += value > 1e-30 ? 1 : -1;
    }
    if (lead >= 0) return floats.type;
    return wide ? ElementType::int64 : ElementType::int32;
}

/// Kernels written in PTX often declare their halves as integers, or not at all.
bool holds_raw_factors(const sim::Launch& launch, const sim::Use& use) {
    const sim::Region& region = *use.region;
    if (!launch.tensor || !is_short_float(launch.tensor->factors) || region.opaque) return false;
    if (!region.type) return use.write_code == 0;
    return is_integer(*region.type) && region.element_bytes() == 2;
}

std::vector<Numbers> global_numbers(const sim::Launch& launch, bool written) {
    const auto is_byte_input = [](const sim::Use& use) {
        return use.region->element_bytes() == 1 && use.write_code == 0;
    };
    // Two inputs of bytes are a product's, however many of them a load takes.
    const bool has_byte_matrices = std::ranges::count_if(launch.uses, is_byte_input) >= 2;
    std::vector<Numbers> found;
    for (const sim::Use& use : launch.uses) {
        if (use.region->space == sim::Space::shared || (use.write_code != 0) != written) continue;
        if (holds_raw_factors(launch, use)) {
            found.push_back({use.region, launch.tensor->factors});
        } else if (has_byte_matrices && is_byte_input(use)) {
            found.push_back({use.region, *use.region->type});
        } else if (const std::optional<Numbers> numbers = numbers_in(use)) {
            found.push_back(*numbers);
        }
    }
    return found;
}

}  // namespace

std::optional<Numbers> numbers_in(const sim::Use& use) {
    const sim::Region& region = *use.region;
    // Bytes that are used several at a time are packed, or are room for something else.
    if (region.opaque || (region.element_bytes() == 1 && use.access_bytes > 1)) return std::nullopt;
    if (region.type) return Numbers{use.region, *region.type};
    return use.access_bytes < 4 ? std::nullopt
                                : std::optional(Numbers{use.region, guess_type(use)});
}

std::vector<Numbers> inputs_of(const sim::Launch& launch) {
    std::vector<Numbers> inputs = global_numbers(launch, false);
    const auto position = [&](const Numbers& input) {
        return std::find_if(launch.pointers.begin(), launch.pointers.end(),
                            [&](const auto& pointer) { return pointer.region == input.region; });
    };
    std::stable_sort(inputs.begin(), inputs.end(),
                     [&](const Numbers& a, const Numbers& b) { return position(a) < position(b); });
    return inputs;
}

std::vector<Numbers> outputs_of(const sim::Launch& launch) {
    return global_numbers(launch, true);
}

std::string output_of_rerun(sim::Launch& launch, std::span<const std::uint64_t> blocks) {
    std::set<std::pair<std::uintptr_t, std::size_t>> written;
    sim::rerun(launch, blocks, [&](const sim::Access& access) {
        if (access.touch != sim::Touch::read && access.region->space != sim::Space::shared)
            written.emplace(access.address, access.bytes);
    });
    std::string output;
    for (const auto& [address, bytes] : written) output.append(sim::at<char>(address), bytes);
    return output;
}

}  // namespace clinic::checker
