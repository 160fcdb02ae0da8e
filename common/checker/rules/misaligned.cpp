/// @file
/// `misaligned`: a wide access off its boundary.
#include <algorithm>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/source_code.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/source/grammar.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::checker {
namespace {

/// A shared array's declaration.
struct SharedDeclaration {
    std::size_t position = 0;  // Of its name among the tokens; 0 if it was not found.
    std::string statement;     // All of it.
};

/// The last declaration of a shared array in some code.
SharedDeclaration find_shared(sim::Tokens code, const std::string& name) {
    for (std::size_t at = code.size(); at-- > 0;) {
        if (code[at] != name) continue;
        const sim::Tokens statement = sim::declaration_around(code, at);
        if (sim::mentions(statement, {"__shared__"})) return {at, sim::spell(statement)};
    }
    return {};
}

/// Whether it declares plain numbers, and asks for no more than their own alignment.
bool has_narrow_alignment(std::string_view statement) {
    return matches_any(
               statement,
               "*__shared__?float[!0-9]* *__shared__?int[!0-9]* *__shared__?double[!0-9]*") &&
           !matches_any(statement, "*align* *ALIGN* *extern*");
}

/// The simulator starts every shared array on a wide boundary. A GPU packs them, in the order of
/// their declarations.
void judge_packing(const sim::Launch& launch, const sim::Use& use) {
    const sim::Place place = place_of(use.widest_code);
    const sim::Tokens code = code_through(place);
    const SharedDeclaration own = find_shared(code, use.region->name);
    if (!has_narrow_alignment(own.statement)) return;

    std::size_t offset = 0;
    for (const sim::Use& other : launch.uses) {
        if (other.region->space != sim::Space::shared) continue;
        const SharedDeclaration before = find_shared(code, other.region->name);
        if (before.position != 0 && before.position < own.position &&
            !matches_any(before.statement, "*extern*"))
            offset += other.region->bytes;
    }
    const bool doubles = matches_any(own.statement, "*double*");
    if (offset % use.widest_bytes == 0 || (doubles && use.widest_bytes == sizeof(double))) return;
    Finding finding = finding_at(
        place, Severity::warning, "misaligned",
        sformat("a {0}-byte access to {1} needs a {0}-byte boundary, which {1} may not start on",
                use.widest_bytes, use.region->name));
    finding.details = {sformat(
        "a GPU packs shared arrays together, and those declared before it take {} bytes", offset)};
    finding.advice = sformat("declare it with __align__({})", use.widest_bytes);
    finding.lesson = lesson_on::vector_loads;
    report(finding);
}

class MisalignedCheck final : public sim::Observer {
    void on_launch_end(sim::Launch& launch) override {
        for (const sim::Use& use : launch.uses) {
            if (use.region->space != sim::Space::shared ||
                (use.widest_bytes != 8 && use.widest_bytes != 16))
                continue;
            const auto shifts_it = [&](const sim::Use& other) {
                return other.region->space == sim::Space::shared &&
                       other.region->bytes % use.widest_bytes != 0;
            };
            if (std::any_of(launch.uses.begin(), launch.uses.end(), shifts_it))
                judge_packing(launch, use);
        }
    }

    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (why != sim::Stray::misaligned) return;
        const char* verb = access.touch == sim::Touch::read ? "read" : "write";
        Finding finding = error_at(
            sim::Site::here().place(), "misaligned",
            sformat("this {0}-byte {1} of {2} starts at an address that is no multiple of {0}",
                    access.bytes, verb, name_of(*access.region)));
        finding.details = {sformat("{} {} at element {}, which is {} bytes into it", actor_name(),
                                   past_tense(access.touch), element_name(access),
                                   access.address - access.region->base),
                           "that ends the launch with cudaErrorMisalignedAddress"};
        finding.advice = sformat(
            "take {0} bytes at once only where the address is a multiple of {0}, and single "
            "elements elsewhere",
            access.bytes);
        finding.lesson = lesson_on::vector_loads;
        report(finding);
    }
};

}  // namespace

sim::Observer* misaligned_check() {
    return new MisalignedCheck;
}

}  // namespace clinic::checker
