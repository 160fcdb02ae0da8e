/// @file
/// `wrong-space`: a host pointer used in a kernel, a device pointer on the host, or a kernel
/// that writes constant memory.
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/source_facts.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// The argument of the current launch that an access goes through, or null.
const sim::PointerArgument* argument_behind(const sim::Access& access) {
    const sim::PointerArgument* nearest = nullptr;
    for (const sim::PointerArgument& pointer : sim::current_launch->pointers) {
        if (pointer.region != access.region || *pointer.slot > access.address) continue;
        if (nearest == nullptr || *pointer.slot > *nearest->slot) nearest = &pointer;
    }
    return nearest;
}

Finding host_memory_in_kernel(const sim::Access& access) {
    const sim::PointerArgument* argument = argument_behind(access);
    std::string name =
        access.region != nullptr ? name_of(*access.region) : "an array on the host's stack";
    if (argument != nullptr && !argument->spelling.empty()) name = argument->spelling;

    Finding finding = error_at(sim::Site::here().place(), "wrong-space",
                               sformat("the kernel uses {}, which is host memory", name));
    finding.details = {sformat("{} {} it, which ends the launch with cudaErrorIllegalAddress",
                               actor_name(), past_tense(access.touch))};
    if (argument != nullptr) {
        finding.details.push_back(
            sformat("the launch at {} passes it", line_name(sim::current_launch->site.place())));
    } else {
        finding.details.emplace_back(
            "the pointer to it was inside other data: copying a pointer does not copy what it "
            "points to");
    }
    finding.advice = "pass a pointer from cudaMalloc, and fill that buffer with cudaMemcpy";
    if (argument != nullptr && argument->is_reference) {
        finding.advice =
            "take this parameter by value: a reference points back into the host's memory";
    } else if (sim::is_device_variable(access.region)) {
        finding.message = sformat("the kernel uses the host's address of the device's variable {}",
                                  name_of(*access.region));
        finding.advice =
            "use the variable by its name in the kernel, or get its address with "
            "cudaGetSymbolAddress";
    }
    return finding;
}

Finding constant_written(const sim::Access& access) {
    Finding finding =
        error_at(sim::Site::here().place(), "wrong-space",
                 sformat("the kernel writes {}, which is __constant__", name_of(*access.region)));
    finding.details = {sformat("{} {} element {}, which ends the launch", actor_name(),
                               past_tense(access.touch), element_of(access))};
    finding.advice = "a kernel can only read constant memory: declare the variable __device__";
    return finding;
}

Finding device_memory_on_host(const sim::Access& access) {
    Finding finding =
        error_at(sim::Site::here().place(), "wrong-space",
                 sformat("the host uses {}, which is device memory", name_of(*access.region)));
    finding.details = {sformat("it {} element {}; {}", past_tense(access.touch), element_of(access),
                               size_of(*access.region, access.bytes)),
                       "on a machine with a GPU this crashes the program"};
    finding.advice = "use a host array, and move the data with cudaMemcpy";
    return finding;
}

class WrongSpaceCheck final : public sim::Observer {
    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (why != sim::Stray::wrong_space) return;
        if (sim::running == nullptr && !blamed_.insert(access.region).second) return;
        if (sim::running != nullptr && sim::writes_constant(access))
            return report(constant_written(access));
        Finding finding =
            sim::running != nullptr ? host_memory_in_kernel(access) : device_memory_on_host(access);
        finding.lesson = lesson_on::first_kernel;
        report(finding);
    }

    std::set<const sim::Region*> blamed_;
};

}  // namespace

sim::Observer* wrong_space_check() {
    return new WrongSpaceCheck;
}

}  // namespace clinic::checker
