/// @file
/// `uninitialized`: a library reads what nothing wrote. A program that only warms up or takes the
/// time does that on purpose, so it is a warning until the host fetches what came of it.
#include <map>

#include "checker/findings/findings.hpp"
#include "checker/findings/operands.hpp"
#include "checker/rules/garbage_results.hpp"
#include "checker/rules/rules.hpp"
#include "simulator/runtime/call.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// Zeroes each aligned Unit of a stretch that holds its part of the mark, and counts their bytes.
template <typename Unit>
std::int64_t zero_unset_units(std::uintptr_t address, std::size_t bytes) {
    std::int64_t count = 0;
    for (std::uintptr_t at = address + -address % sizeof(Unit);
         at + sizeof(Unit) <= address + bytes; at += sizeof(Unit)) {
        if (*sim::at<Unit>(at) != static_cast<Unit>(sim::unwritten_word >> at % 4 * 8)) continue;
        *sim::at<Unit>(at) = 0;
        count += sizeof(Unit);
    }
    return count;
}

/// Turns an operand's unwritten elements into zeros, as fresh memory usually is on a GPU. Returns
/// how many there were. One byte can have any value, so bytes count only four at a time.
std::int64_t zero_unset_elements(const sim::LibraryOperand& operand) {
    const std::size_t each = element_size(operand.type);
    std::int64_t unset = 0;
    operand.for_each_stretch([&](std::uintptr_t address, std::size_t bytes) {
        unset += each == 2 ? zero_unset_units<std::uint16_t>(address, bytes)
                           : zero_unset_units<std::uint32_t>(address, bytes);
    });
    if (unset > 0) ++operand.region->version;
    return unset / each;
}

Finding describe_unset(const sim::LibraryWork& work, const sim::LibraryOperand& operand,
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
public:
    explicit LibraryInputCheck(GarbageResults& garbage) : garbage_(garbage) {}

private:
    void on_library_work(const sim::LibraryWork& work) override {
        if (work.is_flawed()) return;
        garbage_.follow(work);

        std::optional<Finding> finding;
        std::vector<const sim::Region*> spoiled;
        for (const sim::LibraryOperand& operand : work.operands) {
            const std::int64_t count = operand.read ? scan(operand) : 0;
            if (count > 0 && !finding) finding = describe_unset(work, operand, count);
            // An input counts too, since its zeros would hide it from whatever reads it next.
            const bool whole_input = count > 0 && operand.span() == operand.region->bytes;
            // The host writes other memory unseen, so there the garbage cannot be followed.
            if ((whole_input || operand.written) && operand.region->space == sim::Space::device)
                spoiled.push_back(operand.region);
        }
        if (finding && spoiling_errors() == 0)
            garbage_.warn_until_used(*finding, work.name, spoiled);
    }

    /// Counts the unset elements, unless the same ones were looked at and nothing has changed.
    std::int64_t scan(const sim::LibraryOperand& operand) {
        auto& [scanned, print] = scanned_[operand.address];
        if (scanned == operand && print == sim::fingerprint(*operand.region)) return 0;
        const std::int64_t count = zero_unset_elements(operand);
        scanned = operand;
        print = sim::fingerprint(*operand.region);
        return count;
    }

    GarbageResults& garbage_;
    /// By address: the last operand that was scanned there, and its region's fingerprint then.
    std::map<std::uintptr_t, std::pair<sim::LibraryOperand, std::size_t>> scanned_;
};

}  // namespace

sim::Observer* library_input_check(GarbageResults& garbage) {
    return new LibraryInputCheck(garbage);
}

}  // namespace clinic::checker
