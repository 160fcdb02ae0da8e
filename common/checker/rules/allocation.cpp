/// @file
/// `allocation`: a request for more memory than there is. Only a warning, as it may be a probe.
#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

class AllocationCheck final : public sim::Observer {
    void on_refused_allocation(sim::Space space, std::size_t bytes) override {
        const char* where = space == sim::Space::host ? "this machine" : "the device";
        Finding finding =
            finding_at(sim::Site::here().place(), Severity::warning, "allocation",
                       sformat("an allocation of {} bytes fails: {} has less", bytes, where));
        if (bytes > SIZE_MAX / 2) {
            finding.details = {
                sformat("as a signed number that is {}", static_cast<std::int64_t>(bytes))};
            finding.advice =
                "a product of ints overflows past 2147483647: start it with sizeof, which is wider";
        }
        report(finding);
    }
};

}  // namespace

sim::Observer* allocation_check() {
    return new AllocationCheck;
}

}  // namespace clinic::checker
