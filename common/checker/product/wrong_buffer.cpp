#include "checker/product/wrong_buffer.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/summary.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/call.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

class WrongBufferCheck final : public sim::Observer {
public:
    explicit WrongBufferCheck(OutputHistories& histories) : histories_(histories) {}

private:
    void on_launch_end(sim::Launch& launch) override {
        if (launch_summary().verdict != Verdict::right || launch.recalled) return;
        const std::vector<Numbers> outputs = outputs_of(launch);
        if (outputs.size() != 1) return;
        result_ = outputs.front().region;
        inputs_ = inputs_of(launch);
        // Buffers that one helper allocates have names of their own only in a launch.
        for (const sim::Use& use : launch.uses) names_[use.region] = name_of(*use.region);
        kernel_ = launch.configuration.kernel;
        site_ = launch.site;
    }

    void on_copy(const sim::Copy& copy) override {
        const sim::Region* source = copy.from.region;
        if (source == nullptr || source->space != sim::Space::device) return;
        fetched_.insert(source);
        const auto is_source = [&](const Numbers& input) { return input.region == source; };
        if (std::ranges::none_of(inputs_, is_source) || histories_[*source].is_output() ||
            result_->space != sim::Space::device)
            return;

        const std::string result = names_[result_];
        finding_ = error_at(site_.place(), "wrong-product",
                            sformat("{} writes its product to {}, but the host copies back {}",
                                    kernel_, result, names_[source]));
        finding_->details = {sformat("the {} at {} fetches an input, and nothing fetches {}",
                                     sim::current_call().name,
                                     line_name(sim::current_call().site.place()), result)};
        finding_->advice =
            "pass the buffer that you copy back as the argument that the kernel writes";
        finding_->lesson = lesson_on::first_kernel;
    }

    void on_exit() override {
        if (finding_ && fetched_.size() == 1 && spoiling_errors() == 0) report(*finding_);
    }

    OutputHistories& histories_;
    const sim::Region* result_ = nullptr;
    std::vector<Numbers> inputs_;
    std::map<const sim::Region*, std::string> names_;
    std::string kernel_;
    sim::Site site_;
    std::set<const sim::Region*> fetched_;
    std::optional<Finding> finding_;
};

}  // namespace

sim::Observer* wrong_buffer_check(OutputHistories& histories) {
    return new WrongBufferCheck(histories);
}

}  // namespace clinic::checker
