/// @file
/// `unchecked-error`: a CUDA call failed and the program carried on.
#include <optional>
#include <utility>

#include "checker/findings/findings.hpp"
#include "checker/findings/source_code.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/call.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// Whether a call stands as a statement of its own, so that its status is thrown away.
bool status_is_dropped(const sim::Call& call) {
    if (call.name == sim::launch_call) return true;
    const sim::Place place = call.site.place();
    const sim::Tokens code = code_through(place);
    for (std::size_t at = code.size() - code_on(place).size(); at < code.size(); ++at) {
        if (code[at].text.starts_with(call.name))
            return sim::is_at(code, at - 1, {";", "{", "}", ")", "else"});
    }
    return false;
}

bool is_tidying(const sim::Call& call) {
    const std::string_view name = call.name;
    return name.starts_with("cudaFree") || name.ends_with("Destroy") || name.ends_with("Reset");
}

class UncheckedErrorCheck final : public sim::Observer {
    void on_call(const sim::Call& call) override {
        // That is a query's answer, and no failure.
        if (call.status == cudaErrorNotReady && std::string_view(call.name).ends_with("Query"))
            return;
        if (call.status == cudaSuccess) {
            if (!failure_ || dropped_ || !is_more_work(call)) return;
            // A program may ask for something, look at the answer and do without. It cannot do
            // without a copy.
            if (std::string_view(failure_->name).starts_with("cudaMemcpy")) report_failure();
            failure_.reset();
            return;
        }
        // Once a kernel has faulted, every call fails alike. Noticing one of them is enough.
        if (call.status == noticed_) return;
        if (!failure_) {
            // A program that has seen a failure may tidy up on its way out, and that fails too.
            if (call.status == last_seen_ && is_tidying(call)) return;
            failure_ = call;
            // A failure that the request injected is one that no program can have expected.
            dropped_ = status_is_dropped(call) || call.status == sim::injected_failure;
            turn_ = current_turn();
        } else if (!dropped_ && is_more_work(call)) {
            report_failure();
        }
    }

    /// Not tidying up, and not another try at the same thing.
    [[nodiscard]] bool is_more_work(const sim::Call& call) const {
        return !is_tidying(call) && std::string_view(call.name) != failure_->name;
    }

    void on_error_noticed() override {
        if (failure_) last_seen_ = failure_->status;
        if (failure_ && failure_->status >= cudaErrorIllegalAddress) noticed_ = failure_->status;
        failure_.reset();
    }

    void on_exit() override {
        if (failure_ && dropped_) report_failure();
    }

    void report_failure() {
        // The first is the one to mend, and checking it means checking all.
        if (std::exchange(reported_, true)) return;
        const std::string_view name = failure_->name;
        // A free that fails is a finding of its own, and changes no result.
        if (name.starts_with("cudaFree") && failure_->status == cudaErrorInvalidValue) return;
        const char* status = failure_->library_failure != nullptr
                                 ? failure_->library_failure
                                 : sim::status_name(failure_->status);
        Finding finding =
            error_at(failure_->site.place(), "unchecked-error",
                     sformat("{} failed with {}, and the program carried on", name, status));
        finding.advice =
            failure_->name == sim::launch_call
                ? "a launch returns no status: check cudaGetLastError() after it"
                : "check every call's status, and stop at the first that is not cudaSuccess";
        if (failure_->library_failure != nullptr)
            finding.advice =
                "check the status that the call returns: cudaGetLastError() does not tell of it";
        finding.lesson = lesson_on::error_checking;
        report_in_turn(finding, turn_);
    }

    std::optional<sim::Call> failure_;
    cudaError_t noticed_ = cudaSuccess;
    cudaError_t last_seen_ = cudaSuccess;
    bool dropped_ = false;
    bool reported_ = false;
    std::size_t turn_ = 0;
};

}  // namespace

sim::Observer* unchecked_error_check() {
    return new UncheckedErrorCheck;
}

}  // namespace clinic::checker
