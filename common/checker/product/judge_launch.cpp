#include "checker/product/judge_launch.hpp"

#include <algorithm>

#include "checker/arithmetic/form_classes.hpp"
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/product/evidence.hpp"
#include "checker/product/intent.hpp"
#include "checker/product/naming.hpp"
#include "checker/product/outliers.hpp"
#include "checker/product/precision.hpp"
#include "checker/product/rounding.hpp"
#include "checker/product/separate.hpp"
#include "checker/product/terms.hpp"
#include "checker/product/wrong_product.hpp"
#include "checker/shadow/writers.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

constexpr std::size_t most_inputs = 4;

/// Whether the launch is given this number, and so means to use it.
bool is_an_argument(const sim::Launch& launch, double value) {
    return std::any_of(
        launch.kernel.arguments, launch.kernel.arguments + launch.kernel.argument_count,
        [&](const sim::Argument& argument) {
            const ElementType type =
                argument.bytes == sizeof(double) ? ElementType::float64 : ElementType::float32;
            return argument.bytes == element_size(type) &&
                   load_element(type, argument.address) == value;
        });
}

/// The launch computes this form.
LaunchResult accept(Probe& probe, const Form& form, double scale) {
    LaunchResult judged;
    ProductResult& product = judged.product;
    product.verdict = Verdict::right;
    product.shape = shape_of(form);
    product.row_step = form.axes.size() == 2 ? form.axes[1].c : 0;
    const std::optional<ElementType> short_sum = short_sum_of(probe, form);
    if (std::optional<Finding> flaw = check_arithmetic(probe, form, scale, short_sum)) {
        if (flaw->kind == "wrong-product") product.verdict = Verdict::wrong;
        judged.findings.push_back(*flaw);
    }
    if (product.verdict == Verdict::wrong) return judged;

    Extras extras = measure_extras(probe, form, scale, short_sum);
    // The error has said what becomes of the program's own numbers.
    if (probe.narrowest && has_error(judged.findings)) extras.doubt.clear();
    const auto [note, text] = describe_product(probe, form, extras);
    judged.text = text;
    if (!extras.doubt.empty()) {
        product.verdict = Verdict::unjudged;
        judged.text = sformat("it computes {}; but {}", text, extras.doubt);
    } else if (extras.constant != 0 && !is_an_argument(probe.launch, extras.constant)) {
        product.verdict = Verdict::unjudged;
        judged.text = sformat(
            "it adds {:.6g} to every cell of a right product, and only you can say whether it "
            "should",
            extras.constant);
        judged.findings.push_back(describe_constant(probe));
    }
    if (!probe.launch.sample.empty() && !has_error(judged.findings))
        product.recipe = recipe_for(probe, form, extras);
    judged.findings.push_back(note);
    return judged;
}

LaunchResult no_product() {
    LaunchResult judged;
    judged.product.surely_no_product = true;
    return judged;
}

/// Every cell that the launch wrote is right for a whole-buffer product.
LaunchResult accept_dense(Probe& probe, const DenseForm& form, double scale) {
    LaunchResult judged = accept(probe, form, scale);
    if (probe.cells.size() < form.shape.m * form.shape.n) {
        const bool on_purpose = leaves_cells_on_purpose(probe.launch, probe.cells, form);
        // Whole rows that are left out need not be copied back; gaps within rows must be.
        const bool whole_rows = probe.cells.back() - probe.cells.front() + 1 == probe.cells.size();
        judged.product.padded = on_purpose && !whole_rows;
        judged.product.short_of_cells = !on_purpose;
    }
    return judged;
}

