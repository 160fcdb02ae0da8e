#include "entries/examine.hpp"

#include <algorithm>
#include <numeric>

#include "entries/blame.hpp"
#include "entries/survey.hpp"
#include "harness/limits.hpp"
#include "report/text/style.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// Only a kernel with no guards at all reads past the edges, and stores a whole tile however small
/// the matrix is. One store may hold four cells.
bool has_no_guards(const std::vector<Attempt>& failures, const SizeRule& rule) {
    if (std::ranges::none_of(failures, &Attempt::read_outside)) return false;
    // A store within the loop over whole tiles is not reached on the smallest shapes.
    const auto smallest = std::ranges::find_if(
        failures, [](const Attempt& one) { return one.written > 0 || one.wrote_outside(); });
    if (smallest == failures.end() || !smallest->wrote_outside()) return false;
    const Shape tile = smallest->usage.fit(rule.multiples);
    const LaunchSummary& launch = smallest->run.result.launches.front();
    return 4 * (launch.global_stores + launch.stores_outside) >= tile.m * tile.n;
}

/// Its grid has grown with the matrix, and still leaves cells out. Nobody means that.
bool outruns_its_grid(const Attempt& failure, const Attempt& smallest) {
    const auto blocks = [](const Attempt& one) {
        return one.run.result.launches.empty() ? 0 : one.run.result.launches.front().blocks;
    };
    return failure.missed > 0 && !failure.has_error() && blocks(failure) > blocks(smallest);
}

/// The steps in which a kernel for tensor cores can be expected to take its sizes.
Shape whole_tiles(const SizeRule& rule, const Shape& unit) {
    constexpr std::int64_t fragment = 16;
    Shape steps;
    for (const char size : {'m', 'n', 'k'}) {
        size_in(steps, size) =
            std::lcm(fragment, std::lcm(size_of(rule.multiples, size), size_of(unit, size)));
    }
    return steps;
}

class EntryExaminer {
public:
    EntryExaminer(TestSubject subject, const std::optional<Shape>& size, std::string command)
        : subject_(std::move(subject)), size_(size), command_(std::move(command)) {
        result_.summary.name = subject_.entry.name;
    }

    EntryResult run() {
        try {
            judge();
        } catch (const OutOfWork& error) {
            leave_unjudged(error.what());
        }
        return result_;
    }

private:
    void judge() {
        std::optional<Fit> square = fit_square(subject_);
        if (size_ && subject_.uses_tensor_cores() && !(square && square->closest.passed())) {
            // Its sizes may be fixed, or its tile fit none of the squares.
            if (std::optional<Fit> given = fit_given(subject_, *size_)) square = std::move(given);
        }
        if (!square)
            return leave_unjudged("it takes no sizes, and has no constants that could be them");
        note_kernels(square->closest);
        if (!square->closest.passed()) return judge_never_right(*square);

        const Fit fit = fit_sizes(subject_, *square);
        // On squares a slip in an index looks like a matrix stored by columns.
        const bool is_borne_out = fit.closest.passed() && fit.closest.usage.ties != "mmm";
        Task plain = square->closest;
        Convention& convention =
            plain.usage.convention.emplace(square->closest.usage.convention.value_or(Convention{}));
        if (convention.is_mixed() && !is_borne_out && !subject_.speaks_of_transposing) {
            convention = {.alpha = convention.alpha, .beta = convention.beta};
            return blame_squares({unless_cut_short(attempt(subject_, plain)), square->rivals});
        }
        const std::vector<Attempt> attempts = survey(subject_, fit, Breadth::full);
        size_ ? judge_one_size(attempts.front().usage, *size_) : judge_survey(attempts, fit.unit);
    }

    void judge_never_right(const Fit& square) {
        const Attempt& closest = square.closest;
        require_all_functions(closest);
        const std::string doubt = doubt_about(subject_, closest);
        if (doubt.empty()) return blame_squares(square);
        leave_unjudged(doubt);
        if (closest.written == 0) return;
        result_.shown = closest;
        result_.summary.call = "it came closest when " + call_text(subject_, closest.usage);
        if (!works_like_a_product(subject_, closest) && !closest.has_error()) {
            result_.summary = {subject_.entry.name, Verdict::none, "it is no matrix product"};
        }
    }

