#include "checker/product/replayer.hpp"

#include <algorithm>
#include <cmath>

#include "checker/shadow/writers.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/kernel_loops.hpp"

namespace clinic::checker {
namespace {

/// Limits count accesses and not seconds, so that a program gets the same findings on any machine.
constexpr std::uint64_t least_budget = 600'000'000;
constexpr std::uint64_t heavy_block = 1'000'000;

/// Finds the instruction that runs most often.
struct Busiest {
    std::uintptr_t code = 0;
    std::map<std::uintptr_t, int> runs;

    /// True if that makes it the new leader.
    bool count(std::uintptr_t instruction) {
        const bool leads = ++runs[instruction] > runs[code];
        if (leads) code = instruction;
        return leads;
    }
};

void sort_out(Elements& elements) {
    std::sort(elements.begin(), elements.end());
    elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
}

/// Makes a Path. Meanwhile each element's value is a serial number, which shows in shared memory
/// where it came from. A short float has too few whole numbers, so there the number is in its bits,
/// and starts again when those run out.
class PathRecorder {
public:
    PathRecorder(const std::vector<ProbeInput>& inputs, std::uint32_t writer)
        : inputs_(inputs), writer_(writer) {
        for (const int which : {0, 1}) {
            values_[which] = inputs[which].values();
            seen_[which].resize(inputs[which].size() + 1);
        }
        for (const int which : {0, 1}) {
            inputs[which].assign([this, which](std::int64_t index) {
                sources_.push_back(2 * index + which);
                if (!is_short_float(inputs_[which].type))
                    return static_cast<double>(sources_.size());
                const auto bits =
                    static_cast<std::uint16_t>((sources_.size() - 1) % finite_bits + 1);
                return load_element(inputs_[which].type, &bits);
            });
        }
    }

    void see_load(const sim::Access& access) {
        const bool own = sim::running->number == writer_;
        for (const int which : {0, 1}) {
            if (access.region == inputs_[which].region) see_input(access, which, own);
        }
        if (!own) return;
        const bool shared = access.region->space == sim::Space::shared;
        if (shared) see_shared(access);
        if (!reads_.count(access.code)) return;
        path_.summing = sim::Site::here();
        path_.sums_from_shared = shared;
    }

    Path finish() {
        for (const int which : {0, 1}) {
            inputs_[which].assign(values_[which]);
            Elements& received = path_.received[which];
            received.insert(received.end(), path_.own[which].begin(), path_.own[which].end());
            for (Elements* elements : {&path_.read[which], &path_.own[which], &received})
                sort_out(*elements);
        }
        return std::move(path_);
    }

private:
    static constexpr std::size_t finite_bits = 30000;  // All patterns up to here are numbers.

    [[nodiscard]] double serial_at(std::uintptr_t address) const {
        if (!is_short_float(inputs_[0].type))
            return load_element(inputs_[0].type, sim::at(address));
        const std::size_t bits = *sim::at<std::uint16_t>(address);
        if (bits == 0 || bits > std::min(finite_bits, sources_.size())) return 0;
        return static_cast<double>(sources_.size() - (sources_.size() - bits) % finite_bits);
    }

    void see_input(const sim::Access& access, int which, bool own) {
        if (loads_[which].count(access.code)) path_.loads[which] = sim::Site::here();
        const std::int64_t last = inputs_[which].index_of(access.address + access.bytes - 1);
        for (std::int64_t i = inputs_[which].index_of(access.address); i <= last; ++i) {
            if (!seen_[which][i]) path_.read[which].push_back(i);
            seen_[which][i] = true;
            if (own) path_.own[which].push_back(i);
        }
    }

    void see_shared(const sim::Access& access) {
        const ElementType type = inputs_[0].type;
        for (std::size_t at = 0; at + element_size(type) <= access.bytes;
             at += element_size(type)) {
            const double serial = serial_at(access.address + at);
            const bool known = serial >= 1 && serial <= static_cast<double>(sources_.size());
            const std::int64_t source = known ? sources_[std::lround(serial) - 1] : -1;
            path_.tape.push_back(source);
            path_.tape_code.push_back(access.code);
            if (known) path_.received[source % 2].push_back(source / 2);
        }
    }