/// The sums of products fit no acceptable form. Is there one that they were meant to fit?
LaunchResult judge_misfit(Probe& probe, const std::vector<DenseForm>& dense, bool may_accuse) {
    const char* const unfit =
        "it sums products, but in no pattern of a matrix product that its buffers' sizes suggest";
    if (dense.empty() || dense.front().k == 1 || !may_accuse) return undecided(probe.launch, unfit);
    const Mismatch mismatch = find_mismatch(probe, dense);
    if ((probe.narrowest || probe.launch.tensor) && only_lacks_terms(mismatch) &&
        std::ssize(mismatch.found.terms) == mismatch.form.k) {
        return undecided(probe.launch,
                         "its cells have the terms of a product, but are rounded too coarsely to "
                         "verify it");
    }
    // With a spec there is no need to guess what was meant.
    const bool specified = probe.context.spec && probe.context.spec->shape == mismatch.form.shape;
    if (!specified && !was_meant(probe, mismatch)) return undecided(probe.launch, unfit);
    if (!specified && exploits_structure(probe, mismatch)) {
        return undecided(probe.launch,
                         "its terms are those of a product for triangular, banded, symmetric or "
                         "padded matrices");
    }
    LaunchResult judged;
    judged.product = {Verdict::wrong, mismatch.form.shape, mismatch.form.axes[1].c};
    judged.product.short_of_terms = only_lacks_terms(mismatch);
    judged.product.wrong_cell = mismatch.form.position(mismatch.cell);
    const auto [a_step, b_step] = mismatch.form.step;
    judged.product.other_storage = std::minmax({a_step, b_step}) !=
                                   std::pair<std::int64_t, std::int64_t>(1, mismatch.form.shape.n);
    judged.findings = {describe_mismatch(probe, mismatch)};
    return judged;
}

/// The forms of a batch of products, one for each step along a side of the grid, if the launch gets
/// the first cell of such a batch right.
std::vector<DenseForm> batched_forms(Probe& probe) {
    const dim3& grid = probe.launch.configuration.grid;
    probe.randomize();
    for (const unsigned batches : {grid.z, grid.y, grid.x}) {
        if (batches == 1) continue;
        std::vector<DenseForm> forms = dense_forms(probe.a, probe.b, probe.c, batches);
        if (!forms.empty() && probe.agrees(forms.front(), 1, {*probe.sample.begin()})) return forms;
    }
    return {};
}

/// Whether a cell pairs each element with the one at the same place, as a dot product does.
bool pairs_like_with_like(Probe& probe) {
    const Terms terms = find_terms(probe, probe.sample.rbegin()->first).terms;
    return probe.a.size() == probe.b.size() &&
           std::all_of(terms.begin(), terms.end(),
                       [](const auto& term) { return term.first.first == term.first.second; });
}

/// The factor by which the launch computes a form, in its sample and in any block unlike those.
std::optional<double> verify(Probe& probe, const Form& form) {
    const std::optional<double> scale = probe.scale_of(form);
    return scale && sample_outliers(probe, form) ? probe.scale_of(form) : scale;
}

std::optional<LaunchResult> judge_as_dense(Probe& probe, const std::vector<DenseForm>& dense) {
    for (const DenseForm& form : dense) {
        if (form.shape.m * form.shape.n == 1 && form.k == 1) break;
        if (const std::optional<double> scale = verify(probe, form))
            return accept_dense(probe, form, *scale);
    }
    return std::nullopt;
}

/// A launch that loads as a product does, and whose result is a sum over just one of its inputs.
LaunchResult judge_unused_input(Probe& probe, const DenseForm& form) {
    // Another output may be what the idle input is for.
    if (form.k == 1 || !probe.others.empty() || outputs_of(probe.launch).size() > 1) return {};
    const auto is_multiple = [&](double factor) {
        return std::ranges::all_of(probe.run(), [&](const auto& cell) {
            const double before = probe.sample[cell.first];
            return before != 0 && probe.tolerance().accepts(cell.second, {before, std::abs(before)},
                                                            factor, form.k);
        });
    };
    for (const int unused : {0, 1}) {
        const ProbeInput& idle = probe.factor(unused);
        const ProbeInput& busy = probe.factor(1 - unused);
        probe.randomize();
        idle.randomize(3);
        if (!is_multiple(1)) continue;
        idle.clear();
        busy.assign([values = busy.values()](std::int64_t i) { return 2 * values(i); });
        const Path& path = probe.follow(probe.sample.begin()->first);
        if ((is_multiple(2) || is_multiple(4)) && 2 * std::ssize(path.read[unused]) >= form.k)
            return {{Verdict::wrong, form.shape, form.axes[1].c}, {describe_unused(probe, idle)}};
    }
    return {};
}

