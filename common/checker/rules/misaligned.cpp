/// @file
/// `misaligned`: a wide access off its boundary.
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

class MisalignedCheck final : public sim::Observer {
    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (why != sim::Stray::misaligned) return;
        const char* verb = access.touch == sim::Touch::read ? "read" : "write";
        Finding finding = error_at(sim::Site::here().place(), "misaligned",
                                   sformat("a {}-byte {} of {} is off its boundary", access.bytes,
                                           verb, name_of(*access.region)));
        finding.details = {sformat("{} {} from element {}, which is {} bytes in: no multiple of {}",
                                   actor_name(), past_tense(access.touch), element_of(access),
                                   access.address - access.region->base, access.bytes),
                           "that ends the launch with cudaErrorMisalignedAddress"};
        finding.advice =
            "use wide accesses only where the address is a multiple of their size; a row starts on "
            "one only if the rows' length is too";
        finding.lesson = "15_vector_loads";
        report(finding);
    }
};

}  // namespace

sim::Observer* misaligned_check() {
    return new MisalignedCheck;
}

}  // namespace clinic::checker
