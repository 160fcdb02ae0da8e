/// @file
/// What a library's call is given. Its faults are those of a launch, and get the same kinds:
/// `launch`, `wrong-space`, `out-of-bounds`, `lifetime`, `misaligned`, `race` and `missing-sync`.
/// Only `wrong-type` is its own.
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/operands.hpp"
#include "checker/rules/missing_sync.hpp"
#include "checker/rules/rules.hpp"
#include "checker/shadow/shadow_memory.hpp"
#include "simulator/runtime/call.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

using sim::OperandFlaw;
using sim::OperandKind;

/// An error at the current call, whose name starts the message.
Finding error_in_call(std::string kind, const std::string& predicate) {
    const sim::Call& call = sim::current_call();
    const std::vector<sim::Place> places = call.site.places();
    Finding finding =
        error_at(call.site.place(), std::move(kind), sformat("{} {}", call.name, predicate));
    if (places.size() > 1) finding.details = {sformat("called from {}", line_name(places[1]))};
    return finding;
}

Finding operand_on_host(const sim::LibraryOperand& operand) {
    const std::string name = name_of(operand);
    Finding finding = error_in_call(
        "wrong-space",
        sformat(
            "is given host memory{} as {}{}", name == operand.role ? "" : sformat(", {},", name),
            operand.kind == OperandKind::table ? "the array of pointers to " : "", operand.role));
    finding.details.emplace_back(
        "the call returns success, and its work then fails with cudaErrorIllegalAddress");
    if (operand.kind == OperandKind::factor) {
        finding.advice =
            "the handle is in CUBLAS_POINTER_MODE_DEVICE: pass device pointers for alpha and beta, "
            "or set CUBLAS_POINTER_MODE_HOST";
    } else if (operand.kind == OperandKind::table) {
        finding.advice = "the array of pointers must be on the device too: copy it there";
    } else {
        finding.advice = "pass a pointer from cudaMalloc, and move the data with cudaMemcpy";
    }
    return finding;
}

Finding factor_on_device(const sim::LibraryOperand& operand) {
    Finding finding = error_in_call(
        "wrong-space", sformat("reads {} on the host, but it is in device memory", operand.role));
    finding.details.emplace_back("on a machine with a GPU this crashes the program");
    finding.advice =
        "pass the addresses of host variables for alpha and beta, or first call "
        "cublasSetPointerMode with CUBLAS_POINTER_MODE_DEVICE";
    return finding;
}

/// Such as "a float".
std::string with_article(ElementType type) {
    return sformat("{} {}", type == ElementType::int32 ? "an" : "a", type_name(type));
}

Finding misread_factor(const sim::LibraryOperand& operand, ElementType declared) {
    Finding finding = error_in_call(
        "wrong-type", sformat("reads {} as {}, but is given the address of {}", operand.role,
                              with_article(operand.type), with_article(declared)));
    const void* factor = sim::at(operand.address);
    finding.details.push_back(
        element_size(declared) < element_size(operand.type)
            ? sformat("so it reads past the end of {}, and makes another number of it",
                      operand.role)
            : sformat("so it takes {:g} for {:g}", load_element(declared, factor),
                      load_element(operand.type, factor)));
    finding.advice = sformat(
        "alpha and beta have the compute type, whatever the matrices hold: declare both as {}",
        type_name(operand.type));
    return finding;
}

/// Only a warning, since a buffer may hold other numbers than its pointer says.
Finding misread_matrix(const sim::LibraryOperand& operand, ElementType declared) {
    Finding finding = error_in_call(
        "wrong-type", sformat("takes each element of {} for {}, but it is a pointer to {}",
                              name_of(operand), with_article(operand.type), type_name(declared)));
    finding.severity = Severity::warning;
    finding.advice =
        sformat("cuBLAS converts nothing: the CUDA_R_ type after {} must be what the buffer holds",
                operand.role);
    return finding;
}

Finding operand_overrun(const sim::LibraryOperand& operand) {
    const sim::Region& region = *operand.region;
    const auto each = static_cast<std::int64_t>(element_size(operand.type));
    const std::int64_t first = static_cast<std::int64_t>(operand.begin() - region.base) / each;
    Finding finding =
        error_in_call("out-of-bounds",
                      sformat("{} {} of {}", operand.written ? "writes" : "reads",
                              first < 0 ? "before the start" : "past the end", name_of(operand)));
    finding.details.push_back(sformat("it takes {} to be {}", operand.role, layout_of(operand)));
    finding.details.push_back(sformat("that reaches from element {} to {}; {}", first,
                                      first + static_cast<std::int64_t>(operand.span()) / each - 1,
                                      size_of(region, each)));
    finding.advice = operand.kind == OperandKind::matrix
                         ? "a matrix takes its leading dimension times its columns: make the "
                           "call's sizes agree with the allocation"
                         : "the count is in elements, not bytes: make it agree with the allocation";
    return finding;
}

