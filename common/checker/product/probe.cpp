#include "checker/product/probe.hpp"

#include <algorithm>
#include <cmath>

#include "checker/shadow/writers.hpp"
#include "simulator/runtime/block.hpp"

namespace clinic::checker {
namespace {

/// Limits count accesses and not seconds, so that a program gets the same findings on any machine.
constexpr std::uint64_t sample_accesses = 3'000'000;
constexpr std::uint64_t least_budget = 600'000'000;

/// Cells at the start, at the end (where the edge blocks are), and scattered between.
std::vector<std::int64_t> scattered(const std::vector<std::int64_t>& cells, std::size_t count) {
    std::vector<std::int64_t> chosen{cells.front(), cells.back()};
    for (std::size_t i = chosen.size(); i < count; ++i) {
        chosen.push_back(cells[static_cast<std::size_t>(random_number(
                                   count, static_cast<std::int64_t>(i), cells.size())) -
                               1]);
    }
    return chosen;
}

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

}  // namespace

Probe::Probe(sim::Launch& of, const Numbers& first, const Numbers& second, const Numbers& output)
    : launch(of),
      a(first),
      b(second),
      c(output),
      cells(written_elements(c)),
      own_a_(sim::at<char>(a.region->base), a.region->bytes),
      own_b_(sim::at<char>(b.region->base), b.region->bytes),
      last_access_(launch.accesses +
                   std::max(least_budget, 8 * launch.accesses / launch.blocks())) {
    if (cells.empty() || !writers_are_complete()) throw CannotTell();
    const std::uint64_t affordable = sample_accesses * launch.blocks() / (launch.accesses + 1);
    constexpr std::uint64_t fewest_blocks = 4;
    sample_blocks_ = blocks_writing(c, affordable >= launch.blocks()
                                           ? cells
                                           : scattered(cells, std::max(affordable, fewest_blocks)));

    const auto is_sampled = [&](std::uint32_t thread) {
        return std::binary_search(sample_blocks_.begin(), sample_blocks_.end(),
                                  thread / launch.block_threads());
    };
    for (const std::int64_t cell : cells) {
        const std::vector<std::uint32_t> threads = writers_of(c, cell);
        if (std::all_of(threads.begin(), threads.end(), is_sampled)) sample.push_back(cell);
    }
}

void Probe::randomize(std::uint64_t largest, double unit) const {
    a.randomize(1, largest, a.are_integers() ? 1 : unit);
    b.randomize(2, largest, b.are_integers() ? 1 : unit);
}

void Probe::restore() const {
    own_a_.copy(sim::at<char>(a.region->base), own_a_.size());
    own_b_.copy(sim::at<char>(b.region->base), own_b_.size());
}

void Probe::run_blocks(const std::vector<std::uint64_t>& blocks, const sim::Watcher& watcher) {
    // Starting a thread costs about as much as ten accesses.
    launch.accesses += 10 * blocks.size() * launch.block_threads();
    if (launch.accesses > last_access_ || !sim::rerun(launch, blocks, watcher)) throw CannotTell();
}

Sample Probe::run(double before) {
    for (const std::int64_t cell : sample) c.set(cell, before);
    run_blocks(sample_blocks_);
    Sample values;
    for (const std::int64_t cell : sample) values.push_back(c.get(cell));
    return values;
}

double Probe::run_cell(std::int64_t cell) {
    c.set(cell, 0);
    run_blocks(blocks_writing(c, {cell}));
    return c.get(cell);
}

Path Probe::follow(std::int64_t cell) {
    Path path;
    const std::uint32_t writer = writers_of(c, cell).back();
    std::array<Busiest, 2> loads;
    Busiest reads;
    run_blocks(blocks_writing(c, {cell}), [&](const sim::Access& access) {
        if (access.touch != sim::Touch::read || access.region == c.region) return;
        const bool own = sim::running->number == writer;
        for (const bool first : {true, false}) {
            const Numbers& input = first ? a : b;
            if (access.region != input.region) continue;
            const int which = first ? 0 : 1;
            if (loads[which].count(access.code)) path.loads[which] = sim::Site::here();
            const std::int64_t last = input.index_of(access.address + access.bytes - 1);
            for (auto i = input.index_of(access.address); i <= last; ++i) {
                (first ? path.a : path.b).insert(i);
                if (own) (first ? path.own_a : path.own_b).insert(i);
            }
        }
        if (!own || !reads.count(access.code)) return;
        path.summing = sim::Site::here();
        path.sums_from_shared = access.region->space == sim::Space::shared;
    });
    return path;
}

bool Probe::is_close(double value, const Expected& expected, double scale, std::int64_t k) {
    constexpr double float_step = 1.2e-7;
    const double allowed =
        std::abs(scale) * expected.magnitude * float_step * (8 + std::sqrt(static_cast<double>(k)));
    return std::abs(value - scale * expected.sum) <= allowed;
}

bool Probe::agrees(const Form& form, double scale, std::int64_t cell, double value) const {
    const std::optional<Expected> expected = evaluate(form, cell, a, b);
    return expected && is_close(value, *expected, scale, form.k);
}

std::optional<std::int64_t> Probe::first_difference(const Form& form, double scale,
                                                    const Sample& values) const {
    for (std::size_t i = 0; i < sample.size(); ++i) {
        if (!agrees(form, scale, sample[i], values[i])) return sample[i];
    }
    return std::nullopt;
}

std::optional<double> Probe::scale_of(const Form& form, const Sample& values) const {
    const std::optional<Expected> first = evaluate(form, sample.front(), a, b);
    if (!first || first->sum == 0 || values.front() == 0) return std::nullopt;
    const double scale =
        is_close(values.front(), *first, 1, form.k) ? 1 : values.front() / first->sum;
    // One cell agrees with anything, at some scale.
    if ((sample.size() == 1 && scale != 1) || first_difference(form, scale, values))
        return std::nullopt;
    return scale;
}

bool Probe::is_sum_of_products() {
    constexpr std::int64_t many_terms = 10000;
    for (const Numbers& input : {a, b}) {
        randomize();
        const Sample first = run();
        input.randomize(3);
        const Sample second = run();
        for (std::int64_t i = 0; i < input.size(); ++i)
            input.set(i, input.get(i) + random_number(input.region == a.region ? 1 : 2, i));
        const Sample both = run();
        for (std::size_t i = 0; i < both.size(); ++i) {
            if (!is_close(both[i], {first[i] + second[i], std::abs(first[i]) + std::abs(second[i])},
                          1, many_terms))
                return false;
        }
        if (std::all_of(both.begin(), both.end(), [](double value) { return value == 0; }))
            return false;
    }
    return true;
}

}  // namespace clinic::checker
