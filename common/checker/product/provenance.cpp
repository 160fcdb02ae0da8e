#include "checker/product/provenance.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include "checker/findings/describe.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/program.hpp"
#include "simulator/runtime/replay.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

constexpr int no_input = -1;

/// A value that a thread loaded.
struct Load {
    int input = no_input;       // 0 for A, 1 for B.
    std::uintptr_t origin = 0;  // Its address there; 0 if it is padding.
    double value = 0;
    std::uintptr_t code = 0;
    sim::Time stage = 0;     // The barrier that it came after.
    bool passed_on = false;  // The thread stored it to shared memory.
    // If it came through shared memory:
    const sim::Region* array = nullptr;
    std::uintptr_t slot = 0;  // Its address there.
    std::int64_t index = 0;
    std::uint32_t loader = 0;
    std::uintptr_t loader_code = 0;
};

using Loads = std::vector<const Load*>;

/// Records every thread's loads in the blocks that are run again.
class Recorder final : public sim::Observer {
public:
    explicit Recorder(const Operands& operands) : inputs_{operands.a.numbers, operands.b.numbers} {}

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
                 offset += element_size(inputs_[0].type))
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
    [[nodiscard]] double value_at(std::uintptr_t address, sim::Region* region) const {
        const Numbers numbers{region, inputs_[0].type};
        return *sim::at<std::uint32_t>(address) == sim::unwritten_word
                   ? 0
                   : numbers.get(numbers.index_of(address));
    }

    void load(const sim::Access& access, std::uintptr_t address) {
        Load load;
        if (access.region->space == sim::Space::shared) {
            if (const auto stored = shared_.find(address); stored != shared_.end())
                load = stored->second;
            load.array = access.region;
            load.slot = address;
            load.index = Numbers{access.region, inputs_[0].type}.index_of(address);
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
             offset += element_size(inputs_[0].type)) {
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
        if (*sim::at<std::uint32_t>(address) == sim::unwritten_word) return nullptr;
        std::vector<Load>& own = loads[storer_];
        constexpr std::ptrdiff_t reach = 4096;
        const auto fits = [&](const Load& load) {
            if (load.array != nullptr || load.passed_on) return false;
            // A tile of floats may hold ints.
            return load.value == value_at(address, array) || load.value == *sim::at<float>(address);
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
int input_of(const Recorder& recorder, const Load& load) {
    if (load.passed_on) return no_input;
    const auto staged = recorder.input_of_array.find(load.array);
    return load.input != no_input || staged == recorder.input_of_array.end() ? load.input
                                                                             : staged->second;
}

Factor factor_of(const Load& load, const MatrixView& matrix) {
    Factor factor{std::nullopt, load.value, place_of(load.code).line, std::nullopt};
    if (load.origin != 0) factor.element = matrix.cell_at(load.origin);
    if (load.array != nullptr && load.loader_code != 0) {
        std::string subscripts = sim::subscripts_of(*load.array, load.slot);
        if (subscripts.empty()) subscripts = sformat("[{}]", load.index);
        factor.via = {load.array->name + subscripts,
                      sim::current_launch->thread_id(load.loader).thread,
                      place_of(load.loader_code).line};
    }
    return factor;
}

bool adds_up(const std::array<Loads, 2>& loads, double value) {
    if (loads[0].size() != loads[1].size() || loads[0].empty()) return false;
    double sum = 0;
    double magnitude = 0;
    for (std::size_t i = 0; i < loads[0].size(); ++i) {
        sum += loads[0][i]->value * loads[1][i]->value;
        magnitude += std::abs(loads[0][i]->value * loads[1][i]->value);
    }
    return std::abs(sum - value) <= 1e-4 * magnitude;
}

/// The loads of a cell's own row of A and column of B, once each and in the order of k.
std::array<Loads, 2> own_loads(const Recorder& recorder, const Operands& operands, const Cell& cell,
                               std::optional<std::uint32_t> thread) {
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

std::vector<Term> terms_of(const Recorder& recorder, const Operands& operands,
                           const CellTrace& cell, std::uint32_t writer) {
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
        const bool fits = adds_up(loads, cell.value);
        if (fits && (one_sum || !thread)) break;
        const std::array<Loads, 2> own = own_loads(recorder, operands, cell.cell, thread);
        if (adds_up(own, cell.value) || (!fits && !one_sum && thread && !own[0].empty()))
            loads = own;
    }

    std::vector<Term> terms;
    int step = 0;
    for (std::size_t i = 0; i < std::min(loads[0].size(), loads[1].size()); ++i) {
        step += i > 0 && loads[0][i]->stage != loads[0][i - 1]->stage ? 1 : 0;
        terms.push_back(
            {factor_of(*loads[0][i], operands.a), factor_of(*loads[1][i], operands.b), step});
    }
    return terms;
}

}  // namespace

Cell MatrixView::cell_at(std::uintptr_t address) const {
    const std::int64_t index = numbers.index_of(address);
    const std::int64_t row = index >= 0 ? index / pitch : -((pitch - 1 - index) / pitch);
    return {row, index - row * pitch};
}

void recover_terms(sim::Launch& launch, const Operands& operands, std::vector<CellTrace>& cells) {
    if (operands.a.numbers.region == nullptr || operands.b.numbers.region == nullptr) return;
    const auto element_of = [&](const CellTrace& cell) {
        return cell.cell.row * operands.c.pitch + cell.cell.col;
    };
    std::map<std::vector<std::uint64_t>, std::vector<CellTrace*>> by_blocks;
    for (CellTrace& cell : cells) {
        if (!cell.writers.empty())
            by_blocks[blocks_writing(operands.c.numbers, {element_of(cell)})].push_back(&cell);
    }

    for (const auto& [blocks, group] : by_blocks) {
        Recorder recorder(operands);
        const auto others = std::exchange(sim::observers(), {&recorder});
        for (const std::uint64_t& block : blocks) {
            recorder.start_block();
            sim::rerun(launch, {&block, 1},
                       [&](const sim::Access& access) { recorder.watch(access); });
        }
        sim::observers() = others;
        for (CellTrace* cell : group) {
            cell->terms = terms_of(recorder, operands, *cell,
                                   writers_of(operands.c.numbers, element_of(*cell)).back());
        }
    }
}

}  // namespace clinic::checker
