/// @file
/// `copy`: a copy or memset with a wrong size, direction or pointer.
#include "checker/arithmetic/sizeof_slips.hpp"
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/product/output_history.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/source_facts.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

using sim::CopyFlaw;

std::string side_name(const sim::CopySide& side) {
    return side.region != nullptr ? name_of(*side.region) : "the host array";
}

void explain_size(Finding& finding, const sim::Copy& copy, const sim::CopySide& side) {
    finding.message += sformat(" {} past the end of {}", copy.source_at_fault ? "reads" : "writes",
                               side_name(side));
    finding.details = {
        sformat("it covers {} bytes, and there is room for {}", copy.span(side), side.room)};
    if (side.region != nullptr) finding.details.push_back(size_of(*side.region, 0));
    finding.advice =
        "the allocation and the copy both take rows * columns * sizeof(element) bytes, with this "
        "matrix's own rows and columns";
    const std::size_t element = side.region != nullptr ? side.region->element_bytes() : 0;
    // A buffer of bytes may be room for anything.
    if (counts_elements(side.room, copy.span(side), element == 1 ? 0 : element))
        finding.advice =
            "an allocation counts bytes: the number of elements, times sizeof one element";
}

void explain_space(Finding& finding, const sim::Copy& copy, const sim::CopySide& side,
                   const char* role, OutputHistories& histories) {
    finding.message += sformat(" needs device memory as its {}, and got the host's", role);
    if (side.region != nullptr && !side.region->name.empty())
        finding.details = {sformat("{} is host memory", name_of(*side.region))};
    if (copy.is_memset) {
        finding.advice = "use memset for host memory";
        return;
    }
    if (sim::on_host_stack(side.address) && side.address % sizeof(void*) == 0) {
        const sim::Region* pointee = sim::region_at(*sim::at<std::uintptr_t>(side.address));
        if (pointee != nullptr && pointee->space == sim::Space::device) {
            finding.advice =
                sformat("pass {0} itself, and not its address &{0}", name_of(*pointee));
            return;
        }
    }
    const sim::Region* other = (copy.source_at_fault ? copy.to : copy.from).region;
    if (other == nullptr || other->space != sim::Space::device) {
        finding.advice = sformat("pass a pointer from cudaMalloc as the {}", role);
        return;
    }
    // A result is meant to be fetched, and any other buffer to be filled.
    const bool fetches = histories[*other].is_output();
    finding.details.push_back(
        fetches ? sformat("{} is device memory, and holds a kernel's result", name_of(*other))
                : sformat("{} is device memory, and no kernel has written it", name_of(*other)));
    if (fetches == copy.source_at_fault) {
        finding.advice = "the destination comes first, and the source second: swap the two";
    } else {
        finding.advice = fetches ? "to fetch it, use cudaMemcpyDeviceToHost"
                                 : "to fill it, use cudaMemcpyHostToDevice";
    }
}

void explain_symbol(Finding& finding, const sim::Copy& copy, const sim::Region& variable) {
    finding.message +=
        sformat(" cannot reach the device's variable {} by its name", name_of(variable));
    finding.details = {"in host code that name does not give an address on the device"};
    if (copy.is_memset) {
        finding.advice = "get its address with cudaGetSymbolAddress";
    } else {
        finding.advice =
            copy.source_at_fault ? "use cudaMemcpyFromSymbol" : "use cudaMemcpyToSymbol";
    }
}

class CopyCheck final : public sim::Observer {
public:
    explicit CopyCheck(OutputHistories& histories) : histories_(histories) {}

private:
    void on_flawed_copy(const sim::Copy& copy) override {
        const sim::CopySide& side = copy.source_at_fault ? copy.from : copy.to;
        const char* role = copy.source_at_fault ? "source" : "destination";
        Finding finding =
            error_at(sim::current_call().site.place(), "copy", sim::current_call().name);
        finding.lesson = lesson_on::first_kernel;
        if (copy.flaw == CopyFlaw::too_small) {
            explain_size(finding, copy, side);
        } else if (copy.flaw == CopyFlaw::not_device && sim::is_device_variable(side.region)) {
            explain_symbol(finding, copy, *side.region);
        } else if (copy.flaw == CopyFlaw::not_device) {
            explain_space(finding, copy, side, role, histories_);
        } else if (copy.flaw == CopyFlaw::null) {
            finding.message += sformat(" has a null pointer as its {}", role);
            finding.advice =
                "allocate it first; a function that allocates for its caller needs the pointer's "
                "address";
        } else if (copy.flaw == CopyFlaw::pitch) {
            finding.message += sformat(" has rows of {} bytes, but its {}'s pitch is {}",
                                       copy.width, role, side.pitch);
            finding.advice = "widths and pitches are in bytes, and a pitch is at least the width";
        } else if (copy.flaw == CopyFlaw::not_symbol) {
            finding.message += " was not given a __device__ or __constant__ variable";
            finding.advice = "pass the variable itself, with no & and no quotes";
        } else {
            return;  // Freed memory is a matter of lifetime.
        }
        const std::vector<sim::Place> callers = sim::current_call().site.places();
        if (callers.size() > 1)
            finding.details.push_back(sformat("called from {}", line_name(callers[1])));
        if (copy.flaw != CopyFlaw::too_small || side.region == nullptr ||
            first_overrun_of(*side.region))
            report(finding);
    }

    OutputHistories& histories_;
};

}  // namespace

sim::Observer* copy_check(OutputHistories& histories) {
    return new CopyCheck(histories);
}

}  // namespace clinic::checker
