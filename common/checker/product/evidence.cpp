#include "checker/product/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/product/diagnosis.hpp"
#include "checker/product/fragment_slips.hpp"
#include "checker/shadow/writers.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// Some terms, each with how often it counts.
using WeightedTerms = std::vector<std::pair<Pair, double>>;

/// "a[8]·b[0] + a[9]·b[4] + … + a[15]·b[28] (8 terms)", showing the term at `focus` too.
std::string sum_text(const Probe& probe, const WeightedTerms& sum, std::size_t focus,
                     bool complete) {
    if (sum.empty()) return "no terms";
    std::string text;
    double count = 0;
    const std::set<std::size_t> shown{0, 1, focus, sum.size() - 1};
    for (std::size_t i = 0; i < sum.size(); ++i) {
        const auto& [pair, times] = sum[i];
        count += times;
        if (shown.contains(i)) {
            text += sformat("{}{}{}[{}]·{}[{}]", i > 0 ? " + " : "",
                            times == 1 ? "" : sformat("{:g}·", times), name_of(*probe.a.region),
                            pair.first, name_of(*probe.b.region), pair.second);
        } else if (shown.contains(i - 1)) {
            text += " + …";
        }
    }
    return complete ? sformat("{} ({})", text, counted(std::llround(count), "term"))
                    : text + " + …";
}

/// The two lines that set what a cell should be over what it is.
std::vector<std::string> compare_sums(const Probe& probe, const Mismatch& mismatch) {
    WeightedTerms should;
    WeightedTerms has;
    for (const Pair& pair : mismatch.form.terms_of(mismatch.cell)) should.emplace_back(pair, 1);
    for (const auto& [pair, weight] : mismatch.found.terms)
        has.emplace_back(pair, std::round(100 * weight / mismatch.scale) / 100);
    const auto focus = static_cast<std::size_t>(
        std::mismatch(has.begin(), has.end(), should.begin(), should.end()).first - has.begin());
    return {"it should be " + sum_text(probe, should, focus, true),
            "it is        " + sum_text(probe, has, focus, mismatch.found.complete)};
}

/// Whether the cell's terms add up as they should on the present inputs, before any rounding.
bool has_right_value(const Probe& probe, const Mismatch& mismatch) {
    double sum = 0;
    for (const auto& [pair, weight] : mismatch.found.terms)
        sum += weight / mismatch.scale * probe.a.get(pair.first) * probe.b.get(pair.second);
    const TermSum should =
        Evaluator(mismatch.form, probe.a, probe.b)(mismatch.cell).value_or(TermSum{});
    return std::abs(sum - should.sum) <= 1e-9 * should.magnitude;
}

}  // namespace

Mismatch find_mismatch(Probe& probe, const std::vector<DenseForm>& dense) {
    // A cell off the diagonal and off the edges tells the ways of storing a matrix apart.
    const std::int64_t off_diagonal =
        cells_of(probe.sample)[probe.sample.size() * 5 / 8 + (probe.sample.size() > 8 ? 1 : 0)];
    const FoundTerms found = find_terms(probe, off_diagonal);
    const Terms& terms = found.terms;
    const std::vector<Pair> has = pairs_of(terms);
    Mismatch best;
    if (!terms.empty()) {
        best.scale = std::min_element(terms.begin(), terms.end(), [](const auto& x, const auto& y) {
                         return std::abs(x.second) < std::abs(y.second);
                     })->second;
        // A few terms that each count several times, k in all, are repeats and no scaled product.
        const double count = best.scale * static_cast<double>(terms.size());
        if (std::abs(count / static_cast<double>(dense.front().k) - 1) < 1e-4) best.scale = 1;
    }

    probe.randomize();
    const Sample& values = probe.sample;
    double best_score = -1;
    for (const DenseForm& form : dense) {
        std::vector<std::int64_t> wrong = probe.differences(form, best.scale, values);
        const std::vector<Pair> should = form.terms_of(off_diagonal);
        const double right_share =
            1 - static_cast<double>(wrong.size()) / static_cast<double>(values.size());
        const double score =
            right_share + overlap(has, should, true) + overlap(has, should, false) +
            (probe.context.spec ? 0 : support_from_fragments(form, off_diagonal, found));
        // Most programs mean the first, plain form: another must fit clearly better.
        if (wrong.empty() || score < best_score + 0.5) continue;
        best_score = score;
        best.form = form;
        // Small sums are right by chance in a few cells.
        best.right_cells =
            probe.narrowest && right_share < 0.125 ? 0 : values.size() - wrong.size();
        best.wrong_cells = std::move(wrong);
    }
    if (best.wrong_cells.empty()) throw CannotTell();

    best.cell = best.wrong_cells.front();
    best.found = find_terms(probe, best.cell);
    best.most_terms = std::max(std::ssize(terms), std::ssize(best.found.terms));
    best.path = probe.follow(best.cell);
    if (const auto& feeds = best.found.feeds)
        best.path.sums_from_shared = (*feeds)[0].array != nullptr || (*feeds)[1].array != nullptr;
    const Path& path = best.path;
    // Terms that a cell merely lacks may have been left with another thread.
    const bool lacks = only_lacks_terms(best);
    const auto is_loaded = [&](const Pair& pair) {
        const std::array<Elements, 2>& loaded =
            path.sums_from_shared || lacks ? path.read : path.own;
        return std::ranges::binary_search(loaded[0], pair.first) &&
               std::ranges::binary_search(loaded[1], pair.second);
    };
    const std::vector<Pair> should = best.form.terms_of(best.cell);
    best.loads_all = std::all_of(should.begin(), should.end(), is_loaded);
    probe.restore();
    Sample own = probe.run();
    if (!own.contains(best.cell)) own[best.cell] = probe.run_cell(best.cell);
    best.hidden = probe.agrees(best.form, best.scale, own) &&
                  (!probe.narrowest || has_right_value(probe, best));
    return best;
}

