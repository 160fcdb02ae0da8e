#include "checker/product/probe.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "checker/shadow/writers.hpp"

namespace clinic::checker {
namespace {

constexpr std::uint64_t sample_accesses = 3'000'000;
constexpr std::uint64_t accesses_of_four_blocks = 10'000'000;

/// Cells at the start, at the end (where the edge blocks are), and scattered between.
Elements scattered(const Elements& cells, std::size_t count) {
    Elements chosen{cells.front(), cells.back()};
    for (std::size_t i = chosen.size(); i < count; ++i) {
        const double nth = random_number(count, static_cast<std::int64_t>(i), cells.size());
        chosen.push_back(cells[static_cast<std::size_t>(nth) - 1]);
    }
    return chosen;
}

}  // namespace

Probe::Probe(sim::Launch& of, const std::vector<Input>& inputs, const Numbers& output)
    : launch(of),
      a(inputs[0]),
      b(inputs[1]),
      others(inputs.begin() + 2, inputs.end()),
      c(output),
      cells(written_elements(c)),
      replayer_(of, inputs, output) {
    const Elements checked = checked_elements(c);
    if (checked.empty() || !writers_are_complete()) throw CannotTell();
    for (const Input& other : others) other.clear();
    const std::uint64_t affordable = sample_accesses / replayer_.block_cost();
    constexpr std::uint64_t fewest_blocks = 4;
    const bool all = affordable >= launch.blocks() || launch.blocks_checked() <= fewest_blocks ||
                     (!launch.sample.empty() &&
                      fewest_blocks * replayer_.block_cost() < accesses_of_four_blocks);
    extend_sample(
        blocks_writing(c, all ? checked : scattered(checked, std::max(affordable, fewest_blocks))));
    if (sample.empty()) throw CannotTell();
}

void Probe::extend_sample(const std::vector<std::uint64_t>& blocks) {
    const auto is_run = [&](std::uint32_t thread) {
        return std::ranges::binary_search(blocks, thread / launch.block_threads());
    };
    Elements wanted;
    for (const std::int64_t cell : elements_last_written_by(c, blocks)) {
        if (knows_writers_of(c, cell) && std::ranges::all_of(writers_of(c, cell), is_run))
            wanted.push_back(cell);
    }
    randomize();
    sample.merge(run_blocks(blocks, wanted, 0));
    sample_blocks_.insert(sample_blocks_.end(), blocks.begin(), blocks.end());
}

std::uint64_t Probe::largest_input() const {
    constexpr double usual = 63;
    return static_cast<std::uint64_t>(std::min(usual, std::sqrt(traits_of(c.type).largest_exact)));
}

void Probe::randomize(std::uint64_t largest, double unit) const {
    a.randomize(1, largest, unit);
    b.randomize(2, largest, unit);
}

void Probe::restore() const {
    a.restore();
    b.restore();
}

void Probe::take_off_constant() {
    a.clear();
    b.clear();
    const double value = run_cell(sample.begin()->first);
    if (!std::isfinite(value)) return;
    constant = value;
    for (auto& [cell, sum] : sample) sum -= constant;
}

Sample Probe::run_blocks(const std::vector<std::uint64_t>& blocks, const Elements& wanted,
                         double before) {
    for (const std::int64_t cell : wanted) c.set(cell, before);
    const Elements written = replayer_.run(blocks);
    Sample values;
    for (const std::int64_t cell : wanted) {
        // Blocks whose loops are cut short write only some of their cells.
        if (!launch.trimmed || std::ranges::binary_search(written, cell))
            values.emplace_hint(values.end(), cell, c.get(cell) - constant);
    }
    return values;
}

double Probe::run_alone(std::int64_t cell, double before) {
    replayer_.run_writer(cell, before);
    return c.get(cell) - constant;
}

/// Whether a cell's thread, run alone, gets what its block got. A cell outside the sample is taken
/// to be like the sample's first.
bool Probe::runs_alone(std::int64_t cell) {
    constexpr std::uint64_t light_block = 20'000;
    if (replayer_.block_cost() < light_block || a.region == b.region ||
        writers_of(c, cell).size() > 1)
        return false;
    if (!sample.contains(cell)) return runs_alone(sample.begin()->first);
    const auto [entry, fresh] = runs_alone_.try_emplace(cell, false);
    if (!fresh) return entry->second;

    std::vector<Input> inputs = others;
    inputs.insert(inputs.end(), {a, b});
    std::vector<Input::Values> values;
    for (const Input& input : inputs) {
        values.push_back(input.values());
        input.clear();
    }
    randomize();
    try {
        entry->second = sample[cell] != 0 && run_alone(cell, 0) == sample[cell];
    } catch (const CannotTell&) {
        entry->second = false;
    }
    for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i].assign(values[i]);
    return entry->second;
}

