/// @file
/// `wrong-space` and `misaligned`: an address that an instruction of PTX cannot use.
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/ptx/addresses.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/symbols.hpp"
#include "simulator/runtime/tensor_map.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

Finding misaligned_in_shared(const sim::BadAddress& bad, sim::Region& array) {
    Finding finding = error_at(sim::Site::here().place(), "misaligned",
                               sformat("{} needs an address in {} that is a multiple of {} bytes",
                                       bad.instruction, name_of(array), bad.bytes));
    const std::size_t offset = bad.pointer - array.base;
    const std::string subscripts = sim::subscripts_of(array, bad.pointer);
    finding.details = {sformat("{} gave one that is {} bytes into it{}", actor_name(), offset,
                               subscripts.empty() ? "" : ", at element " + subscripts),
                       "that ends the launch with cudaErrorMisalignedAddress"};
    const std::vector<std::size_t>& steps = sim::steps_of(array);
    const std::size_t row = steps.size() >= 2 ? steps[steps.size() - 2] : 0;
    finding.advice =
        row % bad.bytes != 0
            ? sformat("the rows of {0} are {1} bytes long: pad them only by multiples of {2} bytes",
                      name_of(array), row, bad.bytes)
            : sformat(
                  "the length of a row, with its padding, and the column must both come to "
                  "multiples of {} bytes; a shared address counts bytes",
                  bad.bytes);
    finding.lesson = lesson_on::mma_tiles;
    if (bad.bytes > sim::chunk_bytes) {
        finding.advice = "start each tile at a multiple of 128 bytes, or of 1024 if it is swizzled";
        finding.lesson = lesson_on::tensor_maps;
    }
    return finding;
}

Finding outside_shared(const sim::BadAddress& bad, const sim::Region* region) {
    const bool is_local = bad.pointer - sim::thread_stacks.base < sim::thread_stacks.bytes;
    Finding finding =
        error_at(sim::Site::here().place(), "wrong-space",
                 sformat("{} is given an address that is in no shared array", bad.instruction));
    finding.advice =
        "pass (unsigned)__cvta_generic_to_shared(pointer), for a pointer into a __shared__ array";
    if (region != nullptr || is_local) {
        finding.message =
            sformat("{} needs an address in shared memory, but is given one in {}", bad.instruction,
                    is_local ? "a local variable" : name_of(*region));
        finding.advice =
            "point into a __shared__ array: __cvta_generic_to_shared converts an address, and "
            "moves no data";
    }
    return finding;
}

class PtxAddressCheck final : public sim::Observer {
    void on_bad_address(const sim::BadAddress& bad) override {
        sim::Region* region = sim::region_near(bad.pointer);
        if (bad.flaw == sim::AddressFlaw::misaligned)
            return report(misaligned_in_shared(bad, *region));
        Finding finding = outside_shared(bad, region);
        if (bad.flaw == sim::AddressFlaw::not_global) {
            finding.message =
                sformat("{} needs an address in global memory, but is given one in {}",
                        bad.instruction, name_of(*region));
            finding.advice = "an instruction with .global cannot use a __shared__ array";
        } else if (bad.flaw == sim::AddressFlaw::not_pointer) {
            finding.message = sformat("{} needs a pointer, but is given the shared address of {}",
                                      bad.instruction, name_of(*region));
            finding.advice =
                "what __cvta_generic_to_shared returns is only for an operand that is .shared";
        }
        finding.details = {sformat("{} does this, which ends the launch", actor_name())};
        finding.lesson = lesson_on::mma_tiles;
        report(finding);
    }
};

}  // namespace

sim::Observer* ptx_address_check() {
    return new PtxAddressCheck;
}

}  // namespace clinic::checker
