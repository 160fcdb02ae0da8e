#include "checker/product/verdict.hpp"

#include <algorithm>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/summary.hpp"
#include "checker/product/evidence.hpp"
#include "checker/product/intent.hpp"
#include "checker/product/naming.hpp"
#include "checker/product/precision.hpp"
#include "checker/product/separate.hpp"
#include "checker/product/terms.hpp"
#include "checker/shadow/writers.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

constexpr std::size_t most_inputs = 4;

/// The launch computes this form.
Judgement accept(Probe& probe, const Form& form, double scale) {
    Judgement judgement;
    Conclusion& conclusion = judgement.conclusion;
    conclusion.verdict = ProductVerdict::product;
    conclusion.shape = shape_of(form);
    conclusion.row_step = form.axes.size() == 2 ? form.axes[1].c : 0;
    if (std::optional<Finding> flaw = check_arithmetic(probe, form, scale)) {
        if (flaw->kind == "wrong-product") conclusion.verdict = ProductVerdict::wrong;
        judgement.findings.push_back(*flaw);
    }
    if (conclusion.verdict == ProductVerdict::product)
        judgement.findings.push_back(describe_product(probe, form, scale));
    return judgement;
}

/// Every cell that the launch wrote is right for a whole-buffer product.
Judgement accept_dense(Probe& probe, const DenseForm& form, double scale) {
    Judgement judgement = accept(probe, form, scale);
    if (std::ssize(probe.cells) < form.shape.m * form.shape.n) {
        const bool on_purpose = leaves_cells_on_purpose(probe, form);
        // Whole rows that are left out need not be copied back; gaps within rows must be.
        const bool whole_rows =
            probe.cells.back() - probe.cells.front() + 1 == std::ssize(probe.cells);
        judgement.conclusion.padded = on_purpose && !whole_rows;
        judgement.conclusion.short_of_cells = !on_purpose;
    }
    return judgement;
}

/// The sums of products fit no acceptable form. Is there one that they were meant to fit?
Judgement judge_misfit(Probe& probe, const std::vector<DenseForm>& dense, bool may_accuse) {
    const char* const unfit =
        "it sums products, but in no pattern of a matrix product that its buffers' sizes suggest";
    if (dense.empty() || dense.front().k == 1 || !may_accuse) return undecided(probe.launch, unfit);
    const Mismatch mismatch = find_mismatch(probe, dense);
    if (!was_meant(probe, mismatch)) return undecided(probe.launch, unfit);
    if (exploits_structure(probe, mismatch)) {
        return undecided(probe.launch,
                         "its terms are those of a product for triangular, banded, symmetric or "
                         "padded matrices");
    }
    Judgement judgement;
    judgement.conclusion = {ProductVerdict::wrong, mismatch.form.shape, mismatch.form.axes[1].c};
    judgement.conclusion.short_of_terms = only_lacks_terms(mismatch);
    judgement.findings = {describe_mismatch(probe, mismatch)};
    return judgement;
}

/// The forms of a batch of products, one for each step along a side of the grid, if the launch gets
/// the first cell of such a batch right.
std::vector<DenseForm> batched_forms(Probe& probe) {
    const dim3& grid = probe.launch.configuration.grid;
    probe.randomize();
    const double first = probe.run_cell(probe.cells.front());
    for (const unsigned batches : {grid.z, grid.y, grid.x}) {
        if (batches == 1) continue;
        std::vector<DenseForm> forms = dense_forms(probe.a, probe.b, probe.c, batches);
        if (!forms.empty() && probe.agrees(forms.front(), 1, probe.cells.front(), first))
            return forms;
    }
    return {};
}

/// Whether a cell pairs each element with the one at the same place, as a dot product does.
bool pairs_like_with_like(Probe& probe) {
    const Terms terms = find_terms(probe, probe.cells.back()).terms;
    return probe.a.size() == probe.b.size() &&
           std::all_of(terms.begin(), terms.end(),
                       [](const auto& term) { return term.first.first == term.first.second; });
}

Judgement judge_pair(Probe& probe, bool may_accuse) {
    const std::vector<DenseForm> dense = dense_forms(probe.a, probe.b, probe.c);
    probe.randomize();
    const Sample values = probe.run();
    for (const DenseForm& form : dense) {
        if (form.shape.m * form.shape.n == 1 && form.k == 1) break;
        if (const std::optional<double> scale = probe.scale_of(form, values))
            return accept_dense(probe, form, *scale);
    }
    if (probe.a.region == probe.b.region ? dense.empty() || !loads_add_up(probe)
                                         : !probe.is_sum_of_products())
        return {};

    if (const auto fit = fit_form(probe)) {
        const Form& form = fit->first;
        const Reading reading = read_form(probe, form, dense);
        if (reading == Reading::no_product) return {};
        if (reading == Reading::product) {
            Judgement judgement = accept(probe, form, fit->second);
            judgement.conclusion.padded = pads_its_output(probe, form);
            if (const DenseForm* full = lost_to_a_wrong_k(probe, form, dense)) {
                judgement.conclusion.only_if_alone = true;
                judgement.findings.insert(judgement.findings.begin(),
                                          describe_wrong_k(probe, form.k, full->shape));
            }
            return judgement;
        }
    }
    if (!dense.empty()) return judge_misfit(probe, dense, may_accuse);
    const std::vector<DenseForm> batched = batched_forms(probe);
    return batched.empty() && pairs_like_with_like(probe)
               ? Judgement{}
               : judge_misfit(probe, batched, may_accuse);
}

