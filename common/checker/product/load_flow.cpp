#include "checker/product/load_flow.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include "checker/shadow/partial_words.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/replay.hpp"
#include "simulator/runtime/symbols.hpp"

namespace clinic::checker {
namespace {

constexpr int no_input = -1;

/// A value that a thread loaded.
struct Load : FactorPath {
    int input = no_input;    // 0 for A, 1 for B.
    sim::Time stage = 0;     // The barrier that it came after.
    bool passed_on = false;  // The thread stored it to shared memory.
};

using Loads = std::vector<const Load*>;

/// Records every thread's loads in the blocks that are run again.
class LoadRecorder final : public sim::Observer {
public:
    explicit LoadRecorder(const Operands& operands)
        : inputs_{operands.a.numbers, operands.b.numbers} {}

    std::map<std::uint32_t, std::vector<Load>> loads;  // By thread.
    std::map<const sim::Region*, int> input_of_array;  // Which input a shared array stages.

    void watch(const sim::Access& access) {
        settle_store();
        const bool shared = access.region->space == sim::Space::shared;
        if (shared && access.touch != sim::Touch::read) {
            store_ = access;
            storer_ = sim::running->number;
        } else if (access.touch == sim::Touch::read) {
            for (std::size_t offset = 0; offset < access.bytes;
                 offset += element_size(type_in(*access.region)))
                load(access, access.address + offset);
        }
    }

    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (why == sim::Stray::outside && access.region->is_near(access.address)) watch(access);
    }

    void start_block() {
        store_.reset();
        shared_.clear();
    }

private:
    /// A tile has the inputs' type, unless it is declared with the other size of half and float.
    [[nodiscard]] ElementType type_in(const sim::Region& region) const {
        if (region.space != sim::Space::shared)
            return inputs_[&region == inputs_[1].region ? 1 : 0].type;
        const ElementType type = inputs_[0].type;
        const std::vector<std::size_t>& steps = sim::steps_of(region);
        const std::size_t bytes = steps.empty() ? 0 : steps.back();
        if (is_short_float(type) && bytes == sizeof(float)) return ElementType::float32;
        return type == ElementType::float32 && bytes == 2 ? ElementType::float16 : type;
    }

    [[nodiscard]] double value_at(std::uintptr_t address, sim::Region* region) const {
        const ElementType type = type_in(*region);
        return is_unwritten(type, address) ? 0 : load_element(type, sim::at(address));
    }

    void load(const sim::Access& access, std::uintptr_t address) {
        Load load;
        if (access.region->space == sim::Space::shared) {
            if (const auto stored = shared_.find(address); stored != shared_.end())
                load = stored->second;
            load.array = access.region;
            load.slot = address;
            load.slot_index = Numbers{access.region, type_in(*access.region)}.index_of(address);
        } else if (access.region == inputs_[0].region || access.region == inputs_[1].region) {
            // If A and B are one buffer, the instruction that read it first stands for A.
            if (first_code_ == 0) first_code_ = access.code;
            const bool is_a = inputs_[0].region == inputs_[1].region
                                  ? access.code == first_code_
                                  : access.region == inputs_[0].region;
            load.input = is_a ? 0 : 1;
            load.origin = address;
            load.value = inputs_[load.input].get(inputs_[load.input].index_of(address));
        } else {
            return;
        }
        load.code = access.code;
        load.stage = sim::order.barrier;
        loads[sim::running->number].push_back(load);
    }

    /// A store is reported before it happens, so its value is read at the next access.
    void settle_store() {
        if (!store_) return;
        const sim::Access store = *std::exchange(store_, std::nullopt);
        for (std::size_t offset = 0; offset < store.bytes;
             offset += element_size(type_in(*store.region))) {
            const std::uintptr_t address = store.address + offset;
            Load stored;
            if (Load* source = find_source(address, store.region)) {
                stored = *source;
                source->passed_on = true;
                input_of_array[store.region] = source->input;
            } else {
                stored.value = value_at(address, store.region);
            }
            stored.loader = storer_;
            stored.loader_code = store.code;
            shared_[address] = stored;
        }
    }

    /// The oldest of the storing thread's recent loads that has the stored value and is not used
    /// up.
    Load* find_source(std::uintptr_t address, sim::Region* array) {
        const ElementType type = type_in(*array);
        if (is_unwritten(type, address)) return nullptr;
        const double stored = value_at(address, array);
        std::vector<Load>& own = loads[storer_];
        constexpr std::ptrdiff_t reach = 4096;
        const auto fits = [&](const Load& load) {
            if (load.array != nullptr || load.passed_on) return false;
            if (is_short_float(type)) return rounded_to(type, load.value) == stored;
            // A tile of floats may hold ints.
            return load.value == stored || load.value == *sim::at<float>(address);
        };
        const auto recent = own.end() - std::min(reach, std::ssize(own));
        const auto since_shared =
            std::find_if(own.rbegin(), std::make_reverse_iterator(recent), [](const Load& load) {
                return load.array != nullptr;
            }).base();
        for (const auto from : {since_shared, recent}) {
            if (const auto found = std::find_if(from, own.end(), fits); found != own.end())
                return &*found;
        }
        return nullptr;
    }

