#include "checker/product/product.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <utility>

#include "checker/findings/findings.hpp"
#include "checker/findings/summary.hpp"
#include "checker/product/open_cases.hpp"
#include "checker/product/replayed_footprints.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/replay.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// A loop may launch thousands of times with new arguments.
constexpr int most_judged_per_kernel = 128;
/// For a kernel that is wrong or no product, the first few say what there is to say.
constexpr int most_futile_per_kernel = 4;

LaunchResult judge_apart(sim::Launch& launch, const LaunchContext& context) {
    const std::optional<std::string> answer = sim::experiment(launch, [&] {
        const LaunchResult judged = judge_launch(launch, context);
        SimulationResult carrier;
        carrier.findings = judged.findings;
        carrier.kernels.emplace_back().text = judged.text;
        return std::string(reinterpret_cast<const char*>(&judged.product), sizeof(ProductResult)) +
               encode(carrier);
    });
    if (!answer)
        return undecided(launch,
                         "it could not be replayed on random inputs: it crashed, or took too long");
    const SimulationResult carrier = decode_result(answer->substr(sizeof(ProductResult)));
    LaunchResult judged{{}, carrier.findings, carrier.kernels.front().text};
    std::memcpy(&judged.product, answer->data(), sizeof(ProductResult));
    return judged;
}

/// Whether a launch loads as a product does: from two arrays, their elements again and again, and
/// many for each one that it stores.
bool loads_like_a_product(const sim::Launch& launch, const LaunchSummary& counts) {
    int arrays = 0;
    double array_bytes = 0;
    for (const sim::Use& use : launch.uses) {
        if (use.region->space == sim::Space::shared || use.read_code == 0 ||
            use.region->bytes <= sizeof(double))
            continue;
        const auto is_it = [&](const sim::PointerArgument& pointer) {
            return pointer.region == use.region;
        };
        const auto pointers =
            std::max<std::ptrdiff_t>(1, std::ranges::count_if(launch.pointers, is_it));
        arrays += pointers - (use.write_code != 0 ? 1 : 0);
        array_bytes += use.write_code != 0 ? 0 : static_cast<double>(use.region->bytes);
    }
    const double share =
        static_cast<double>(launch.blocks_checked()) / static_cast<double>(launch.blocks());
    const double loaded =
        static_cast<double>(counts.global_load_bytes + 4 * counts.shared_loads) / share;
    const auto stored = static_cast<double>(written_bytes());
    const bool reuses = loaded > 1.5 * array_bytes || loaded > 16 * stored;
    return launch.trimmed || launch.tensor ||
           (arrays >= 2 && stored > sizeof(double) && loaded >= 2 * arrays * stored && reuses);
}

class ProductCheck final : public sim::Observer {
public:
    ProductCheck(const SimulationRequest& request, CurrentProduct& current,
                 OutputHistories& histories)
        : request_(request), current_(current), histories_(histories) {}

private:
    void on_refused_launch(const sim::Launch& launch,
                           const sim::Objection& /*objection*/) override {
        record_verdict({launch.configuration.kernel, Verdict::wrong, "", std::nullopt,
                        static_cast<std::int64_t>(launch.blocks()), 0});
    }

    void on_launch_begin(const sim::Launch& launch) override { unjudged_ = &launch; }

    void on_launch_end(sim::Launch& launch) override {
        record_result(launch, launch_summary());
        unjudged_ = nullptr;
    }

    void on_cut_off() override {
        if (unjudged_ == nullptr) return;
        record_verdict({unjudged_->configuration.kernel, Verdict::unjudged,
                        "the run ended while it was being checked", std::nullopt,
                        static_cast<std::int64_t>(unjudged_->blocks()), 0});
    }

    void record_result(sim::Launch& launch, LaunchSummary& summary) {
        ProductResult& product = current_.result;
        product = {};
        const std::string kernel = launch.configuration.kernel;
        const bool broke_a_rule = launch_broke_a_rule();
        // Values grow in a chain of products, so a sum that may lose digits is looked at again.
        const bool again =
            !launch.recalled && (imprecise_.contains(kernel) || !launch.sample.empty());
        if (!launch_is_new() && !again && !broke_a_rule) return;

        LaunchResult judged =
            broke_a_rule ? LaunchResult{{Verdict::wrong, {}}, {}} : judge(launch, summary);
        product = judged.product;
        const std::vector<Numbers> outputs = outputs_of(launch);
        for (const Numbers& output : outputs)
            remember(histories_[*output.region], launch, output, broke_a_rule);
        KernelResult& verdict = record_verdict(verdict_on(launch, summary, judged));
        if (broke_a_rule) return;
        open_.consider_idle(launch, verdict);
        summary.verdict = product.verdict;
        summary.shape = product.shape;
        const auto is_judged = [&](const Numbers& output) {
            return output.region->id == product.output;
        };
        if (const auto output = std::ranges::find_if(outputs, is_judged); output != outputs.end()) {
            OutputHistory& history = histories_[*output->region];
            if (product.shape.k != 0) history.product = product;
            open_.consider(launch, *output, history, judged, verdict);
        } else if (product.only_if_alone) {
            judged.findings.erase(judged.findings.begin());
        }
        if (has_error(judged.findings)) verdict.verdict = Verdict::wrong;
        for (const Finding& finding : judged.findings) {
            if (finding.kind == "precision") imprecise_.insert(kernel);
            report(finding);
        }
    }

