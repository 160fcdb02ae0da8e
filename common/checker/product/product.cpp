#include "checker/product/product.hpp"

#include <cstring>
#include <map>
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/summary.hpp"
#include "checker/product/outputs.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/replay.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// A loop may launch thousands of times with new arguments. The first few say what there is to say.
constexpr int most_judged_per_kernel = 12;

Judgement judge_apart(sim::Launch& launch) {
    const std::optional<std::string> answer = sim::experiment(launch, [&] {
        const Judgement judgement = judge_launch(launch);
        SimulationResult carrier;
        carrier.findings = judgement.findings;
        return std::string(reinterpret_cast<const char*>(&judgement.conclusion),
                           sizeof(Conclusion)) +
               encode(carrier);
    });
    if (!answer)
        return undecided(launch,
                         "it could not be replayed on random inputs: it crashed, or took too long");
    Judgement judgement;
    std::memcpy(&judgement.conclusion, answer->data(), sizeof(Conclusion));
    judgement.findings = decode_result(answer->substr(sizeof(Conclusion))).findings;
    return judgement;
}

/// A verdict that later launches may overturn, by supplying what this one left out.
struct OpenCase {
    Numbers output;
    sim::Place launch;
    std::string geometry;
    std::size_t turn = 0;
    std::vector<Finding> findings;  // Empty if it is cells that are lacking, and not terms.
};

class ProductCheck final : public sim::Observer {
    void on_launch_end(sim::Launch& launch) override {
        // Values grow in a chain of products, so a sum that may lose digits is looked at again.
        if (!launch_is_new() &&
            (launch.recalled || !imprecise_.contains(launch.configuration.kernel)))
            return;
        const std::vector<Numbers> outputs = outputs_of(launch);
        for (const Numbers& output : outputs) remember(launch, output);
        if (!launch.finished || launch_broke_a_rule() || outputs.empty() ||
            launch.pointers.size() + inputs_of(launch).size() < 2)
            return;
        if (++judged_[launch.configuration.kernel] > most_judged_per_kernel) {
            if (launch_is_new()) launch_summary().verdict = ProductVerdict::unknown;
            return;
        }

        Judgement judgement = judge_apart(launch);
        const Conclusion& conclusion = judgement.conclusion;
        launch_summary().verdict = conclusion.verdict;
        launch_summary().shape = conclusion.shape;
        for (const Numbers& output : outputs) {
            if (conclusion.shape.k == 0 || output.region->id != conclusion.output) continue;
            output_of(*output.region).conclusion = conclusion;
            if (!conclusion.short_of_cells && !conclusion.short_of_terms) continue;
            const std::string geometry = sformat("the grid is {} and the block is {}",
                                                 extent_name(launch.configuration.grid),
                                                 extent_name(launch.configuration.block));
            open_.push_back({output, launch.site.place(), geometry, current_turn(), {}});
            if (conclusion.short_of_terms) open_.back().findings.swap(judgement.findings);
        }
        if (conclusion.only_if_alone) {
            if_alone_[launch.configuration.kernel] = {judgement.findings.front(), current_turn()};
            judgement.findings.erase(judgement.findings.begin());
        }
        for (const Finding& finding : judgement.findings) {
            if (finding.kind == "precision") imprecise_.insert(launch.configuration.kernel);
            report(finding);
        }
    }

    static void remember(const sim::Launch& launch, const Numbers& numbers) {
        Output& output = output_of(*numbers.region);
        output.accumulated |= ++output.different_launches > 1 &&
                              launch.use_of(*numbers.region)->read_code != 0 &&
                              inputs_of(launch).size() > 1;
        // A kernel with no inputs only clears the buffer.
        if (inputs_of(launch).empty()) return;
        output.written.resize(numbers.size());
        for (const std::int64_t element : written_elements(numbers)) output.written[element] = true;
    }

    /// Cells that no launch wrote count once the host fetches them.
    void on_copy(const sim::Copy& copy) override {
        if (copy.is_memset || copy.height != 1) return;
        for (const OpenCase& open : open_) {
            if (open.output.region != copy.from.region || !open.findings.empty()) continue;
            report_gaps(open, open.output.index_of(copy.from.address),
                        open.output.index_of(copy.from.address + copy.width));
        }
    }

    void on_exit() override {
        for (const auto& [kernel, held] : if_alone_) {
            if (judged_[kernel] == 1) report_in_turn(held.first, held.second);
        }
        for (const OpenCase& open : open_) {
            const sim::Region& region = *open.output.region;
            const bool seen_whole = region.space != sim::Space::device || region.pitch != 0;
            if (open.findings.empty() && seen_whole) report_gaps(open, 0, open.output.size());
            for (const Finding& finding : open.findings) {
                if (!output_of(region).accumulated) report_in_turn(finding, open.turn);
            }
        }
    }

    static void report_gaps(const OpenCase& open, std::int64_t begin, std::int64_t end) {
        const Output& output = output_of(*open.output.region);
        const Conclusion& product = output.conclusion;
        // Where the buffer was never set, `uninitialized` has said this already.
        if (spoiling_errors() > 0 || product.row_step == 0) return;
        std::vector<std::int64_t> gaps;
        for (std::int64_t cell = begin; cell < std::min(end, std::ssize(output.written)); ++cell) {
            if (!output.written[cell] && cell % product.row_step < product.shape.n)
                gaps.push_back(cell);
        }
        if (gaps.empty()) return;
        Finding finding =
            error_at(open.launch, "wrong-product",
                     sformat("no thread computes {} of {}", counted(std::ssize(gaps), "cell"),
                             name_of(*open.output.region)));
        finding.details = {describe_cells(*open.output.region, gaps), open.geometry};
        finding.advice =
            "round the grid up so that it covers the matrix, with x over the columns and y over "
            "the rows, and check the guard";
        finding.lesson = "05_launch_config";
        report(finding);
    }

    std::map<std::string, int> judged_;
    std::set<std::string> imprecise_;
    std::vector<OpenCase> open_;
    std::map<std::string, std::pair<Finding, std::size_t>> if_alone_;  // With its turn.
};

}  // namespace

sim::Observer* product_check() {
    return new ProductCheck;
}

}  // namespace clinic::checker