    std::array<Numbers, 2> inputs_;
    std::unordered_map<std::uintptr_t, Load> shared_;
    std::optional<sim::Access> store_;
    std::uint32_t storer_ = 0;
    std::uintptr_t first_code_ = 0;
};

/// Which input a load stands for. Padding in a tile counts for the input that the tile stages.
int input_of(const LoadRecorder& recorder, const Load& load) {
    if (load.passed_on) return no_input;
    const auto staged = recorder.input_of_array.find(load.array);
    return load.input != no_input || staged == recorder.input_of_array.end() ? load.input
                                                                             : staged->second;
}

/// It only chooses between pairings, so it is generous.
bool adds_up(const std::array<Loads, 2>& loads, double value, ElementType output) {
    if (loads[0].size() != loads[1].size() || loads[0].empty()) return false;
    TermSum terms;
    for (std::size_t i = 0; i < loads[0].size(); ++i)
        terms.add(loads[0][i]->value * loads[1][i]->value);
    return std::abs(terms.sum - value) <= short_rounding(output, value) + 1e-4 * terms.magnitude;
}

/// The loads of a cell's own row of A and column of B, once each and in the order of k.
std::array<Loads, 2> own_loads(const LoadRecorder& recorder, const Operands& operands,
                               const Cell& cell, std::optional<std::uint32_t> thread) {
    std::array<std::map<std::int64_t, const Load*>, 2> by_k;
    const auto begin = thread ? recorder.loads.lower_bound(*thread) : recorder.loads.begin();
    const auto end = thread ? recorder.loads.upper_bound(*thread) : recorder.loads.end();
    for (auto entry = begin; entry != end; ++entry) {
        for (const Load& load : entry->second) {
            if (load.origin == 0 || load.passed_on) continue;
            const Cell at = (load.input == 0 ? operands.a : operands.b).cell_at(load.origin);
            if (load.input == 0 ? at.row == cell.row : at.col == cell.col)
                by_k[load.input].emplace(load.input == 0 ? at.col : at.row, &load);
        }
    }
    std::array<Loads, 2> paired;
    for (const auto& [k, load] : by_k[0]) {
        if (!by_k[1].contains(k)) continue;
        paired[0].push_back(load);
        paired[1].push_back(by_k[1][k]);
    }
    return paired;
}

FollowedSum pair_loads(const LoadRecorder& recorder, const Operands& operands, std::int64_t cell,
                       double value) {
    const Numbers& output = operands.c.numbers;
    const std::uint32_t writer = writers_of(output, cell).back();
    std::array<Loads, 2> loads;
    if (const auto own = recorder.loads.find(writer); own != recorder.loads.end()) {
        for (const Load& load : own->second) {
            if (const int input = input_of(recorder, load); input != no_input)
                loads[input].push_back(&load);
        }
    }
    // A thread's own loads, failing that its block's, as when a warp shares a cell.
    const bool one_sum =
        loads[0].size() == loads[1].size() && std::ssize(loads[0]) < 2 * operands.a.cols + 32;
    for (const std::optional<std::uint32_t> thread :
         {std::optional(writer), std::optional<std::uint32_t>()}) {
        // The many loads of a thread with several cells may add up to one of them by chance.
        const bool fits = adds_up(loads, value, output.type);
        if (fits && (one_sum || !thread)) break;
        const std::array<Loads, 2> own =
            own_loads(recorder, operands, operands.c.cell_of(cell), thread);
        if (adds_up(own, value, output.type) || (!fits && !one_sum && thread && !own[0].empty()))
            loads = own;
    }

    FollowedSum sum;
    for (std::size_t i = 0; i < std::min(loads[0].size(), loads[1].size()); ++i)
        sum.terms.push_back({{*loads[0][i], *loads[1][i]}, loads[0][i]->stage});
    return sum;
}

}  // namespace

FollowedSums follow_loads(sim::Launch& launch, const Operands& operands, const Sample& cells) {
    LoadRecorder recorder(operands);
    const auto others = std::exchange(sim::observers(), {&recorder});
    for (const std::uint64_t block : blocks_writing(operands.c.numbers, {cells.begin()->first})) {
        recorder.start_block();
        sim::rerun(launch, {&block, 1}, [&](const sim::Access& access) { recorder.watch(access); });
    }
    sim::observers() = others;

    FollowedSums sums;
    for (const auto& [cell, value] : cells)
        sums[cell] = pair_loads(recorder, operands, cell, value);
    return sums;
}

}  // namespace clinic::checker