    /// Shows the fault on the smallest square that fails in the same way.
    void blame_squares(const Fit& square) {
        if (size_) return judge_one_size(fit_shape(subject_, square, *size_), *size_);
        const Attempt& closest = square.closest;
        const auto alike = [&](const Attempt& half) { return half.fails_like(closest); };
        std::vector<Attempt> failures;
        if (!closest.usage.only && !closest.has_error("timeout"))
            failures = halves_of(subject_, closest, "mnk", alike);
        failures.push_back(closest);
        result_.launches = closest.run.result.launch_count * std::ssize(failures);
        blame(failures);
    }

    void judge_one_size(const Usage& usage, const Shape& shape) {
        if (usage.fit(shape) != shape) {
            throw BadInput(sformat("{} cannot take {}: the nearest that it can is {}",
                                   subject_.entry.name, in_words(shape),
                                   in_words(usage.fit(shape))));
        }
        const Attempt only = thorough_attempt({usage, shape});
        result_.launches = only.run.result.launch_count;
        if (!only.passed()) require_all_functions(only);
        if (!only.possible)
            return leave_unjudged("at that size its block would need over 1024 threads");
        if (only.refused()) return leave_unjudged("it turns that size down");
        if (!only.run.result.left_out.empty() && !only.has_error())
            return leave_unjudged(
                "that size is too large for it to be simulated: try a smaller one");
        if (!only.passed()) return blame({only});
        approve(only, "on " + in_words(shape), 1);
    }