/// A launch that is given two inputs and an output of a product's sizes, and leaves an input
/// unread.
std::optional<Judgement> judge_unread_input(const sim::Launch& launch, const Numbers& c) {
    std::vector<Numbers> given;
    std::vector<std::string> unread;
    for (const sim::PointerArgument& pointer : launch.pointers) {
        if (pointer.region == nullptr || pointer.region == c.region) continue;
        given.push_back({pointer.region, c.type});
        if (launch.use_of(*pointer.region) == nullptr) unread.push_back(name_of(*pointer.region));
    }
    if (given.size() != 2 || unread.empty()) return std::nullopt;
    const std::vector<DenseForm> dense = dense_forms(given[0], given[1], c);
    const std::vector<std::int64_t> cells = written_elements(c);
    if (dense.empty() || dense.front().k == 1 || cells.empty()) return std::nullopt;

    const LaunchSummary& counts = launch_summary();
    const bool wrote_zeros = std::all_of(cells.begin(), cells.end(),
                                         [&](std::int64_t cell) { return c.get(cell) == 0; });
    const bool summed =
        counts.global_loads + counts.shared_loads >= 2 * std::ssize(cells) * dense.front().k;
    if (unread.size() == 2 ? !wrote_zeros : !summed) return std::nullopt;
    return Judgement{{ProductVerdict::wrong, dense.front().shape, dense.front().axes[1].c},
                     {describe_unread(launch, c, unread, dense.front().k)}};
}

Judgement judge_output(sim::Launch& launch, const Numbers& c) {
    if (const std::optional<Judgement> judgement = judge_unread_input(launch, c)) return *judgement;

    // A lone number is a factor or a size, and keeps its value.
    std::vector<Numbers> inputs = inputs_of(launch);
    std::erase_if(inputs, [](const Numbers& input) { return input.size() < 2; });
    // Beside two arrays of floats, integers are indices. They keep their values too, and since they
    // can make any pattern, none is called wrong.
    const auto is_index = [](const Numbers& input) { return input.are_integers(); };
    const auto integers = std::count_if(inputs.begin(), inputs.end(), is_index);
    const bool may_accuse = integers == 0 || inputs.size() <= 2;
    if (std::ssize(inputs) - integers >= 2) std::erase_if(inputs, is_index);
    if (inputs.size() == 1) inputs.push_back(inputs[0]);

    // Any further input may be a bias: each pair is tried with the others zero.
    for (std::size_t i = 0; i < inputs.size() && inputs.size() <= most_inputs; ++i) {
        for (std::size_t j = i + 1; j < inputs.size(); ++j) {
            Probe probe(launch, inputs[i], inputs[j], c);
            for (const Numbers& input : inputs) input.clear();
            Judgement judgement = judge_pair(probe, may_accuse);
            if (judgement.conclusion.verdict == ProductVerdict::product && inputs.size() > 2)
                judgement.findings.back().details.emplace_back(
                    "that is with its other inputs set to 0");
            if (judgement.conclusion.verdict != ProductVerdict::none) return judgement;
        }
    }
    return {};
}

}  // namespace

Judgement undecided(const sim::Launch& launch, const std::string& why) {
    Finding note = finding_at(
        launch.site.place(), Severity::note, "product",
        sformat("cannot tell whether {} computes what you want", launch.configuration.kernel));
    note.details = {why};
    note.advice = "compare its result with a loop on the CPU, on random inputs";
    return {{ProductVerdict::unknown, {}}, {note}};
}

Judgement judge_launch(sim::Launch& launch) {
    if (inputs_of(launch).size() > most_inputs && outputs_of(launch).size() > 1)
        return undecided(launch, "its matrices are spread over many buffers, such as one a row");
    try {
        separate_operands(launch);
        for (const Numbers& output : outputs_of(launch)) {
            Judgement judgement = judge_output(launch, output);
            judgement.conclusion.output = output.region->id;
            if (judgement.conclusion.verdict != ProductVerdict::none) return judgement;
        }
    } catch (const CannotTell&) {
        return undecided(launch,
                         "it could not be replayed on random inputs: it faulted, or took too long");
    }
    return {};
}

}  // namespace clinic::checker
