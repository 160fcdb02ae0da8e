#include "checker/product/product.hpp"

#include <cstring>
#include <map>
#include <set>
#include <utility>

#include "checker/findings/findings.hpp"
#include "checker/findings/summary.hpp"
#include "checker/findings/verdicts.hpp"
#include "checker/product/coverage.hpp"
#include "checker/product/open_cases.hpp"
#include "checker/product/outputs.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/replay.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// A loop may launch thousands of times with new arguments.
constexpr int most_judged_per_kernel = 128;
/// For a kernel that is wrong or no product, the first few say what there is to say.
constexpr int most_futile_per_kernel = 4;

Judgement judge_apart(sim::Launch& launch) {
    const std::optional<std::string> answer = sim::experiment(launch, [&] {
        const Judgement judgement = judge_launch(launch);
        SimulationResult carrier;
        carrier.findings = judgement.findings;
        carrier.kernels.emplace_back().text = judgement.text;
        return std::string(reinterpret_cast<const char*>(&judgement.conclusion),
                           sizeof(Conclusion)) +
               encode(carrier);
    });
    if (!answer)
        return undecided(launch,
                         "it could not be replayed on random inputs: it crashed, or took too long");
    const SimulationResult carrier = decode_result(answer->substr(sizeof(Conclusion)));
    Judgement judgement{{}, carrier.findings, carrier.kernels.front().text};
    std::memcpy(&judgement.conclusion, answer->data(), sizeof(Conclusion));
    return judgement;
}

