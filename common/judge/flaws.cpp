#include "judge/flaws.hpp"

#include <algorithm>
#include <cmath>

#include "harness/tally.hpp"
#include "judge/region.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// Looking for a wrong value among the right ones is quadratic, so it is for small results.
constexpr std::size_t most_cells_to_search = 4096;

/// Sorts the wrong cells of one result by their flaw.
class Sorter {
public:
    explicit Sorter(const TrialResult& result)
        : result_(result), c_(*result.c), reference_(*result.problem.reference) {
        for (int row = 0; row < reference_.rows(); ++row) {
            for (int col = 0; col < reference_.cols(); ++col) {
                const Expected* cell = reference_.find(row, col);
                if (cell == nullptr || cell->overflows) continue;
                largest_value_ = std::max(largest_value_, std::abs(cell->value));
            }
        }
    }

    Flaw flaw_of(int row, int col) {
        if (!result_.comparison.is_wrong(row, col)) return Flaw::none;
        const double value = c_.at(row, col);
        const Expected* expected = reference_.find(row, col);
        if (expected != nullptr && expected->overflows) return Flaw::overflowed;
        if (value == 0 || is_poison(value)) {
            zeros_ = zeros_ || value == 0;
            nans_ = nans_ || std::isnan(value);
            return Flaw::blank;
        }
        if (!std::isfinite(value) || expected == nullptr) return Flaw::not_finite;
        if (is_rounded(value, *expected)) return Flaw::rounded;
        if (is_cut_short(row, col, value, *expected)) return Flaw::cut_short;
        if (is_misplaced(row, col, value)) return Flaw::misplaced;
        return Flaw::other;
    }

    /// What is said of the cells that have this flaw.
    [[nodiscard]] std::string predicate(Flaw flaw, bool plural) const {
        const char* is = plural ? "are" : "is";
        const char* s = plural ? "" : "s";
        switch (flaw) {
            case Flaw::blank:
                if (zeros_ && !zeros_are_unwritten())
                    return sformat("{} 0{}", is, nans_ ? " or NaN" : "");
                if (!zeros_ && !is_integer(c_.type())) {
                    return sformat("{} never written, or {} NaN", plural ? "were" : "was", is);
                }
                return sformat("{} never written", plural ? "were" : "was");
            case Flaw::overflowed:
                return sformat("{} too large for the type {}", is, type_name(reference_.type()));
            case Flaw::not_finite:
                return sformat("{} not a finite number", is);
            case Flaw::misplaced:
                if (shift_ == 0) return sformat("hold{} a value that belongs in another cell", s);
                return sformat("hold{} the value that belongs {} {}", s,
                               counted(std::abs(shift_), "cell"),
                               shift_ > 0 ? "further on" : "earlier");
            case Flaw::cut_short:
                return sformat("lack{} the last {}of {} {} terms", s,
                               missing_terms_ > 1 ? sformat("{} ", missing_terms_) : "",
                               plural ? "their" : "its", result_.problem.trial.shape.k);
            case Flaw::rounded:
                return sformat("{} close, but off by up to {:.3g}", is, largest_error_);
            default:
                return sformat("{} wrong", is);
        }
    }

private:
    [[nodiscard]] bool is_poison(double value) const {
        return std::isnan(value) || value == poison(reference_.type());
    }

    /// Fresh device memory holds zeros, but so may a sum. The simulator knows which it was.
    [[nodiscard]] bool zeros_are_unwritten() const {
        const std::vector<Finding>& findings = result_.simulation.findings;
        const double stores = total_of(result_.simulation.launches, &LaunchSummary::global_stores);
        return result_.printed.empty() && stores < static_cast<double>(c_.size()) &&
               (result_.simulation.launch_count == 0 ||
                std::ranges::count(findings, "uninitialized", &Finding::kind) > 0);
    }

    /// The most that storing this number in c changes it.
    [[nodiscard]] double rounding_of(double value) const {
        return traits_of(reference_.type()).rounding_unit * std::abs(value);
    }

    bool is_rounded(double value, const Expected& expected) {
        const double error = std::abs(value - expected.value);
        // A cell near 0 came through sums as large as any other's, and has their roundings.
        if (error > std::max(1e-5 * std::abs(expected.value), 8 * rounding_of(largest_value_)))
            return false;
        largest_error_ = std::max(largest_error_, error);
        return true;
    }

