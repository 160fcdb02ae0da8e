#include "checker/product/probe.hpp"

#include <algorithm>
#include <cmath>

#include "checker/findings/describe.hpp"
#include "checker/findings/source_code.hpp"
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

/// What the types alone say about Probe::narrowest. Sums of bfloat16s are seldom kept in one unless
/// the result is.
std::optional<ElementType> narrowest_declared(const Probe& probe) {
    if (probe.c.are_integers()) return std::nullopt;
    if (is_short_float(probe.c.type)) return probe.c.type;
    const std::optional<sim::TensorUse>& tensor = probe.launch.tensor;
    const bool has_short_floats = is_short_float(probe.a.type) || is_short_float(probe.b.type) ||
                                  (tensor && is_short_float(tensor->factors));
    return has_short_floats ? std::optional(ElementType::float16) : std::nullopt;
}

}  // namespace

Probe::Probe(sim::Launch& of, const LaunchContext& known, const std::vector<ProbeInput>& inputs,
             const Numbers& output)
    : launch(of),
      context(known),
      a(inputs[0]),
      b(inputs[1]),
      others(inputs.begin() + 2, inputs.end()),
      c(output),
      cells(written_elements(c)),
      replayer_(of, inputs, output) {
    const Elements checked = checked_elements(c);
    if (checked.empty() || !writers_are_complete()) throw CannotTell();
    for (const ProbeInput& other : others) other.clear();
    draw_.largest = largest_input();
    if (const auto type = narrowest_declared(*this)) narrow_to(*type, checked.front());
    const std::uint64_t affordable = sample_accesses / replayer_.block_cost();
    constexpr std::uint64_t fewest_blocks = 4;
    const bool all = affordable >= launch.clusters() ||
                     launch.clusters_checked() <= fewest_blocks ||
                     (!launch.sample.empty() &&
                      fewest_blocks * replayer_.block_cost() < accesses_of_four_blocks);
    extend_sample(
        blocks_writing(c, all ? checked : scattered(checked, std::max(affordable, fewest_blocks))));
    if (sample.empty()) throw CannotTell();
    // An infinity shows only that there is a half on the way, and there may be less.
    while (const std::optional<ElementType> type = tolerance().narrower_type_in(sample)) {
        narrow_to(*type, sample.begin()->first);
        resample();
    }
}

void Probe::narrow_to(ElementType type, std::int64_t cell) {
    // Matrices of m×k and k×n make m×n cells. So do the parts of them that one block has.
    double terms_squared = 1.0 * a.size() * b.size() / c.size();
    if (cells.size() < c.size() && knows_writers_of(c, cell)) {
        const auto& [of_a, of_b] = follow(cell).read;
        const Elements own = elements_last_written_by(c, blocks_writing(c, {cell}));
        terms_squared = 1.0 * of_a.size() * of_b.size() / own.size();
    }
    narrowest = type;
    draw_ = draw_for_sums(traits_of(type).largest_exact, std::sqrt(terms_squared),
                          traits_of(a.type).is_signed && traits_of(b.type).is_signed);
    // A kernel may round each term to the type of its factors.
    for (const ElementType factor : {a.type, b.type}) {
        draw_.largest =
            std::min(draw_.largest,
                     static_cast<std::uint64_t>(std::sqrt(traits_of(factor).largest_exact / 2)));
    }
}

void Probe::resample() {
    seed_ += 16;
    runs_alone_.clear();
    randomize();
    sample = run_blocks(sample_blocks_, cells_of(sample), 0);
}