    const std::vector<ProbeInput>& inputs_;
    std::uint32_t writer_;
    std::array<ProbeInput::Values, 2> values_;
    std::array<std::vector<bool>, 2> seen_;
    std::vector<std::int64_t> sources_;
    std::array<Busiest, 2> loads_;
    Busiest reads_;
    Path path_;
};

}  // namespace

bool has_shared_memory(const sim::Launch& launch) {
    return std::ranges::any_of(
        launch.uses, [](const sim::Use& use) { return use.region->space == sim::Space::shared; });
}

Replayer::Replayer(sim::Launch& launch, std::vector<ProbeInput> inputs, const Numbers& output)
    : launch_(launch),
      inputs_(std::move(inputs)),
      output_(output),
      // Starting a thread costs about as much as ten accesses.
      block_cost_(launch.block_accesses + std::uint64_t{10} * launch.cluster_threads()) {}

void Replayer::prepare(const sim::Access& access) const {
    for (const ProbeInput& input : inputs_) {
        if (access.region == input.region) return input.prepare(access);
    }
}

void Replayer::charge(bool ran, std::uint64_t accesses) {
    spent_ += accesses;
    if (!ran || spent_ > std::max(least_budget, 24 * block_cost_)) throw CannotTell();
}

Elements Replayer::run(const std::vector<std::uint64_t>& blocks) {
    Elements written;
    const auto watch = [&](const sim::Access& access) {
        if (access.touch == sim::Touch::read) return prepare(access);
        if (access.region != output_.region) return;
        const std::int64_t last = output_.index_of(access.address + access.bytes - 1);
        for (std::int64_t i = output_.index_of(access.address); i <= last; ++i) {
            if (written.empty() || written.back() != i) written.push_back(i);
        }
    };
    charge(sim::rerun(launch_, blocks, watch, false), blocks.size() * block_cost_);
    sort_out(written);
    return written;
}

void Replayer::run_writer(std::int64_t cell, double before) {
    const std::vector<std::int64_t> none;
    const std::vector<std::int64_t>& tape = has_shared_memory(launch_) ? follow(cell).tape : none;
    const ElementType type = inputs_[0].type;
    auto next = tape.begin();
    const auto feed = [&](const sim::Access& access) {
        if (access.touch != sim::Touch::read) return;
        if (access.region->space != sim::Space::shared) return prepare(access);
        for (std::size_t at = 0; at + element_size(type) <= access.bytes && next != tape.end();
             at += element_size(type), ++next)
            store_element(type, sim::at(access.address + at),
                          *next < 0 ? 0 : inputs_[*next % 2].get(*next / 2));
    };
    output_.set(cell, before);
    const std::uint64_t start = launch_.accesses;
    const bool ran = sim::rerun_thread(launch_, writers_of(output_, cell).back(), feed);
    charge(ran, launch_.accesses - start);
}

const Path& Replayer::follow(std::int64_t cell) {
    const std::pair key(writers_of(output_, cell).back(), blocks_writing(output_, {cell}));
    const auto& [writer, blocks] = key;
    if (const auto known = paths_.find(key); known != paths_.end()) return known->second;

    PathRecorder recorder(inputs_, writer);
    const bool hurry = block_cost_ > heavy_block && !launch_.trimmed && !launch_.tensor;
    if (hurry) sim::cut_loops(sim::LoopCut::of_bystanders, writer);
    const std::uint64_t before = launch_.accesses;
    const bool ran = sim::rerun(launch_, blocks, [&](const sim::Access& access) {
        if (access.touch == sim::Touch::read) {
            prepare(access);
            if (access.region != output_.region) recorder.see_load(access);
        } else if (access.region->space == sim::Space::shared) {
            sim::count_for_rounds(access);
        }
    });
    if (hurry) sim::cut_loops(sim::LoopCut::none);
    Path& path = paths_[key] = recorder.finish();
    if (launch_.tensor) {
        // Whichever lane loads an element, the tensor cores bring it to the sum.
        path.own = path.received = path.read;
        path.tape.clear();
    }
    charge(ran, launch_.accesses - before);
    return path;
}

}  // namespace clinic::checker
