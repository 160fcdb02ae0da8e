#include "bench/counts.hpp"

#include <algorithm>

#include "harness/limits.hpp"
#include "harness/tally.hpp"
#include "report/text/columns.hpp"
#include "support/format.hpp"

namespace clinic::bench {
namespace {

/// Three digits, and no exponent.
std::string quotient_text(double numerator, double denominator) {
    if (denominator == 0) return "-";
    const double value = numerator / denominator;
    return value >= 100 ? sformat("{:.0f}", value) : sformat("{:.3g}", value);
}

}  // namespace

std::string counts_text(const Shape& shape, const std::vector<Counted>& sources) {
    const double work = multiply_adds(shape);
    const auto row = [&](const char* name, const auto& field) {
        Row fields{name};
        for (const Counted& source : sources) fields.push_back(field(source));
        return fields;
    };
    const auto per = [&](const char* name, std::int64_t LaunchSummary::*count, double each) {
        return row(name, [&](const Counted& one) {
            return quotient_text(total_of(one.launches, count), each);
        });
    };
    const auto ratio = [&](const char* name, std::int64_t LaunchSummary::*part,
                           std::int64_t LaunchSummary::*whole) {
        return row(name, [&](const Counted& one) {
            return quotient_text(total_of(one.launches, part), total_of(one.launches, whole));
        });
    };
    const auto per_request = [&](const char* name, Traffic traffic, auto cost) {
        return row(name, [&](const Counted& one) {
            return quotient_text(
                sum_over_lines(one.launches, traffic, cost).total,
                sum_over_lines(one.launches, traffic, &LineCounts::requests).total);
        });
    };

    std::vector<Row> rows{
        row("", [](const Counted& one) { return one.label; }),
        per_request("sectors per request, global loads", Traffic::global_loads, &LineCounts::cost),
        per_request("sectors per request, global stores", Traffic::global_stores,
                    &LineCounts::cost),
        per("global loads per multiply-add", &LaunchSummary::global_loads, work),
        per("shared loads per multiply-add", &LaunchSummary::shared_loads, work),
        per_request("bank conflicts per request, shared loads", Traffic::shared_loads,
                    conflicts_of),
        per_request("bank conflicts per request, shared stores", Traffic::shared_stores,
                    conflicts_of)};
    for (const Row& extra :
         {row("share of multiply-adds on tensor cores",
              [&](const Counted& one) {
                  const double terms = total_of(one.launches, &LaunchSummary::mma_terms) +
                                       total_of(one.launches, &LaunchSummary::wmma_terms);
                  // The zeros beyond a matrix's edge are multiplied too.
                  return quotient_text(std::min(terms, work), work);
              }),
          ratio("share of global loads that are asynchronous", &LaunchSummary::async_copies,
                &LaunchSummary::global_loads),
          ratio("share of global loads made by TMA", &LaunchSummary::bulk_global_loads,
                &LaunchSummary::global_loads),
          row("share of shared loads made by wgmma or TMA",
              [](const Counted& one) {
                  return quotient_text(
                      total_of(one.launches, &LaunchSummary::bulk_shared_loads),
                      std::max(total_of(one.launches, &LaunchSummary::shared_loads), 1.0));
              }),
          ratio("barriers per block", &LaunchSummary::barriers, &LaunchSummary::blocks),
          per("blocks", &LaunchSummary::blocks, 1), per("threads", &LaunchSummary::threads, 1)}) {
        if (!std::equal(extra.begin() + 2, extra.end(), extra.begin() + 1)) rows.push_back(extra);
    }
    // Kernels that use no shared memory have no bank conflicts to compare.
    std::erase_if(rows, [](const Row& fields) {
        return std::all_of(fields.begin() + 1, fields.end(),
                           [](const std::string& field) { return field == "-"; });
    });
    return in_columns(rows, "lr");
}

}  // namespace clinic::bench
