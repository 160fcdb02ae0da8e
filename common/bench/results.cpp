#include "bench/results.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "protocol/simulation.hpp"
#include "report/text/columns.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace clinic::bench {
namespace {

/// The value that this share of the samples lies below. Needs a sample.
double quantile(std::vector<double> samples, double share) {
    std::sort(samples.begin(), samples.end());
    const double place = share * static_cast<double>(samples.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const double low = samples.at(below);
    const double high = samples.at(std::min(below + 1, samples.size() - 1));
    return low + (high - low) * (place - static_cast<double>(below));
}

std::string cuda_version_text(int version) {
    return sformat("{}.{}", version / 1000, version % 1000 / 10);
}

std::string cublas_version_text(int version) {
    return sformat("{}.{}.{}", version / 10000, version / 100 % 100, version % 100);
}

std::string time_text(double seconds) {
    if (seconds < 1e-3) return sformat("{:.1f} µs", seconds * 1e6);
    return seconds < 1 ? sformat("{:.2f} ms", seconds * 1e3) : sformat("{:.2f} s", seconds);
}

std::string speed_text(const TimedRun& run, const std::vector<double>& samples, bool in_bytes) {
    const auto m = static_cast<double>(run.timing.shape.m);
    const auto n = static_cast<double>(run.timing.shape.n);
    const auto k = static_cast<double>(run.timing.shape.k);
    const double bytes = (m * k + k * n + m * n) * static_cast<double>(element_size(run.type));
    return in_bytes ? sformat("{:.0f}", bytes / median(samples) / 1e9)
                    : sformat("{:.2f}", 2 * m * n * k / median(samples) / 1e12);
}

std::string spread_text(const std::vector<double>& samples) {
    return sformat("{:.1f}%", 100 * spread(samples));
}

Row row_of(const TimedRun& run, bool in_bytes) {
    const Timing& timing = run.timing;
    if (!timing.failure.empty()) {
        return {sformat("{} failed at {}: {}", run.label, size_text(timing.shape), timing.failure)};
    }
    Row row{run.label, size_text(timing.shape), time_text(median(timing.seconds)),
            spread_text(timing.seconds), speed_text(run, timing.seconds, in_bytes)};
    if (!timing.cublas_seconds.empty()) {
        row.insert(row.end(),
                   {speed_text(run, timing.cublas_seconds, in_bytes),
                    spread_text(timing.cublas_seconds), sformat("{:.3f}", ratio(timing))});
    }
    return row;
}

/// A mean that left out a failure would flatter, so then there is none.
std::string summary_text(const std::vector<TimedRun>& runs) {
    const bool comparable = std::all_of(runs.begin(), runs.end(), [&](const TimedRun& run) {
        return run.label == runs[0].label && !run.timing.cublas_seconds.empty();
    });
    if (runs.size() < 2 || !comparable) return "";
    double logarithms = 0;
    const Timing* worst = &runs[0].timing;
    for (const TimedRun& run : runs) {
        logarithms += std::log(ratio(run.timing));
        if (ratio(run.timing) < ratio(*worst)) worst = &run.timing;
    }
    return sformat("  Ratio: geometric mean {:.3f}; worst {:.3f}, at {}.\n",
                   std::exp(logarithms / static_cast<double>(runs.size())), ratio(*worst),
                   size_text(worst->shape));
}

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string run_json(const Section& section, const TimedRun& run) {
    const Timing& timing = run.timing;
    return sformat(
        R"({{"section": "{}", "lesson": "{}", "file": {}, "type": "{}", "m": {}, "n": {}, "k": {}, )"
        R"("launches": {}, "seconds": {:.6g}, "spread": {:.4f}, "cublas_seconds": {:.6g}, )"
        R"("cublas_spread": {:.4f}}})",
        section.name, run.lesson, json_string(run.source), type_name(run.type), timing.shape.m,
        timing.shape.n, timing.shape.k, timing.seconds.size(), median(timing.seconds),
        spread(timing.seconds), median(timing.cublas_seconds), spread(timing.cublas_seconds));
}

Finding finding_of(const TimedRun& run) {
    Finding finding;
    finding.kind = "wrong-product";
    finding.file = run.lesson + "/" + run.source;
    finding.message = sformat("at {}, {}", size_text(run.timing.shape), run.timing.failure);
    return finding;
}

}  // namespace

double median(const std::vector<double>& samples) {
    return quantile(samples, 0.5);
}

double spread(const std::vector<double>& samples) {
    return (quantile(samples, 0.75) - quantile(samples, 0.25)) / median(samples);
}

double ratio(const Timing& timing) {
    return median(timing.cublas_seconds) / median(timing.seconds);
}

std::string size_text(const Shape& shape) {
    return sformat("{}x{}x{}", shape.m, shape.n, shape.k);
}

std::string card_text(const Card& card) {
    return sformat("{}, CUDA {}, {}", card.name, cuda_version_text(card.runtime_version),
                   card.cublas_version == 0 ? "without cuBLAS"
                                            : "cuBLAS " + cublas_version_text(card.cublas_version));
}

std::string table_text(const std::vector<TimedRun>& runs) {
    const bool in_bytes = std::all_of(runs.begin(), runs.end(),
                                      [](const TimedRun& run) { return run.timing.shape.n == 1; });
    const bool rival = std::any_of(runs.begin(), runs.end(), [](const TimedRun& run) {
        return !run.timing.cublas_seconds.empty();
    });
    std::vector<Row> rows{{"", "MxNxK", "time", "spread", in_bytes ? "GB/s" : "TFLOP/s"}};
    if (rival) rows[0].insert(rows[0].end(), {"cuBLAS", "spread", "ratio"});
    for (const TimedRun& run : runs) rows.push_back(row_of(run, in_bytes));
    return in_columns(rows, "lr") + summary_text(runs);
}

std::string method_text() {
    return "Each result is first checked against the CPU. A time is the median of single launches "
           "between events, taken in turn with cuBLAS on the same random inputs, with the L2 cache "
           "emptied before each. cuBLAS uses tensor cores only for halves, which it sums in "
           "floats. The spread is the width of the middle half of the times. A ratio above 1 is "
           "faster than cuBLAS.";
}

std::string report_json(const Card& card, const std::string& command,
                        const std::vector<Section>& sections) {
    std::string runs;
    std::string baselines;
    std::vector<Finding> findings;
    for (const Section& section : sections) {
        for (const TimedRun& run : section.runs) {
            std::string& list = run.baseline ? baselines : runs;
            if (run.timing.failure.empty()) {
                list += (list.empty() ? "\n    " : ",\n    ") + run_json(section, run);
            } else {
                findings.push_back(finding_of(run));
            }
        }
    }
    // Written out here to keep each run on one line, which makes a committed report easy to diff.
    return sformat(R"({{
  "device": {},
  "architecture": {},
  "multiprocessors": {},
  "clock_hertz": {:.0f},
  "memory_bytes_per_second": {:.0f},
  "cuda": "{}",
  "driver_cuda": "{}",
  "cublas": "{}",
  "version": "{}",
  "command": {},
  "method": {},
  "findings": {},
  "runs": [{}
  ],
  "baselines": [{}
  ]
}}
)",
                   json_string(card.name), card.architecture, card.multiprocessors,
                   card.clock_hertz, card.bytes_per_second, cuda_version_text(card.runtime_version),
                   cuda_version_text(card.driver_version), cublas_version_text(card.cublas_version),
                   version(), json_string(command), json_string(method_text()),
                   clinic::encode(findings), runs, baselines);
}

}  // namespace clinic::bench