void Probe::extend_sample(const std::vector<std::uint64_t>& blocks) {
    const auto is_run = [&](std::uint32_t thread) {
        return std::ranges::binary_search(blocks, thread / launch.cluster_threads());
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
    const double largest_term =
        narrowest ? traits_of(*narrowest).largest_exact / 4 : traits_of(c.type).largest_exact;
    return static_cast<std::uint64_t>(std::min(usual, std::sqrt(largest_term)));
}

void Probe::fill(const ProbeInput& input, std::uint64_t seed, double unit) const {
    if (!narrowest) return input.randomize(seed_ + seed, draw_.largest, unit);
    input.assign(
        [=, draw = draw_, seed = seed_ + seed](std::int64_t i) { return draw(seed, i) * unit; });
}

void Probe::randomize() const {
    fill(a, 1);
    fill(b, 2);
}

void Probe::randomize(std::uint64_t largest, double unit) const {
    a.randomize(1, largest, unit);
    b.randomize(2, largest, unit);
}

void Probe::isolate_term(const Pair& term) const {
    a.assign([=](std::int64_t i) { return i == term.first ? 1 : 0; });
    b.assign([=](std::int64_t i) { return i == term.second ? 1 : 0; });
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
    constexpr std::uint64_t cheap_block = 20'000;
    if (replayer_.block_cost() < cheap_block || a.region == b.region || launch.tensor ||
        writers_of(c, cell).size() > 1)
        return false;
    if (!sample.contains(cell)) return runs_alone(sample.begin()->first);
    const auto [entry, fresh] = runs_alone_.try_emplace(cell, false);
    if (!fresh) return entry->second;

    std::vector<ProbeInput> inputs = others;
    inputs.insert(inputs.end(), {a, b});
    std::vector<ProbeInput::Values> values;
    for (const ProbeInput& input : inputs) {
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

Sample Probe::run_own(double before) {
    restore();
    if (!others.empty() || launch.use_of(*c.region)->read_code != 0) return run(before);
    if (own_.empty()) own_ = run(before);
    return own_;
}

double Probe::run_cell(std::int64_t cell, double before) {
    if (!knows_writers_of(c, cell) || (launch.trimmed && !sample.contains(cell)))
        throw CannotTell();
    if (runs_alone(cell)) return run_alone(cell, before);
    return run_blocks(blocks_writing(c, {cell}), {cell}, before)[cell];
}

sim::Place Probe::adding_place(const sim::Site& load) const {
    return launch.tensor ? launch.tensor->site.place() : adding_line(load);
}

sim::Place Probe::storing_place() const {
    return place_of(launch.use_of(*c.region)->write_code);
}

const std::array<Elements, 2>& Probe::sources_of(std::int64_t cell) {
    return runs_alone(cell) ? follow(cell).received : follow(cell).read;
}

std::vector<std::int64_t> Probe::differences(const Form& form, double scale, const Sample& values,
                                             std::size_t most) const {
    Evaluator evaluate(form, a, b);
    std::vector<std::int64_t> wrong;
    for (auto value = values.begin(); value != values.end() && wrong.size() < most; ++value) {
        const std::optional<TermSum> expected = evaluate(value->first);
        if (!expected || !tolerance().accepts(value->second, *expected, scale, form.k))
            wrong.push_back(value->first);
    }
    return wrong;
}

std::optional<double> Probe::scale_of(const Form& form) const {
    randomize();
    // Where cells are rounded to few digits, only many of them together show the factor.
    const std::size_t count = std::min<std::size_t>(narrowest ? 256 : 1, sample.size());
    const Sample first(sample.begin(), std::next(sample.begin(), static_cast<int>(count)));
    Evaluator evaluate(form, a, b);
    double values = 0;
    double sums = 0;
    for (const auto& [cell, value] : first) {
        values += value;
        sums += evaluate(cell).value_or(TermSum{}).sum;
    }
    if (sums == 0) return std::nullopt;
    const double scale = agrees(form, 1, first) ? 1 : values / sums;
    // One cell agrees with anything, at some scale.
    if (scale == 0 || (sample.size() == 1 && scale != 1) || !agrees(form, scale, sample))
        return std::nullopt;
    return scale;
}

bool Probe::is_sum_of_products() {
    constexpr std::int64_t many_terms = 10000;
    for (const ProbeInput& input : {a, b}) {
        randomize();
        const ProbeInput::Values one = input.values();
        fill(input, 3);
        const ProbeInput::Values other = input.values();
        const Sample second = run();
        input.assign([=](std::int64_t i) { return one(i) + other(i); });
        bool any = false;
        for (const auto& [cell, both] : run()) {
            const TermSum sum{sample[cell] + second.at(cell),
                              std::abs(sample[cell]) + std::abs(second.at(cell))};
            if (!tolerance().accepts(both, sum, 1, many_terms)) return false;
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