bool only_lacks_terms(const Mismatch& mismatch) {
    const std::vector<Pair> should = mismatch.form.terms_of(mismatch.cell);
    return std::all_of(mismatch.found.terms.begin(), mismatch.found.terms.end(),
                       [&](const auto& term) {
                           return std::binary_search(should.begin(), should.end(), term.first) &&
                                  std::abs(term.second / mismatch.scale - 1) < 1e-3;
                       });
}

Finding describe_mismatch(const Probe& probe, const Mismatch& mismatch) {
    Finding finding = diagnose(probe, mismatch);
    finding.details = compare_sums(probe, mismatch);
    finding.details.insert(
        finding.details.begin(),
        sformat("{} wrote {} of {}", thread_name(writers_of(probe.c, mismatch.cell).back()),
                cell_name(mismatch.form, mismatch.cell), name_of(*probe.c.region)));
    finding.details.push_back(sformat("on random inputs {} of the {} cells tried are wrong",
                                      mismatch.wrong_cells.size(), probe.sample.size()));
    if (mismatch.hidden && probe.context.has_own_inputs)
        finding.details.emplace_back(
            "the program's own inputs hide this: with them the result is right");
    return finding;
}

Finding describe_wrong_k(const Probe& probe, std::int64_t k, const Shape& full) {
    Finding finding = error_at(probe.launch.site.place(), "wrong-product",
                               sformat("{} is given {} for k, but its matrices have k = {}",
                                       probe.launch.configuration.kernel, k, full.k));
    finding.details = {
        sformat("{} and {} have the sizes of {}×{} and {}×{}, and {} is another of those sizes",
                name_of(*probe.a.region), name_of(*probe.b.region), full.m, full.k, full.k, full.n,
                k),
        sformat("every cell of {} has {} terms, and part of each input is never read",
                name_of(*probe.c.region), k)};
    finding.advice = sformat("pass {} as the argument that the kernel takes for k", full.k);
    finding.lesson = lesson_on::index_math;
    return finding;
}

Finding describe_unused(Probe& probe, const ProbeInput& unused) {
    const Path& path = probe.follow(probe.sample.begin()->first);
    const std::string name = name_of(*unused.region);
    Finding finding = error_at(probe.adding_place(path.summing), "wrong-product",
                               sformat("{} reads {}, but its result does not depend on it",
                                       probe.launch.configuration.kernel, name));
    finding.details = {
        sformat("{} came out the same when {} held other numbers, and when it held zeros",
                name_of(*probe.c.region), name)};
    finding.advice = sformat("one factor of each term must come from {}", name);
    finding.lesson = lesson_on::index_math;
    return finding;
}

Finding describe_constant(Probe& probe) {
    const std::string output = name_of(*probe.c.region);
    Finding finding =
        finding_at(place_of(probe.launch.use_of(*probe.c.region)->write_code), Severity::warning,
                   "wrong-product",
                   sformat("every cell of {} is the product plus {:.6g}", output, probe.constant));
    finding.details = {
        sformat("when both inputs are all zeros, {} holds {:.6g}", output, probe.constant)};
    finding.advice = "if you did not mean to add that, start the sum at 0";
    finding.lesson = lesson_on::first_kernel;
    return finding;
}

Finding describe_unread(const sim::Launch& launch, const Numbers& c,
                        const std::vector<std::string>& unread, std::int64_t k) {
    const bool both = unread.size() == 2;
    const std::vector<Numbers> inputs = inputs_of(launch);
    const sim::Use& use = *launch.use_of(inputs.empty() ? *c.region : *inputs[0].region);
    Finding finding =
        error_at(place_of(inputs.empty() ? use.write_code : use.read_code), "wrong-product",
                 sformat("{} never reads {}", launch.configuration.kernel,
                         both ? unread[0] + " or " + unread[1] : unread[0]));
    finding.details = {
        both ? sformat("every cell of {} is 0: it lacks k = 0 to {}", name_of(*c.region), k - 1)
             : "each term should take one element from each matrix, and takes both from one"};
    if (!both) {
        finding.advice = sformat("one factor of each term must come from {}", unread[0]);
        finding.lesson = lesson_on::index_math;
    } else if (sim::static_shared_bytes(launch.kernel.function) > 0 && launch.barriers == 0) {
        finding.advice = sformat(
            "with k = {} the loop over the tiles never runs: round their number up, with (k + tile "
            "- 1) / tile",
            k);
        finding.lesson = lesson_on::tile_bounds;
    }
    return finding;
}

}  // namespace clinic::checker