LaunchResult judge_pair(Probe& probe, bool may_accuse) {
    std::vector<DenseForm> dense = dense_forms(probe.a, probe.b, probe.c);
    bool binding = false;
    if (const auto& spec = probe.context.spec;
        spec && probe.cells.size() == spec->shape.m * spec->shape.n) {
        binding = probe.context.spec_is_binding;
        if (dense.empty() || binding) dense = specified_forms(*spec, probe.a, probe.b, probe.c);
    }
    if (std::optional<LaunchResult> judged = judge_as_dense(probe, dense)) return *judged;
    if (probe.a.region == probe.b.region) {
        if (dense.empty() || !loads_add_up(probe)) return {};
    } else {
        probe.take_off_constant();
        if (std::optional<LaunchResult> judged =
                probe.constant != 0 ? judge_as_dense(probe, dense) : std::nullopt)
            return *judged;
        if (!probe.is_sum_of_products())
            return dense.empty() || !may_accuse ? LaunchResult{}
                                                : judge_unused_input(probe, dense.front());
    }

    // Fitting a form takes cells that a trimmed launch does not reach.
    if (probe.launch.trimmed || binding)
        return judge_misfit(probe, dense, may_accuse && probe.cells.size() == probe.c.size());
    if (const auto fit = fit_form(probe);
        fit && (!sample_outliers(probe, fit->first) || probe.scale_of(fit->first))) {
        const Form& form = fit->first;
        // If it has the sizes that were asked for, what padded buffers suggest is a coincidence.
        const bool as_asked = probe.context.spec && probe.context.spec->shape == shape_of(form);
        const std::vector<DenseForm> rivals = as_asked ? std::vector<DenseForm>() : dense;
        const FormClass kind = classify_form(probe.launch, probe.a, probe.b, form, rivals);
        if (kind == FormClass::no_product) {
            // Windows that overlap are a convolution's, and those of some splits of k too.
            const bool has_lines = form.k > 1 && shape_of(form).m > 1;
            return has_lines
                       ? LaunchResult{{},
                                      {},
                                      "it sums products over windows that overlap, as no plain "
                                      "matrix product does"}
                       : no_product();
        }
        const DenseForm* full = lost_to_a_wrong_k(probe.launch, form, rivals);
        const bool is_in_doubt = !rivals.empty() && (kind == FormClass::suspect || full != nullptr);
        if (is_in_doubt && !probe.context.spec && ends_in_padding(probe, form))
            return undecided(probe.launch,
                             "it leaves out parts of its inputs that look padded with zeros");
        if (kind == FormClass::product) {
            LaunchResult judged = accept(probe, form, fit->second);
            judged.product.padded = pads_its_output(probe.launch, form);
            if (full != nullptr) {
                judged.product.only_if_alone = true;
                judged.findings.insert(judged.findings.begin(),
                                       describe_wrong_k(probe, form.k, full->shape));
            }
            return judged;
        }
    }
    if (!dense.empty()) return judge_misfit(probe, dense, may_accuse);
    const std::vector<DenseForm> batched = batched_forms(probe);
    return batched.empty() && pairs_like_with_like(probe)
               ? no_product()
               : judge_misfit(probe, batched, may_accuse);
}

/// A launch that is given two inputs and an output of a product's sizes, and leaves an input
/// unread.
std::optional<LaunchResult> judge_unread_input(const sim::Launch& launch,
                                               const LaunchSummary& counts, const Numbers& c) {
    std::vector<Numbers> given;
    std::vector<std::string> unread;
    for (const sim::PointerArgument& pointer : launch.pointers) {
        if (pointer.region == nullptr || pointer.region == c.region) continue;
        given.push_back({pointer.region, pointer.region->type.value_or(c.type)});
        if (launch.use_of(*pointer.region) == nullptr) unread.push_back(name_of(*pointer.region));
    }
    if (given.size() != 2 || unread.empty()) return std::nullopt;
    const std::vector<DenseForm> dense = dense_forms(given[0], given[1], c);
    const std::vector<std::int64_t> cells = checked_elements(c);
    if (dense.empty() || dense.front().k == 1 || cells.empty()) return std::nullopt;

    const bool wrote_zeros = std::all_of(cells.begin(), cells.end(),
                                         [&](std::int64_t cell) { return c.get(cell) == 0; });
    const bool summed =
        counts.global_loads + counts.shared_loads >= 2 * std::ssize(cells) * dense.front().k;
    if (unread.size() == 2 ? !wrote_zeros : !summed) return std::nullopt;
    return LaunchResult{{Verdict::wrong, dense.front().shape, dense.front().axes[1].c},
                        {describe_unread(launch, c, unread, dense.front().k)}};
}

