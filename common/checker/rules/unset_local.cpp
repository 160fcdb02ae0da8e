#include "checker/rules/unset_local.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "checker/arithmetic/unset_patterns.hpp"
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/shadow/partial_words.hpp"
#include "checker/shadow/writers.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/replay.hpp"
#include "simulator/runtime/tensor_core.hpp"
#include "simulator/runtime/tensor_sums.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::checker {
namespace {

/// Whether threads copy an input into an array and then wait for each other, though they have no
/// array in common.
bool has_tiles_of_its_own(const sim::Launch& launch) {
    const auto is_shared = [](const sim::Use& use) {
        return use.region->space == sim::Space::shared;
    };
    const auto fills_an_array = [](const sim::Use& use) {
        return use.read_code != 0 && use.write_code == 0 &&
               matches_any(place_of(use.read_code).text(), "*\\]=[!=]* *\\][[:space:]]=[!=]*");
    };
    return launch.barriers > 0 && std::ranges::any_of(launch.uses, fills_an_array) &&
           std::ranges::none_of(launch.uses, is_shared);
}

constexpr double tiny = 0x1p-20;

/// Replays the element's blocks on inputs so small that nothing but a pattern can show.
void replay_on_tiny_inputs(sim::Launch& launch, const Numbers& output, std::int64_t element) {
    for (const Numbers& input : inputs_of(launch)) {
        if (input.size() > 1) input.randomize(0, 1, tiny);
    }
    sim::fill(*output.region, 0);
    sim::rerun(launch, blocks_writing(output, {element}));
}

/// The pattern shows as it is if it began a sum, and times an input if it was a factor. If it may
/// have been both factors, it shows as an overflow.
bool replay_shows_pattern(sim::Launch& launch, const Numbers& output, std::int64_t element,
                          bool may_be_both) {
    const auto answer = sim::experiment(launch, [&] {
        replay_on_tiny_inputs(launch, output, element);
        const bool shows = holds_pattern(output, element, 1) ||
                           holds_pattern(output, element, tiny) ||
                           (may_be_both && !(std::abs(output.get(element)) < 1e70));
        return std::string(shows ? "yes" : "");
    });
    return answer == "yes";
}

/// Whether the tensor cores are given a pattern for a factor, and that spoils the element.
bool multiplies_pattern(sim::Launch& launch, const Numbers& output, std::int64_t element) {
    const auto answer = sim::experiment(launch, [&] {
        bool given = false;
        sim::tensor_arithmetic = [&](const sim::Mma& mma, const sim::DenseTile& a,
                                     const sim::DenseTile& b, sim::DenseTile& sums) {
            given |= std::ranges::any_of(std::span(a).first(mma.m * mma.k), is_huge) ||
                     std::ranges::any_of(std::span(b).first(mma.k * mma.n), is_huge);
            sim::add_products(mma, a, b, sums);
        };
        replay_on_tiny_inputs(launch, output, element);
        return std::string(given && may_hold_pattern(output, element) ? "yes" : "");
    });
    return answer == "yes";
}

Finding describe_unset_factor(const sim::Site& site, const Numbers& output, std::int64_t spoiled) {
    Finding finding = error_at(site.place(), "uninitialized",
                               "the tensor cores are given registers that were never set");
    finding.details = {sformat("that leaves garbage in {} of {}", counted(spoiled, "element"),
                               name_of(*output.region))};
    finding.advice =
        "load every fragment of both factors, and each of its registers, before the product";
    finding.lesson = lesson_on::mma_tiles;
    return finding;
}

}  // namespace

void look_for_unset_local(sim::Launch& launch) {
    for (const Numbers& output : outputs_of(launch)) {
        if (output.are_integers() && element_size(output.type) < sizeof(std::uint32_t)) continue;
        const std::vector<std::int64_t> written = checked_elements(output);
        const auto looks_unset = [&](std::int64_t element) {
            return may_hold_pattern(output, element);
        };
        const auto suspect = std::find_if(written.begin(), written.end(), looks_unset);
        if (suspect == written.end()) continue;
        const auto spoiled = std::ranges::count_if(written, looks_unset);
        if (launch.tensor && inputs_of(launch).size() == 2 &&
            multiplies_pattern(launch, output, *suspect))
            return report(describe_unset_factor(launch.tensor->site, output, spoiled));
        // Other kernels have their own reasons for an infinity.
        const bool is_product = launch.tensor || inputs_of(launch).size() == 2;
        if (is_short_float(output.type) && (!is_product || spoiled < std::ssize(written))) continue;
        const bool own_tiles = spoiled == std::ssize(written) && has_tiles_of_its_own(launch);
        if (!replay_shows_pattern(launch, output, *suspect, own_tiles)) continue;

        Finding finding =
            error_at(place_of(launch.use_of(*output.region)->write_code), "uninitialized",
                     sformat("what is stored in {} comes from a local variable that was never set",
                             name_of(*output.region)));
        finding.details = {
            sformat("{} stored garbage in element {}",
                    thread_name(writers_of(output, *suspect).back()), *suspect),
            sformat("that goes for {} of the {} elements written", spoiled, written.size())};
        finding.advice =
            "a local variable starts as garbage: begin a sum with `float sum = 0;`, and an array "
            "of sums with `= {}`";
        finding.lesson = lesson_on::first_kernel;
        if (launch.tensor) {
            finding.advice =
                "an accumulator starts as garbage: set it to 0 before the loop over k, with "
                "fill_fragment or with `= {}`";
            finding.lesson = lesson_on::wmma_fragments;
        } else if (own_tiles) {
            finding.details.emplace_back(
                "the threads wait at __syncthreads(), but they share no memory");
            finding.advice =
                "each thread has its own copy of a local array, and fills only a part of it: "
                "declare the tiles __shared__";
            finding.lesson = lesson_on::barriers;
        }
        report(finding);
        return;
    }
}

void mark_unset_locals(const sim::Copy& copy) {
    if (copy.to.region == nullptr ||
        (copy.to.region->element_bytes() < 4 && !is_marked_by_halves(copy.to.region->type)))
        return;
    for (std::size_t row = 0; row < copy.height; ++row) {
        auto* words = sim::at<std::uint32_t>(copy.to.address + row * copy.to.pitch);
        const auto is_unset = [&](std::uint32_t word) {
            return is_unset_word(word, *copy.to.region->type);
        };
        // Whole elements only: half of a double can be anything.
        const std::size_t each = (copy.to.region->element_bytes() + 3) / 4;
        for (std::size_t i = 0; i + each <= copy.width / 4; i += each) {
            if (std::all_of(words + i, words + i + each, is_unset))
                std::fill_n(words + i, each, sim::unwritten_word);
        }
    }
}

}  // namespace clinic::checker
