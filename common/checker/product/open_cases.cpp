#include "checker/product/open_cases.hpp"

#include <algorithm>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "protocol/lessons.hpp"
#include "support/format.hpp"

namespace clinic::checker {

void OpenCases::consider(const sim::Launch& launch, const Numbers& output,
                         const OutputHistory& history, LaunchResult& judged,
                         KernelResult& verdict) {
    const ProductResult& product = judged.product;
    Case open{Lack::cells, output, &history, &verdict, verdict, {}, current_turn()};
    if (product.short_of_terms || product.only_if_alone) {
        open.lack = product.short_of_terms ? Lack::terms : Lack::other_sizes;
        open.finding = judged.findings.front();
        judged.findings.erase(judged.findings.begin());
        verdict.text =
            "its sums cover only part of k, which other launches may be meant to complete";
    } else if (product.short_of_cells) {
        open.follows_a_whole = history.whole_by.contains(verdict.name);
        open.finding = error_at(launch.site.place(), "wrong-product", "");
        verdict.text = sformat("the cells that it writes are right, but it leaves others of {} out",
                               name_of(*output.region));
    } else {
        return;
    }
    verdict.verdict = Verdict::unjudged;
    cases_.push_back(open);
}

void OpenCases::consider_idle(const sim::Launch& launch, KernelResult& verdict) {
    std::set<const sim::Region*> arrays;
    for (const sim::PointerArgument& pointer : launch.pointers) {
        if (pointer.region == nullptr || launch.use_of(*pointer.region) != nullptr) return;
        arrays.insert(pointer.region);
    }
    if (arrays.size() < 3 || !launch.finished || !launch.all_writers_known) return;
    verdict.text = "no thread reads or writes any of its arrays";
    Finding finding =
        error_at(launch.site.place(), "wrong-product",
                 sformat("no thread of {} reads or writes any of its arrays", verdict.name));
    finding.advice = "the thread for each cell of the result must get as far as storing it";
    finding.lesson = lesson_on::first_kernel;
    idle_.push_back({arrays, &verdict, finding});
}

void OpenCases::on_copy(const sim::Copy& copy, OutputHistories& histories) {
    if (copy.is_memset || copy.height != 1) return;
    std::erase_if(idle_, [&](const IdleLaunch& idle) {
        return std::ranges::any_of(idle.arrays,
                                   [&](const auto* one) { return histories[*one].is_output(); });
    });
    for (const IdleLaunch& idle : idle_) {
        if (!idle.arrays.contains(copy.from.region)) continue;
        idle.verdict->verdict = Verdict::wrong;
        report(idle.finding);
    }
    for (const Case& open : cases_) {
        if (open.output.region == copy.from.region && open.lack == Lack::cells)
            report_gaps(open, gaps_in(open, open.output.index_of(copy.from.address),
                                      open.output.index_of(copy.from.address + copy.width)));
    }
}

void OpenCases::close(const std::map<std::string, int>& launches) {
    for (const Case& open : cases_) {
        const sim::Region& region = *open.output.region;
        if (open.lack == Lack::terms) {
            if (!open.history->accumulated) confirm(open);
        } else if (open.lack == Lack::other_sizes) {
            if (launches.at(open.verdict->name) == 1) {
                confirm(open);
            } else {
                *open.verdict = open.if_supplied;
            }
        } else if (const Cells gaps = gaps_in(open, 0, open.output.size()); gaps.empty()) {
            *open.verdict = open.if_supplied;
        } else if (region.space != sim::Space::device || region.pitch != 0) {
            report_gaps(open, gaps);
        }
    }
}

Cells OpenCases::gaps_in(const Case& open, std::int64_t begin, std::int64_t end) {
    const OutputHistory& output = *open.history;
    const ProductResult& product = output.product;
    Cells gaps;
    if (output.whole_by.contains(open.verdict->name) && !open.follows_a_whole) return gaps;
    for (std::int64_t cell = begin; cell < std::min(end, std::ssize(output.written)); ++cell) {
        if (!output.written[cell] &&
            (product.row_step == 0 || cell % product.row_step < product.shape.n))
            gaps.append(cell, cell + 1);
    }
    return gaps;
}

void OpenCases::report_gaps(const Case& open, const Cells& gaps) {
    const sim::Region& region = *open.output.region;
    const OutputHistory& output = *open.history;
    // Where the buffer was never set, `uninitialized` has said this already.
    if (gaps.empty() || spoiling_errors() > 0 || output.product.row_step == 0) return;
    // The buffer's last kernel has computed all of it, so the program may never use these gaps.
    if (output.whole_by.contains(output.kernel)) return;
    Finding finding = open.finding;
    finding.message =
        sformat("no thread computes {} of {}", counted(gaps.size(), "cell"), name_of(region));
    finding.details = {describe_cells(output.product, gaps)};
    if (!output.whole_by.empty())
        finding.details.push_back(sformat(
            "the result of {} hides it, if the buffer still holds that", *output.whole_by.begin()));
    explain_gaps(finding, output);
    report(finding);
}

void OpenCases::confirm(const Case& open) {
    open.verdict->verdict = Verdict::wrong;
    report_in_turn(open.finding, open.turn);
}

}  // namespace clinic::checker