    void judge_survey(const std::vector<Attempt>& attempts, const Shape& unit) {
        for (const Attempt& attempt : attempts) result_.launches += attempt.run.result.launch_count;
        const SizeRule rule = rule_of(subject_, attempts);
        const std::vector<Attempt> failures = failures_in(attempts);
        const bool unguarded = has_no_guards(failures, rule);
        const Shape steps = subject_.uses_tensor_cores() ? whole_tiles(rule, unit) : rule.multiples;
        std::vector<Attempt> inexcusable = failures;
        std::erase_if(inexcusable, [&](const Attempt& failure) {
            const bool is_too_large =
                SizeRule{"", rule.multiples}.suits_tiles(failure.shape) &&
                (subject_.given.grid.empty() || !outruns_its_grid(failure, attempts.front()));
            const bool may_be_meant = unguarded || failure.has_error("misaligned") || is_too_large;
            // No guard can cut a fragment, so whole tiles are what a launcher too may ask for.
            if (subject_.uses_tensor_cores() &&
                !SizeRule{"", steps, {}, rule.least}.suits_tiles(failure.shape))
                return true;
            return failure.refused() || (subject_.function.is_kernel &&
                                         !rule.suits_tiles(failure.shape) && may_be_meant);
        });
        const auto tried = std::ranges::count_if(attempts, &Attempt::possible);
        if (!inexcusable.empty()) {
            // The survey has small shapes of every sort, but few long ones.
            const Attempt& first = inexcusable.front();
            if (std::max({first.shape.m, first.shape.n, first.shape.k}) > 32 &&
                !first.has_error("timeout"))
                inexcusable.insert(inexcusable.begin(), shrink_failure(subject_, first, steps));
            blame(inexcusable);
            result_.summary.rule = rule.text;
            result_.summary.shapes = tried;
            return;
        }

        // One shape is run again for what only a slower run tells: registers, and notes on speed.
        const Attempt* typical = nullptr;
        for (const Attempt& attempt : attempts) {
            if (attempt.passed() && (typical == nullptr || multiply_adds(attempt.shape) <= 40'000))
                typical = &attempt;
        }
        if (typical == nullptr) return leave_unjudged("it turned down every size that was tried");
        const Attempt again = thorough_attempt(*typical);
        if (!again.passed()) return blame({again});
        approve(again, rule.text, tried);
        if (!failures.empty()) warn_of_other_sizes(rule, failures);
    }

    [[nodiscard]] Attempt thorough_attempt(const Task& task) const {
        SimulationRequest request = quick_request();
        // Too many registers for a block that we chose are no fault of the kernel's.
        request.ask_nvcc = !subject_.function.is_kernel || !subject_.given.block.empty();
        return unless_cut_short(attempt(subject_, task, request));
    }

    void approve(const Attempt& attempt, const std::string& rule, std::int64_t shapes) {
        describe(attempt, Verdict::right);
        result_.summary.text = product_text(subject_, attempt.usage);
        result_.summary.rule = rule;
        result_.summary.shapes = shapes;
        if (attempt.lacked_a_function)
            result_.summary.call += "; a function that no file defines was left out";
        for (const Finding& finding : attempt.run.result.findings) {
            if (finding.line != 0 && finding.kind != "unchecked-error")
                result_.findings.push_back(finding);
        }
    }

    void blame(const std::vector<Attempt>& failures) {
        require_all_functions(failures.front());
        describe(failures.front(), Verdict::wrong);
        result_.findings = errors_behind(subject_, failures);
        add_evidence(result_.findings.front(), failures.front());
    }

    /// A function that is missing may only have checked a status, or may have done the work.
    void require_all_functions(const Attempt& failure) const {
        if (!failure.lacked_a_function) return;
        throw CannotRun(subject_.entry.name +
                        ": it calls a function that no file defines: name the file that does, too");
    }

    void warn_of_other_sizes(const SizeRule& rule, const std::vector<Attempt>& failures) {
        const Attempt& first = failures.front();
        Finding finding =
            first.refused() ? subject_.function.place : errors_behind(subject_, failures).front();
        finding.details = {first.refused() ? "it turns other sizes down" : finding.message};
        finding.kind = "other-sizes";
        finding.severity = Severity::warning;
        finding.message = sformat("{} is right {}", subject_.entry.name, rule.text);
        finding.advice =
            "that is fine if it is meant. For any size, guard each load and store at the edges";
        finding.lesson = "";
        add_evidence(finding, first);
        result_.findings.insert(result_.findings.begin(), finding);
    }

    void add_evidence(Finding& finding, const Attempt& failure) const {
        std::string where = sformat("{} {}", size_ ? "on" : "the smallest shape that fails is",
                                    shape_text(subject_, failure.usage, failure.shape));
        if (failure.written > 0 && !failure.explanation.empty())
            where += ": " + failure.explanation;
        finding.details.push_back(where);
        if (!size_)
            finding.details.push_back("to repeat it: " + repeating(command_, subject_, failure));
    }

    void describe(const Attempt& attempt, Verdict verdict) {
        result_.summary.verdict = verdict;
        result_.summary.shape = attempt.shape;
        result_.summary.call = call_text(subject_, attempt.usage);
        for (const LaunchSummary& launch : attempt.run.result.launches)
            result_.summary.blocks = std::max(result_.summary.blocks, launch.blocks);
        result_.summary.blocks_checked = result_.summary.blocks;
        for (const KernelResult& kernel : attempt.run.result.kernels) {
            if (kernel.blocks != result_.summary.blocks) continue;
            result_.summary.blocks_checked = kernel.blocks_checked;
            result_.summary.in_part = kernel.in_part;
            result_.summary.by_witnesses = kernel.by_witnesses;
        }
        result_.shown = attempt;
        note_kernels(attempt);
    }

    void note_kernels(const Attempt& attempt) {
        std::vector<LaunchSummary> launches = attempt.run.result.launches;
        std::ranges::stable_sort(launches, std::greater(), [](const LaunchSummary& launch) {
            return launch.global_loads + launch.shared_loads;
        });
        for (const LaunchSummary& launch : launches) {
            if (std::ranges::count(result_.kernels, launch.kernel) == 0)
                result_.kernels.push_back(launch.kernel);
        }
    }

    void leave_unjudged(const std::string& reason) {
        result_.summary = {subject_.entry.name, Verdict::unjudged, reason};
        result_.launches = std::max(result_.launches, subject_.launches);
    }

    TestSubject subject_;
    std::optional<Shape> size_;
    std::string command_;
    EntryResult result_;
};

}  // namespace

EntryResult examine(TestSubject subject, const std::optional<Shape>& size,
                    const std::string& command) {
    constexpr std::int64_t longest = std::int64_t{1} << 26;
    if (size && (std::max({size->m, size->n, size->k}) > longest ||
                 std::max({size->m * size->k, size->k * size->n, size->m * size->n}) > longest))
        throw BadInput("that --size is too large: no matrix may have more cells than 8192×8192");
    return EntryExaminer(std::move(subject), size, command).run();
}

}  // namespace clinic
