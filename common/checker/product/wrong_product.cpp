#include "checker/product/wrong_product.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/product/diagnosis.hpp"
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

}  // namespace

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
    Finding finding =
        slip_at(probe.launch.site.place(),
                sformat("{} is given {} for k, but its matrices have k = {}",
                        probe.launch.configuration.kernel, k, full.k),
                sformat("pass {} as the argument that the kernel takes for k", full.k),
                lesson_on::index_math);
    finding.details = {
        sformat("{} and {} have the sizes of {}×{} and {}×{}, and {} is another of those sizes",
                name_of(*probe.a.region), name_of(*probe.b.region), full.m, full.k, full.k, full.n,
                k),
        sformat("every cell of {} has {} terms, and part of each input is never read",
                name_of(*probe.c.region), k)};
    return finding;
}

Finding describe_unused(Probe& probe, const ProbeInput& unused) {
    const Path& path = probe.follow(probe.sample.begin()->first);
    const std::string name = name_of(*unused.region);
    Finding finding =
        slip_at(probe.adding_place(path.summing),
                sformat("{} reads {}, but its result does not depend on it",
                        probe.launch.configuration.kernel, name),
                sformat("one factor of each term must come from {}", name), lesson_on::index_math);
    finding.details = {
        sformat("{} came out the same when {} held other numbers, and when it held zeros",
                name_of(*probe.c.region), name)};
    return finding;
}

Finding describe_constant(const Probe& probe) {
    const std::string output = name_of(*probe.c.region);
    Finding finding =
        finding_at(probe.storing_place(), Severity::warning, "wrong-product",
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
    Finding finding = slip_at(place_of(inputs.empty() ? use.write_code : use.read_code),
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
