#include "bench/counts.hpp"

#include <algorithm>

#include "report/text/columns.hpp"
#include "support/format.hpp"

namespace clinic::bench {
namespace {

double total(const Counted& source, std::int64_t LaunchSummary::*count) {
    double sum = 0;
    for (const LaunchSummary& launch : source.launches) sum += static_cast<double>(launch.*count);
    return sum;
}

/// Three digits, and no exponent.
std::string quotient_text(double numerator, double denominator) {
    if (denominator == 0) return "-";
    const double value = numerator / denominator;
    return value >= 100 ? sformat("{:.0f}", value) : sformat("{:.3g}", value);
}

/// What a warp's request costs on average, and what it would cost at best.
std::string cost_text(const Counted& source, bool shared, bool write) {
    double requests = 0;
    double cost = 0;
    double least = 0;
    for (const LaunchSummary& launch : source.launches) {
        // Lines are counted in one block, which stands for all of its launch.
        const auto blocks = static_cast<double>(launch.blocks);
        for (const LineCounts& line : launch.lines) {
            if (line.shared != shared || line.write != write) continue;
            requests += blocks * static_cast<double>(line.requests);
            cost += blocks * static_cast<double>(line.cost);
            least += blocks * static_cast<double>(line.least);
        }
    }
    return quotient_text(shared ? cost - least : cost, requests);
}

}  // namespace

std::string counts_text(const Shape& shape, const std::vector<Counted>& sources) {
    const auto multiply_adds = static_cast<double>(shape.m * shape.n * shape.k);
    const auto row = [&](const char* name, const auto& field) {
        Row fields{name};
        for (const Counted& source : sources) fields.push_back(field(source));
        return fields;
    };
    const auto per = [&](const char* name, std::int64_t LaunchSummary::*count, double each) {
        return row(name,
                   [&](const Counted& one) { return quotient_text(total(one, count), each); });
    };
    const auto ratio = [&](const char* name, std::int64_t LaunchSummary::*part,
                           std::int64_t LaunchSummary::*whole) {
        return row(name, [&](const Counted& one) {
            return quotient_text(total(one, part), total(one, whole));
        });
    };
    const auto cost = [&](const char* name, bool shared, bool write) {
        return row(name, [&](const Counted& one) { return cost_text(one, shared, write); });
    };

    std::vector<Row> rows{
        row("", [](const Counted& one) { return one.label; }),
        cost("sectors per request, global loads", false, false),
        cost("sectors per request, global stores", false, true),
        per("global loads per multiply-add", &LaunchSummary::global_loads, multiply_adds),
        per("shared loads per multiply-add", &LaunchSummary::shared_loads, multiply_adds),
        cost("bank conflicts per request, shared loads", true, false),
        cost("bank conflicts per request, shared stores", true, true)};
    for (const Row& extra :
         {row("share of multiply-adds on tensor cores",
              [&](const Counted& one) {
                  const double terms = total(one, &LaunchSummary::mma_terms) +
                                       total(one, &LaunchSummary::wmma_terms);
                  // The zeros beyond a matrix's edge are multiplied too.
                  return quotient_text(std::min(terms, multiply_adds), multiply_adds);
              }),
          ratio("share of global loads that are asynchronous", &LaunchSummary::async_copies,
                &LaunchSummary::global_loads),
          ratio("share of global loads made by TMA", &LaunchSummary::bulk_global_loads,
                &LaunchSummary::global_loads),
          row("share of shared loads made by wgmma or TMA",
              [](const Counted& one) {
                  return quotient_text(total(one, &LaunchSummary::bulk_shared_loads),
                                       std::max(total(one, &LaunchSummary::shared_loads), 1.0));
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