    /// A value that several cells should have says nothing about where it came from, and among
    /// many small ints a match is chance.
    bool is_misplaced(int row, int col, double value) {
        const bool small_ints = is_integer(reference_.type()) && std::abs(value) < 1e5;
        if (c_.size() > (small_ints ? 16 : most_cells_to_search)) return false;
        const int cols = c_.cols();
        std::vector<int> homes;
        for (int i = 0; i < static_cast<int>(c_.size()); ++i) {
            const Expected* other = reference_.find(i / cols, i % cols);
            const double printing = result_.printed.empty() ? 0 : 5e-6 * std::abs(value);
            if (other != nullptr && std::abs(value - other->value) <= other->tolerance + printing) {
                homes.push_back(i);
            }
        }
        if (homes.size() != 1) return false;
        const int shift = homes.front() - (row * cols + col);
        if (!any_misplaced_) shift_ = shift;
        if (shift_ != shift) shift_ = 0;
        any_misplaced_ = true;
        return true;
    }

    /// The first such cell settles how many terms are missing.
    bool is_cut_short(int row, int col, double value, const Expected& expected) {
        const Problem& problem = result_.problem;
        if (!problem.a) return false;
        double sum = expected.value;
        const int k = problem.a->cols();
        for (int missing = 1; missing < k && missing <= 128; ++missing) {
            sum -= problem.a->at(row, k - missing) * problem.b->at(k - missing, col);
            const bool candidate = missing_terms_ == 0 || missing == missing_terms_;
            if (candidate && std::abs(value - sum) <= expected.tolerance + rounding_of(sum)) {
                missing_terms_ = missing;
                return true;
            }
        }
        return false;
    }

    const TrialResult& result_;
    const Matrix& c_;
    const Reference& reference_;
    bool zeros_ = false;
    bool nans_ = false;
    bool any_misplaced_ = false;
    int shift_ = 0;  ///< How far all misplaced values have moved; 0 if they differ.
    int missing_terms_ = 0;
    double largest_error_ = 0;
    double largest_value_ = 0;  ///< Among the right ones.
};

/// A few cells can fit an explanation by chance. It stands only if it fits most of the cells that
/// have no other.
void drop_coincidences(std::vector<Flaw>& flaws) {
    for (const Flaw flaw : {Flaw::misplaced, Flaw::cut_short, Flaw::rounded}) {
        if (std::count(flaws.begin(), flaws.end(), flaw) <=
            std::count(flaws.begin(), flaws.end(), Flaw::other)) {
            std::replace(flaws.begin(), flaws.end(), flaw, Flaw::other);
        }
    }
}

}  // namespace

Pattern find_pattern(const TrialResult& result) {
    const Comparison& comparison = result.comparison;
    Sorter sorter(result);
    Pattern pattern;
    for (int row = 0; row < comparison.rows; ++row) {
        for (int col = 0; col < comparison.cols; ++col) {
            pattern.flaws.push_back(sorter.flaw_of(row, col));
        }
    }
    drop_coincidences(pattern.flaws);

    const bool sampled = comparison.checked < pattern.flaws.size();
    std::size_t described = 0;
    for (const Flaw flaw : {Flaw::blank, Flaw::overflowed, Flaw::not_finite, Flaw::misplaced,
                            Flaw::cut_short, Flaw::rounded, Flaw::other}) {
        std::vector<bool> marked;
        marked.reserve(pattern.flaws.size());
        for (const Flaw other : pattern.flaws) marked.push_back(other == flaw);
        const std::size_t count = std::count(marked.begin(), marked.end(), true);
        if (count == 0) continue;
        RegionName region = name_region(marked, comparison.cols);
        if (described > 0 && count > 1 && described + count == marked.size()) {
            region = {"every other cell", false};
        } else if (sampled && count <= comparison.checked) {
            region = {sformat("{} of the {} cells checked", count, comparison.checked), count > 1};
        }
        pattern.sentence += sformat("{}{} {}", described > 0 ? "; " : "", region.words,
                                    sorter.predicate(flaw, region.plural));
        described += count;
    }
    if (pattern.sentence == "every cell was never written")
        pattern.sentence = "no cell was written";
    return pattern;
}

}  // namespace clinic