Finding describe_flaw(const sim::LibraryOperand& operand) {
    if (operand.flaw == OperandFlaw::not_device) return operand_on_host(operand);
    if (operand.flaw == OperandFlaw::not_host) return factor_on_device(operand);
    if (operand.flaw == OperandFlaw::too_small) return operand_overrun(operand);
    if (operand.flaw == OperandFlaw::wrong_type && operand.declared)
        return misread_factor(operand, *operand.declared);
    if (operand.flaw == OperandFlaw::freed) {
        Finding finding =
            error_in_call("lifetime", sformat("uses {} after it was freed", name_of(operand)));
        finding.details.push_back(
            sformat("it was freed at {}", line_name(operand.region->freed_at.place())));
        finding.advice = "free it after its last use";
        return finding;
    }
    if (operand.flaw == OperandFlaw::misaligned) {
        return error_in_call("misaligned",
                             sformat("is given {} at an address that is no multiple of {}",
                                     name_of(operand), element_size(operand.type)));
    }
    Finding finding = error_in_call("out-of-bounds",
                                    sformat("is given a pointer to no buffer as {}", operand.role));
    finding.advice = "pass a pointer that cudaMalloc has set";
    return finding;
}

/// Only the same first element counts, since the blocks of one matrix lie between each other.
void check_overlap(const sim::LibraryWork& work) {
    if (!work.product || work.product->spec.shape.k == 0) return;
    for (const sim::ProductAddresses& where : work.product->addresses) {
        if (where.c != where.a && where.c != where.b) continue;
        Finding finding = error_in_call("race", "writes its result over one of its inputs");
        // Where one block does all the work, it has read everything before it writes.
        finding.severity = Severity::warning;
        finding.details.emplace_back(
            "on a GPU, parts of a large result overwrite what other parts still need");
        finding.advice = "give the result a buffer of its own";
        return report(finding);
    }
}

void check_stream_order(StreamOrder& streams, const sim::LibraryOperand& operand) {
    operand.for_each_stretch([&](std::uintptr_t address, std::size_t bytes) {
        streams.check_operation(*operand.region, address, bytes, operand.written);
        shadow_copy(*operand.region, address, bytes, operand.written);
    });
}

class LibraryArgumentCheck final : public sim::Observer {
public:
    explicit LibraryArgumentCheck(StreamOrder& streams) : streams_(streams) {}

private:
    void on_refused_call(const sim::LibraryRefusal& refusal) override {
        Finding finding = error_in_call("launch", sformat("did nothing: {}", refusal.reason));
        finding.details.push_back(sformat("it returns {}", refusal.status));
        finding.advice = refusal.advice;
        report(finding);
    }

    /// The `copy` check would speak of the runtime's order of arguments, which is the other one.
    void on_flawed_copy(const sim::Copy& copy) override {
        if (sim::current_call().library_failure == nullptr ||
            copy.flaw != sim::CopyFlaw::not_device)
            return;
        Finding finding =
            error_in_call("copy", sformat("needs device memory as its {}, and got the host's",
                                          copy.source_at_fault ? "source" : "destination"));
        finding.advice =
            "the source comes first: Set copies from the host to the device, and Get back";
        report(finding);
    }

    void on_library_work(const sim::LibraryWork& work) override {
        for (const sim::LibraryOperand& operand : work.operands) {
            if (operand.declared && operand.kind == OperandKind::matrix)
                report(misread_matrix(operand, *operand.declared));
            if (operand.flaw == OperandFlaw::none) {
                check_stream_order(streams_, operand);
            } else if (operand.flaw != OperandFlaw::too_small ||
                       first_overrun_of(*operand.region)) {
                report(describe_flaw(operand));
            }
        }
        check_overlap(work);
    }

    StreamOrder& streams_;
};

}  // namespace

sim::Observer* library_argument_check(StreamOrder& streams) {
    return new LibraryArgumentCheck(streams);
}

}  // namespace clinic::checker