LaunchResult judge_output(sim::Launch& launch, const LaunchContext& context, const Numbers& c) {
    if (const std::optional<LaunchResult> judged = judge_unread_input(launch, context.counts, c))
        return *judged;

    // A lone number is a factor or a size, and keeps its value.
    std::vector<Numbers> inputs = inputs_of(launch);
    std::erase_if(inputs, [](const Numbers& input) { return input.size() < 2; });
    // Beside two arrays of floats, integers are indices. They keep their values too, and since they
    // can make any pattern, none is called wrong.
    const auto is_index = [](const Numbers& input) { return input.are_integers(); };
    const auto integers = std::count_if(inputs.begin(), inputs.end(), is_index);
    const bool may_accuse = integers == 0 || inputs.size() <= 2;
    if (std::ssize(inputs) - integers >= 2) std::erase_if(inputs, is_index);
    std::vector<ProbeInput> all(inputs.begin(), inputs.end());
    if (all.size() == 1) all.push_back(all[0]);

    // Any further input may be a bias: each pair is tried with the others zero.
    LaunchResult judged;
    for (std::size_t i = 0; i < all.size() && all.size() <= most_inputs; ++i) {
        for (std::size_t j = i + 1; j < all.size(); ++j) {
            std::vector<ProbeInput> order = all;
            std::rotate(order.begin(), order.begin() + i, order.begin() + i + 1);
            std::rotate(order.begin() + 1, order.begin() + j, order.begin() + j + 1);
            Probe probe(launch, context, order, c);
            judged = judge_pair(probe, may_accuse);
            if (judged.product.verdict != Verdict::none) return judged;
        }
    }
    return judged;
}

/// Room at the end of an input that nothing wrote says nothing about the matrix's size.
void drop_spare_room(const Numbers& input) {
    sim::Region& region = *input.region;
    constexpr std::size_t word = sizeof sim::unwritten_word;
    if (region.pitch != 0 || region.bytes % word != 0) return;
    while (region.bytes > word &&
           *sim::at<std::uint32_t>(region.base + region.bytes - word) == sim::unwritten_word) {
        region.bytes -= word;
        region.after += word;
    }
}

}  // namespace

LaunchResult undecided(const sim::Launch& launch, const std::string& why) {
    Finding note = finding_at(
        launch.site.place(), Severity::note, "product",
        sformat("cannot tell whether {} computes what you want", launch.configuration.kernel));
    note.details = {why};
    note.advice = "compare its result with a loop on the CPU, on random inputs";
    return {{Verdict::unjudged, {}}, {note}, why};
}

LaunchResult judge_launch(sim::Launch& launch, const LaunchContext& context) {
    if (inputs_of(launch).size() > most_inputs && outputs_of(launch).size() > 1)
        return undecided(launch, "its matrices are spread over many buffers, such as one a row");
    LaunchResult judged;
    try {
        const auto origins = separate_operands(launch);
        for (const Numbers& input : inputs_of(launch)) {
            // If a sample of the blocks reads garbage, the others may read the rest of it.
            if (launch.sample.empty() || std::ranges::count(context.read_unset, input.region) == 0)
                drop_spare_room(input);
        }
        for (const Numbers& output : outputs_of(launch)) {
            judged = judge_output(launch, context, output);
            judged.product.output = output.region->id;
            if (judged.product.recipe) judged.product.recipe->move(origins);
            if (judged.product.verdict != Verdict::none) return judged;
        }
    } catch (const CannotTell&) {
        return undecided(launch,
                         "it could not be replayed on random inputs: it faulted, or took too long");
    }
    return judged;
}

}  // namespace clinic::checker