    LaunchResult judge(sim::Launch& launch, const LaunchSummary& counts) {
        const std::string kernel = launch.configuration.kernel;
        if (!launch.finished) return {{Verdict::unjudged, {}}, {}, "it did not run to its end"};
        if (outputs_of(launch).empty() || launch.pointers.size() + inputs_of(launch).size() < 2)
            return {};
        const auto [futile, last] = futile_[kernel];
        if (futile >= most_futile_per_kernel && (launch.sample.empty() || last != Verdict::none))
            return {{last, {}}, {}, ""};
        // A program that allocates anew for each run of a kernel repeats it all the same.
        const std::string pattern = launch.pattern();
        if (const auto known = right_.find(pattern);
            known != right_.end() && launch.sample.empty() && !imprecise_.contains(kernel)) {
            LaunchResult judged = known->second;
            judged.product.output = outputs_of(launch).front().region->id;
            return judged;
        }
        if (++judged_[kernel] > most_judged_per_kernel) {
            return {{Verdict::unjudged, {}},
                    {},
                    sformat("only the first {} of its different launches were judged",
                            most_judged_per_kernel)};
        }
        if (!launch.all_writers_known) {
            return loads_like_a_product(launch, counts)
                       ? undecided(launch,
                                   "it is too large to check whole, and no sample of its blocks "
                                   "speaks for the rest; --full checks them all")
                       : LaunchResult{};
        }
        LaunchContext context{request_.spec, request_.call && result().launch_count == 1,
                              !request_.call, counts, current_.first_accesses};
        for (const Numbers& input : inputs_of(launch)) {
            if (histories_[*input.region].was_read_unset)
                context.read_unset.push_back(input.region);
        }
        LaunchResult judged = judge_apart(launch, context);
        const Verdict verdict = judged.product.verdict;
        if (verdict == Verdict::right && !judged.product.only_if_alone &&
            !imprecise_.contains(kernel) && !has_error(judged.findings) &&
            outputs_of(launch).size() == 1)
            right_[pattern] = judged;
        const bool settled = verdict == Verdict::unjudged || has_error(judged.findings) ||
                             (verdict == Verdict::none && !loads_like_a_product(launch, counts));
        if (settled && !judged.product.short_of_terms)
            futile_[kernel] = {futile + 1, verdict == Verdict::none ? verdict : Verdict::unjudged};
        return judged;
    }

    static KernelResult verdict_on(const sim::Launch& launch, const LaunchSummary& counts,
                                   const LaunchResult& judged) {
        const ProductResult& product = judged.product;
        KernelResult verdict{launch.configuration.kernel,
                             product.verdict,
                             judged.text,
                             std::nullopt,
                             static_cast<std::int64_t>(launch.blocks()),
                             static_cast<std::int64_t>(launch.blocks_checked())};
        verdict.in_part = launch.trimmed;
        verdict.by_witnesses = launch.by_witnesses;
        if (product.shape.k != 0) verdict.shape = product.shape;
        if (verdict.verdict == Verdict::unjudged && verdict.text.empty())
            verdict.text = "its later launches were not replayed";
        if (verdict.verdict != Verdict::none) return verdict;
        if (product.surely_no_product || !loads_like_a_product(launch, counts)) {
            verdict.text = "it is no matrix product";
            return verdict;
        }
        verdict.verdict = Verdict::unjudged;
        if (verdict.text.empty()) {
            verdict.text =
                "it loads as a product does, but its result is no plain sum of products: it may "
                "have an activation, or numbers of a type that is not judged";
        }
        return verdict;
    }

    void remember(OutputHistory& output, sim::Launch& launch, const Numbers& numbers,
                  bool broke_a_rule) {
        output.accumulated |= ++output.different_launches > 1 &&
                              launch.use_of(*numbers.region)->read_code != 0 &&
                              inputs_of(launch).size() > 1;
        output.kernel = launch.configuration.kernel;
        output.by_library = false;
        output.why_gaps.reset();

        // A kernel with no inputs only clears the buffer.
        if (inputs_of(launch).empty()) return;
        output.written.resize(numbers.size());
        const Cells cells = written_elements(numbers);
        // A whole product is a rival of the other kernels, and completes the work of none.
        if (current_.result.verdict == Verdict::right && cells.size() == numbers.size()) {
            output.whole_by.insert(output.kernel);
            return;
        }
        if (cells.size() < numbers.size() && !broke_a_rule &&
            ++explained_[output.kernel] <= most_futile_per_kernel)
            output.why_gaps = explain_missing_cells(launch, request_.spec);
        for (const Cells::Run& run : cells.runs())
            std::fill(output.written.begin() + run.begin, output.written.begin() + run.end, true);
    }

    void on_copy(const sim::Copy& copy) override { open_.on_copy(copy, histories_); }

    void on_exit() override { open_.close(judged_); }

    const SimulationRequest& request_;
    CurrentProduct& current_;
    OutputHistories& histories_;
    const sim::Launch* unjudged_ = nullptr;
    std::map<std::string, int> judged_;
    std::map<std::string, int> explained_;  // Launches that left cells out.
    std::map<std::string, std::pair<int, Verdict>> futile_;
    std::map<std::string, LaunchResult> right_;  // By Launch::pattern().
    std::set<std::string> imprecise_;
    OpenCases open_;
};

}  // namespace

sim::Observer* product_check(const SimulationRequest& request, CurrentProduct& current,
                             OutputHistories& histories) {
    return new ProductCheck(request, current, histories);
}

}  // namespace clinic::checker
