/// @file
/// Timings as a table and as a report.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/timings.hpp"
#include "matrix/element_type.hpp"

namespace clinic::bench {

/// One timed source on one shape.
struct TimedRun {
    std::string lesson;                       ///< Such as "18_any_shape".
    std::string source;                       ///< Such as "kernel.cu".
    std::string label;                        ///< What the table calls it.
    std::filesystem::path worker;             ///< The source, built for a GPU.
    ElementType type = ElementType::float32;  ///< Its element type.
    Timing timing;                            ///< Its shape and, once measured, its times.
    bool baseline = false;  ///< It is not the lesson's kernel, but what that beats.
};

/// Runs that belong in one table.
struct Section {
    /// "ladder", "shapes", "steps", "nearby", "matvec" or "size". Those for halves have "half_"
    /// before their names.
    std::string name;
    std::string heading;         ///< What stands above its table.
    std::vector<TimedRun> runs;  ///< Its lines.
};

/// The middle one of the samples.
double median(const std::vector<double>& samples);

/// How wide the middle half of the samples is, as a share of their median.
double spread(const std::vector<double>& samples);

/// The kernel's speed as a multiple of cuBLAS's, by their medians. Needs samples of both.
double ratio(const Timing& timing);

/// "4096x512x2048", as `--size` takes it.
std::string size_text(const Shape& shape);

/// The card's name and the versions of CUDA and cuBLAS.
std::string card_text(const Card& card);

/// A line for each run, with its time, spread, speed and ratio to cuBLAS. Speed is arithmetic a
/// second or, if every run is a matrix times a vector, bytes a second. If one source ran on several
/// shapes, the geometric mean and the worst of its ratios follow.
std::string table_text(const std::vector<TimedRun>& runs);

/// How the times were taken, in a few sentences.
std::string method_text();

/// The JSON report. A run that failed is a finding, and has no time.
std::string report_json(const Card& card, const std::string& command,
                        const std::vector<Section>& sections);

}  // namespace clinic::bench
