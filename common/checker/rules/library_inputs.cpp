/// @file
/// `uninitialized`: a library reads what nothing wrote. A program that only warms up or takes the
/// time does that on purpose, so it is a warning until the host fetches what came of it.
#include <map>
#include <span>

#include "checker/findings/findings.hpp"
#include "checker/findings/operands.hpp"
#include "checker/rules/garbage_results.hpp"
#include "checker/rules/rules.hpp"
#include "simulator/runtime/call.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// Turns an operand's unwritten elements into zeros, as fresh memory usually is on a GPU. Returns
/// how many there were.
std::int64_t zero_unset_elements(const sim::Operand& operand) {
    constexpr std::size_t word = sizeof sim::unwritten_word;
    std::int64_t words = 0;
    operand.for_each_stretch([&](std::uintptr_t address, std::size_t bytes) {
        for (std::uint32_t& bits : std::span(sim::at<std::uint32_t>(address), bytes / word)) {
            if (bits != sim::unwritten_word) continue;
            bits = 0;
            ++words;
        }
    });
    if (words > 0) ++operand.region->version;
    return words * word / element_size(operand.type);
}

Finding describe_unset(const sim::LibraryWork& work, const sim::Operand& operand,
                       std::int64_t count) {
    Finding finding = error_at(sim::current_call().site.place(), "uninitialized",
                               sformat("{} reads {} of {} that nothing wrote", work.name,
                                       counted(count, "element"), name_of(operand)));
    finding.details = {sformat("it takes {} to be {}", operand.role, layout_of(operand))};
    finding.advice =
        operand.written
            ? "beta is not 0, so the old contents are added in: pass a beta of 0, or set them first"
            : sformat("fill all of {} before this call", name_of(operand));
    return finding;
}

class LibraryInputCheck final : public sim::Observer {
    void on_library_work(const sim::LibraryWork& work) override {
        if (work.is_flawed()) return;
        garbage_results().follow(work);

        std::optional<Finding> finding;
        std::vector<const sim::Region*> spoiled;
        for (const sim::Operand& operand : work.operands) {
            const std::int64_t count = operand.read ? scan(operand) : 0;
            if (count > 0 && !finding) finding = describe_unset(work, operand, count);
            // An input counts too, since its zeros would hide it from whatever reads it next.
            const bool whole_input = count > 0 && operand.span() == operand.region->bytes;
            // The host writes other memory unseen, so there the garbage cannot be followed.
            if ((whole_input || operand.written) && operand.region->space == sim::Space::device)
                spoiled.push_back(operand.region);
        }
        if (finding && spoiling_errors() == 0)
            garbage_results().warn_until_used(*finding, work.name, spoiled);
    }

    /// Counts the unset elements, unless the same ones were looked at and nothing has changed.
    std::int64_t scan(const sim::Operand& operand) {
        auto& [scanned, print] = scanned_[operand.address];
        if (scanned == operand && print == sim::fingerprint(*operand.region)) return 0;
        const std::int64_t count = zero_unset_elements(operand);
        scanned = operand;
        print = sim::fingerprint(*operand.region);
        return count;
    }

    /// By address: the last operand that was scanned there, and its region's fingerprint then.
    std::map<std::uintptr_t, std::pair<sim::Operand, std::size_t>> scanned_;
};

}  // namespace

sim::Observer* library_input_check() {
    return new LibraryInputCheck;
}

}  // namespace clinic::checker