Sample Probe::run(double before) {
    if (sample_blocks_.size() * replayer_.block_cost() <= sample_accesses / 3)
        return run_blocks(sample_blocks_, cells_of(sample), before);
    const std::int64_t first = sample.begin()->first;
    const std::int64_t last = sample.rbegin()->first;
    if (runs_alone(first) && runs_alone(last))
        return {{first, run_alone(first, before)}, {last, run_alone(last, before)}};
    const std::vector<std::uint64_t> blocks = blocks_writing(c, {first});
    Elements wanted = cells_of(sample);
    std::erase_if(wanted, [&](std::int64_t cell) { return blocks_writing(c, {cell}) != blocks; });
    return run_blocks(blocks, wanted, before);
}

double Probe::run_cell(std::int64_t cell, double before) {
    if (!knows_writers_of(c, cell) || (launch.trimmed && !sample.contains(cell)))
        throw CannotTell();
    if (runs_alone(cell)) return run_alone(cell, before);
    return run_blocks(blocks_writing(c, {cell}), {cell}, before)[cell];
}

const std::array<Elements, 2>& Probe::sources_of(std::int64_t cell) {
    return runs_alone(cell) ? follow(cell).received : follow(cell).read;
}

bool Probe::is_close(double value, const Expected& expected, double scale, std::int64_t k) const {
    const double error = value - scale * expected.sum;
    if (c.are_integers() && std::fmod(error, std::exp2(8 * element_size(c.type))) == 0) return true;
    if (c.are_integers() && element_size(c.type) < sizeof(int)) return false;
    // A kernel may add in floats, whatever its matrices hold.
    const double step = 2 * traits_of(ElementType::float32).rounding_unit;
    const double magnitude = std::abs(scale) * expected.magnitude + std::abs(constant);
    const double underflow = std::numeric_limits<float>::min();
    return std::abs(error) <=
           (magnitude * step + underflow) * (8 + std::sqrt(static_cast<double>(k)));
}

std::vector<std::int64_t> Probe::differences(const Form& form, double scale, const Sample& values,
                                             std::size_t most) const {
    Evaluator evaluate(form, a, b);
    std::vector<std::int64_t> wrong;
    for (auto value = values.begin(); value != values.end() && wrong.size() < most; ++value) {
        const std::optional<Expected> expected = evaluate(value->first);
        if (!expected || !is_close(value->second, *expected, scale, form.k))
            wrong.push_back(value->first);
    }
    return wrong;
}

std::optional<double> Probe::scale_of(const Form& form) const {
    randomize();
    const auto [cell, value] = *sample.begin();
    const std::optional<Expected> first = Evaluator(form, a, b)(cell);
    if (!first || first->sum == 0) return std::nullopt;
    const double scale = is_close(value, *first, 1, form.k) ? 1 : value / first->sum;
    // One cell agrees with anything, at some scale.
    if (scale == 0 || (sample.size() == 1 && scale != 1) || !agrees(form, scale, sample))
        return std::nullopt;
    return scale;
}

bool Probe::is_sum_of_products() {
    constexpr std::int64_t many_terms = 10000;
    for (const Input& input : {a, b}) {
        randomize();
        const Input::Values one = input.values();
        input.randomize(3, largest_input());
        const Input::Values other = input.values();
        const Sample second = run();
        input.assign([=](std::int64_t i) { return one(i) + other(i); });
        bool any = false;
        for (const auto& [cell, both] : run()) {
            const Expected sum{sample[cell] + second.at(cell),
                               std::abs(sample[cell]) + std::abs(second.at(cell))};
            if (!is_close(both, sum, 1, many_terms)) return false;
            any |= both != 0;
        }
        if (!any) return false;
    }
    return true;
}

Elements cells_of(const Sample& values) {
    Elements cells;
    for (const auto& [cell, value] : values) cells.push_back(cell);
    return cells;
}

}  // namespace clinic::checker
