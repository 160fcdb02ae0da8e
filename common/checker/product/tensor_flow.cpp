#include "checker/product/tensor_flow.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "checker/shadow/partial_words.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/replay.hpp"
#include "simulator/runtime/tensor_sums.hpp"

namespace clinic::checker {
namespace {

/// A serial number, from 1. It is 0 for a zero.
using Serial = std::uint32_t;
constexpr Serial no_serial = UINT32_MAX;
constexpr int digit_bits = 6;
constexpr Serial largest_digit = (1 << digit_bits) - 1;
constexpr std::size_t longest_tape = 1 << 27;

/// A load of neighbouring elements. The first has this serial number, or this place on the tape.
struct TaggedLoad {
    Serial first;
    std::uint32_t thread;
    std::uintptr_t address;
    std::uintptr_t code;
    const sim::Region* region;
};

/// An instruction. Its C, A and B stand on the tape from `first` on, and each sum that it gives out
/// has for its serial number the place of the sum that went in, plus 1.
struct TapedProduct {
    Serial first;
    int m;
    int n;
    int k;
    sim::Time stage;
};

/// The last item that begins at or before a number.
template <typename Item>
const Item* item_at(const std::vector<Item>& items, Serial number) {
    const auto next = std::ranges::upper_bound(items, number, {}, &Item::first);
    return next == items.begin() ? nullptr : &*std::prev(next);
}

/// The flow through one block. The tape has the serial number of everything that was seen at the
/// tensor cores, in shared memory and in the cells. Each run adds a digit to them all.
class Flow final : public sim::Observer {
public:
    Flow(sim::Launch& launch, const std::vector<Numbers>& inputs, const Numbers& output,
         const std::vector<std::int64_t>& cells)
        : launch_(launch), inputs_(inputs), output_(output), cells_(cells) {}

    /// False if the block faults, or takes another course on other numbers.
    bool trace(std::uint64_t block) {
        if (!run(block, Pass::survey) || position_ > longest_tape) return false;
        tape_.resize(position_);
        const std::size_t largest = std::max<std::size_t>(position_, next_serial_);
        for (shift_ = 0; largest >> shift_ != 0; shift_ += digit_bits) {
            if (!run(block, Pass::digit) || position_ != tape_.size()) return false;
        }
        shared_places_.resize(next_serial_, no_serial);
        return run(block, Pass::check) && position_ == tape_.size();
    }

    /// Appends the terms of the nth cell. False if they cannot be followed.
    bool add_terms(std::size_t nth, FollowedSum& sum) const {
        std::vector<FollowedTerm> terms;
        Serial serial = tape_[tape_.size() - cells_.size() + nth];
        if (serial == 0) return false;
        for (Serial later = no_serial; serial != 0;
             later = std::exchange(serial, tape_[serial - 1])) {
            const TapedProduct* step =
                serial < later ? item_at(instructions_, serial - 1) : nullptr;
            if (step == nullptr || serial - 1 - step->first >= Serial(step->m * step->n))
                return false;
            const auto [row, col] = std::div(static_cast<int>(serial - 1 - step->first), step->n);
            const Serial* a = &tape_[step->first + step->m * step->n + row * step->k];
            const Serial* b = &tape_[step->first + step->m * (step->n + step->k) + col];
            for (std::ptrdiff_t i = step->k - 1; i >= 0; --i) {
                const bool swapped = input_of(a[i]) == 1 || input_of(b[i * step->n]) == 0;
                FollowedTerm& term = terms.emplace_back();
                term.factors = {path_of(swapped ? b[i * step->n] : a[i], 0),
                                path_of(swapped ? a[i] : b[i * step->n], 1)};
                term.stage = step->stage;
            }
        }
        sum.terms.insert(sum.terms.end(), terms.rbegin(), terms.rend());
        sum.scale = scales_[nth];
        std::array<Feed, 2>& feeds = sum.feeds.emplace();
        for (const int input : {0, 1}) {
            // The zeros beyond an edge come from no array.
            const auto is_shared = [&](const FollowedTerm& term) {
                return term.factors[input].array != nullptr;
            };
            feeds[input] = feeds_[input][std::ranges::any_of(terms, is_shared) ? 1 : 0];
        }
        return true;
    }

private:
    enum class Pass {
        survey,  // All values are 1. It finds the loads, the instructions and the cells' factors.
        digit,
        check,  // Each value is a hash of its serial number. It exposes what only seemed to be one.
    };

    bool run(std::uint64_t block, Pass pass) {
        pass_ = pass;
        position_ = 0;
        next_serial_ = 1;
        for (const std::int64_t cell : cells_) output_.set(cell, 0);
        const auto others = std::exchange(sim::observers(), {this});
        sim::tensor_arithmetic = [this](auto&&... arguments) { multiply(arguments...); };
        const bool ran =
            sim::rerun(launch_, {&block, 1}, [this](const sim::Access& access) { see(access); });
        sim::tensor_arithmetic = sim::add_products;
        sim::observers() = others;
        overwritten_.undo();
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            if (pass == Pass::survey) scales_.push_back(output_.get(cells_[i]));
            note(output_.get(cells_[i]) / scales_[i]);
        }
        return ran;
    }

    [[nodiscard]] double value_of(Serial serial) const {
        if (pass_ == Pass::survey) return 1;
        if (pass_ == Pass::digit) return serial >> shift_ & largest_digit;
        return serial == 0 ? 0 : random_number(0, serial, largest_digit);
    }