/// Whether a launch loads as a product does: from two arrays, their elements again and again, and
/// many for each one that it stores.
bool loads_like_a_product(const sim::Launch& launch) {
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
    const LaunchSummary& counts = launch_summary();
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
    Conclusion conclusion;

private:
    void on_refused_launch(const sim::Launch& launch,
                           const sim::Objection& /*objection*/) override {
        record_verdict({launch.configuration.kernel, ProductVerdict::wrong, "", std::nullopt,
                        static_cast<std::int64_t>(launch.blocks()), 0});
    }

    void on_launch_begin(const sim::Launch& launch) override { unjudged_ = &launch; }

    void on_launch_end(sim::Launch& launch) override {
        record_judgement(launch);
        unjudged_ = nullptr;
    }

    void on_cut_off() override {
        if (unjudged_ == nullptr) return;
        record_verdict({unjudged_->configuration.kernel, ProductVerdict::unknown,
                        "the run ended while it was being checked"});
    }

    void record_judgement(sim::Launch& launch) {
        conclusion = {};
        const std::string kernel = launch.configuration.kernel;
        // Values grow in a chain of products, so a sum that may lose digits is looked at again.
        const bool again =
            !launch.recalled && (imprecise_.contains(kernel) || !launch.sample.empty());
        if (!launch_is_new() && !again && !launch_broke_a_rule()) return;
        const std::vector<Numbers> outputs = outputs_of(launch);
        for (const Numbers& output : outputs) remember(launch, output);

        Judgement judgement = judge(launch);
        conclusion = judgement.conclusion;
        for (const Numbers& output : outputs) remember_cells(launch, output);
        KernelVerdict& verdict = record_verdict(verdict_on(launch, judgement));
        if (launch_broke_a_rule()) return;
        open_.consider_idle(launch, verdict);
        launch_summary().verdict = conclusion.verdict;
        launch_summary().shape = conclusion.shape;
        for (const Numbers& output : outputs) {
            if (conclusion.shape.k != 0 && output.region->id == conclusion.output)
                output_of(*output.region).conclusion = conclusion;
        }
        const auto is_judged = [&](const Numbers& output) {
            return output.region->id == conclusion.output;
        };
        if (const auto output = std::ranges::find_if(outputs, is_judged); output != outputs.end()) {
            open_.consider(launch, *output, judgement, verdict);
        } else if (conclusion.only_if_alone) {
            judgement.findings.erase(judgement.findings.begin());
        }
        if (has_error(judgement.findings)) verdict.verdict = ProductVerdict::wrong;
        for (const Finding& finding : judgement.findings) {
            if (finding.kind == "precision") imprecise_.insert(kernel);
            report(finding);
        }
    }

    Judgement judge(sim::Launch& launch) {
        const std::string kernel = launch.configuration.kernel;
        if (launch_broke_a_rule()) return {{ProductVerdict::wrong, {}}, {}};
        if (!launch.finished)
            return {{ProductVerdict::unknown, {}}, {}, "it did not run to its end"};
        if (outputs_of(launch).empty() || launch.pointers.size() + inputs_of(launch).size() < 2)
            return {};
        const auto [futile, last] = futile_[kernel];
        if (futile >= most_futile_per_kernel &&
            (launch.sample.empty() || last != ProductVerdict::none))
            return {{last, {}}, {}, ""};
        // A program that allocates anew for each run of a kernel repeats it all the same.
        const std::string pattern = launch.pattern();
        if (const auto known = right_.find(pattern);
            known != right_.end() && launch.sample.empty() && !imprecise_.contains(kernel)) {
            Judgement judgement = known->second;
            judgement.conclusion.output = outputs_of(launch).front().region->id;
            return judgement;
        }
        if (++judged_[kernel] > most_judged_per_kernel) {
            return {{ProductVerdict::unknown, {}},
                    {},
                    sformat("only the first {} of its different launches were judged",
                            most_judged_per_kernel)};
        }
        if (!launch.all_writers_known) {
            return loads_like_a_product(launch)
                       ? undecided(launch,
                                   "it is too large to check whole, and no sample of its blocks "
                                   "speaks for the rest; --full checks them all")
                       : Judgement{};
        }
        Judgement judgement = judge_apart(launch);
        const ProductVerdict verdict = judgement.conclusion.verdict;
        if (verdict == ProductVerdict::product && !judgement.conclusion.only_if_alone &&
            !imprecise_.contains(kernel) && !has_error(judgement.findings) &&
            outputs_of(launch).size() == 1)
            right_[pattern] = judgement;
        const bool settled = verdict == ProductVerdict::unknown || has_error(judgement.findings) ||
                             (verdict == ProductVerdict::none && !loads_like_a_product(launch));
        if (settled && !judgement.conclusion.short_of_terms)
            futile_[kernel] = {futile + 1,
                               verdict == ProductVerdict::none ? verdict : ProductVerdict::unknown};
        return judgement;
    }

    static KernelVerdict verdict_on(const sim::Launch& launch, const Judgement& judgement) {
        const Conclusion& conclusion = judgement.conclusion;
        KernelVerdict verdict{launch.configuration.kernel,
                              conclusion.verdict,
                              judgement.text,
                              std::nullopt,
                              static_cast<std::int64_t>(launch.blocks()),
                              static_cast<std::int64_t>(launch.blocks_checked())};
        verdict.in_part = launch.trimmed;
        verdict.by_witnesses = launch.by_witnesses;
        if (conclusion.shape.k != 0) verdict.shape = conclusion.shape;
        if (verdict.verdict == ProductVerdict::unknown && verdict.text.empty())
            verdict.text = "its later launches were not replayed";
        if (verdict.verdict != ProductVerdict::none) return verdict;
        if (conclusion.surely_no_product || !loads_like_a_product(launch)) {
            verdict.text = "it is no matrix product";
            return verdict;
        }
        verdict.verdict = ProductVerdict::unknown;
        if (verdict.text.empty()) {
            verdict.text =
                "it loads as a product does, but its result is no plain sum of products: it may "
                "have an activation, or numbers of a type that is not judged";
        }
        return verdict;
    }

    static void remember(const sim::Launch& launch, const Numbers& numbers) {
        Output& output = output_of(*numbers.region);
        output.accumulated |= ++output.different_launches > 1 &&
                              launch.use_of(*numbers.region)->read_code != 0 &&
                              inputs_of(launch).size() > 1;
        output.kernel = launch.configuration.kernel;
        output.by_library = false;
        output.why_gaps.reset();
    }

    void remember_cells(sim::Launch& launch, const Numbers& numbers) {
        // A kernel with no inputs only clears the buffer.
        if (inputs_of(launch).empty()) return;
        Output& output = output_of(*numbers.region);
        output.written.resize(numbers.size());
        const Cells cells = written_elements(numbers);
        // A whole product is a rival of the other kernels, and completes the work of none.
        if (conclusion.verdict == ProductVerdict::product && cells.size() == numbers.size()) {
            output.whole_by.insert(output.kernel);
            return;
        }
        if (cells.size() < numbers.size() && !launch_broke_a_rule() &&
            ++explained_[output.kernel] <= most_futile_per_kernel)
            output.why_gaps = explain_missing_cells(launch);
        for (const Cells::Run& run : cells.runs())
            std::fill(output.written.begin() + run.begin, output.written.begin() + run.end, true);
    }

    void on_copy(const sim::Copy& copy) override { open_.on_copy(copy); }

    void on_exit() override { open_.close(judged_); }

    const sim::Launch* unjudged_ = nullptr;
    std::map<std::string, int> judged_;
    std::map<std::string, int> explained_;  // Launches that left cells out.
    std::map<std::string, std::pair<int, ProductVerdict>> futile_;
    std::map<std::string, Judgement> right_;  // By Launch::pattern().
    std::set<std::string> imprecise_;
    OpenCases open_;
};

ProductCheck& products() {
    static auto* one = new ProductCheck;
    return *one;
}

}  // namespace

sim::Observer* product_check() {
    return &products();
}

const Conclusion& launch_conclusion() {
    return products().conclusion;
}

}  // namespace clinic::checker