    /// Takes in the next number for the tape. Returns its serial number, as far as that is known.
    Serial note(double value) {
        const std::size_t at = position_++;
        if (at >= tape_.size() || tape_[at] == no_serial) return no_serial;
        Serial& serial = tape_[at];
        const bool in_range = value > -0.5 && value < largest_digit + 0.5;
        const auto digit = in_range ? static_cast<Serial>(std::lrint(value)) : 0;
        if (!in_range || (pass_ == Pass::check && digit != value_of(serial)))
            return serial = no_serial;
        return pass_ == Pass::digit ? serial |= digit << shift_ : serial;
    }

    void multiply(const sim::Mma& mma, const sim::DenseTile& a, const sim::DenseTile& b,
                  sim::DenseTile& sums) {
        if (pass_ == Pass::survey) {
            instructions_.push_back(
                {static_cast<Serial>(position_), mma.m, mma.n, mma.k, sim::order.barrier});
        }
        for (int i = 0; i < mma.m * mma.n; ++i) {
            note(sums[i]);
            sums[i] = value_of(position_);
        }
        for (int i = 0; i < mma.m * mma.k; ++i) note(a[i]);
        for (int i = 0; i < mma.k * mma.n; ++i) note(b[i]);
    }

    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (why == sim::Stray::outside && access.region->is_near(access.address) &&
            access.region->is_near(access.address + access.bytes))
            see(access);
    }

    void see(const sim::Access& access) {
        if (access.touch != sim::Touch::read) return;
        if (access.region->space == sim::Space::shared) return see_shared(access);
        const auto input = std::ranges::find(inputs_, access.region, &Numbers::region);
        if (input == inputs_.end()) return;
        const std::ptrdiff_t which = input - inputs_.begin();
        overwritten_.keep(access);
        if (which < 2 && pass_ == Pass::survey) {
            loads_.push_back(load_of(access, next_serial_));
            note_feed(which, access);
        }
        const std::size_t size = element_size(input->type);
        for (std::size_t at = 0; at + size <= access.bytes; at += size)
            store_element(input->type, sim::at(access.address + at),
                          which < 2 ? value_of(next_serial_++) : 0);
    }

    void see_shared(const sim::Access& access) {
        if (pass_ == Pass::survey) shared_loads_.push_back(load_of(access, position_));
        const ElementType type = launch_.tensor->factors;
        for (std::size_t at = 0; at + element_size(type) <= access.bytes;
             at += element_size(type)) {
            const Serial serial = note(load_element(type, sim::at(access.address + at)));
            if (serial == 0 || serial >= shared_places_.size() ||
                shared_places_[serial] != no_serial)
                continue;
            shared_places_[serial] = position_ - 1;
            note_feed(input_of(serial), access);
        }
    }

    static TaggedLoad load_of(const sim::Access& access, std::size_t first) {
        return {static_cast<Serial>(first), sim::running->number, access.address, access.code,
                access.region};
    }

    void note_feed(std::ptrdiff_t input, const sim::Access& access) {
        const bool shared = access.region->space == sim::Space::shared;
        if (!std::exchange(has_feed_[input][shared ? 1 : 0], true))
            feeds_[input][shared ? 1 : 0] = {sim::Site::here(), access.code,
                                             shared ? access.region : nullptr};
    }

    /// 0 or 1, or -1 for neither.
    [[nodiscard]] int input_of(Serial serial) const {
        if (serial == 0 || serial >= shared_places_.size()) return -1;
        return item_at(loads_, serial)->region == inputs_[0].region ? 0 : 1;
    }

    [[nodiscard]] FactorPath path_of(Serial serial, int input) const {
        if (input_of(serial) != input) return {0, 0, serial == 0};
        const TaggedLoad& load = *item_at(loads_, serial);
        const ElementType type = inputs_[input].type;
        FactorPath path;
        path.origin = load.address + (serial - load.first) * element_size(type);
        if (!is_unwritten(type, path.origin)) path.value = load_element(type, sim::at(path.origin));
        path.code = load.code;
        if (const Serial place = shared_places_[serial]; place != no_serial) {
            const TaggedLoad& read = *item_at(shared_loads_, place);
            const std::size_t bytes = element_size(launch_.tensor->factors);
            path.array = read.region;
            path.slot = read.address + (place - read.first) * bytes;
            path.slot_index = static_cast<std::int64_t>((path.slot - read.region->base) / bytes);
            path.loader = load.thread;
            path.loader_code = load.code;
        }
        return path;
    }

    sim::Launch& launch_;
    const std::vector<Numbers>& inputs_;
    const Numbers& output_;
    const std::vector<std::int64_t>& cells_;

    Pass pass_ = Pass::survey;
    int shift_ = 0;  // Of the present digit.
    std::size_t position_ = 0;
    Serial next_serial_ = 1;
    Journal overwritten_;

    std::vector<Serial> tape_;
    std::vector<TapedProduct> instructions_;
    std::vector<TaggedLoad> loads_;
    std::vector<TaggedLoad> shared_loads_;
    std::vector<Serial> shared_places_;         // By serial number: its first place on the tape.
    std::vector<double> scales_;                // By cell.
    std::array<std::array<Feed, 2>, 2> feeds_;  // By input: from global and from shared memory.
    std::array<std::array<bool, 2>, 2> has_feed_{};
};

}  // namespace

FollowedSums follow_tensor_sums(sim::Launch& launch, const std::vector<Numbers>& inputs,
                                const Numbers& output, const std::vector<std::int64_t>& cells) {
    if (inputs[0].region == inputs[1].region) return {};
    FollowedSums sums;
    for (const std::int64_t cell : cells) sums[cell] = {};
    for (const std::uint64_t block : blocks_writing(output, {cells.front()})) {
        Flow flow(launch, inputs, output, cells);
        if (!flow.trace(block)) return {};
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const auto sum = sums.find(cells[i]);
            if (sum != sums.end() && !flow.add_terms(i, sum->second)) sums.erase(sum);
        }
    }
    return sums;
}

}  // namespace clinic::checker
