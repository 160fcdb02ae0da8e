#include "checker/rules/short_copy.hpp"

#include <map>

#include "checker/arithmetic/sizeof_slips.hpp"
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "checker/shadow/shadow_memory.hpp"
#include "protocol/lessons.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// A copy of the start of a buffer. It may be the first of several, or all that is needed.
struct ShortCopy {
    const sim::Region* buffer = nullptr;
    std::size_t bytes = 0;
    Finding finding;
    std::size_t turn = 0;
    bool rest_is_used = false;  // By a kernel.
};

/// Whether a copy between two arrays of one size has as many bytes as they have elements.
bool is_short_of_sizeof(const sim::Copy& copy, const sim::Region& buffer) {
    // A copy to or from a variable does not show the size of an array on the stack.
    const auto is_whole = [&](const sim::CopySide& side) {
        return side.room == buffer.bytes || (buffer.on_device && side.room == SIZE_MAX);
    };
    return counts_elements(copy.width, buffer.bytes, buffer.element_bytes()) && copy.height == 1 &&
           is_whole(copy.to) && is_whole(copy.from);
}

bool is_in_this_launch(const AccessRecord& record) {
    return record.time >= sim::order.operation;
}

bool is_a_write(const AccessRecord& record) {
    return record.time != 0 && record.touch() != sim::Touch::read;
}

class ShortCopyCheck final : public sim::Observer {
    void on_copy(const sim::Copy& copy) override {
        if (copy.is_memset) return;
        for (const bool upload : {true, false}) {
            const sim::Region* buffer = (upload ? copy.to : copy.from).region;
            if (buffer == nullptr || (buffer->space != sim::Space::device && !buffer->on_device))
                continue;
            const auto [entry, first] = open_.try_emplace({buffer->id, upload});
            if (!is_short_of_sizeof(copy, *buffer)) {
                entry->second.reset();
            } else if (first) {
                entry->second = describe(copy, *buffer, upload);
            }
        }
    }

    static ShortCopy describe(const sim::Copy& copy, const sim::Region& buffer, bool upload) {
        Finding finding = describe_short_copy(sim::current_call(), buffer, copy.width);
        finding.details.emplace_back(
            upload ? "a kernel uses the rest too, and nothing copies it in"
                   : "a kernel wrote beyond that, and nothing copies it back");
        const bool rest_was_written =
            find_conflict(buffer, buffer.base + copy.width, buffer.bytes - copy.width, false,
                          is_a_write) != nullptr;
        return {&buffer, copy.width, finding, current_turn(), !upload && rest_was_written};
    }

    void on_launch_end(sim::Launch& launch) override {
        for (auto& [key, copy] : open_) {
            if (!key.second || !copy || copy->rest_is_used) continue;
            const sim::Use* use = launch.use_of(*copy->buffer);
            if (use == nullptr) continue;
            if (use->write_code != 0) {
                copy.reset();
                continue;
            }
            const sim::Region& buffer = *copy->buffer;
            copy->rest_is_used =
                find_conflict(buffer, buffer.base + copy->bytes, buffer.bytes - copy->bytes, true,
                              is_in_this_launch) != nullptr;
        }
    }

    void on_exit() override {
        if (spoiling_errors() > 0) return;
        for (const auto& [key, copy] : open_) {
            if (copy && copy->rest_is_used) report_in_turn(copy->finding, copy->turn);
        }
    }

    /// By region id, and whether it is the destination. Any other copy that way clears it for good.
    std::map<std::pair<std::size_t, bool>, std::optional<ShortCopy>> open_;
};

}  // namespace

Finding describe_short_copy(const sim::Call& call, const sim::Region& region, std::size_t bytes) {
    Finding finding = error_at(call.site.place(), "copy",
                               sformat("{} covers only {} of the {} bytes of {}", call.name, bytes,
                                       region.bytes, name_of(region)));
    finding.details = {size_of(region, 0)};
    finding.advice = "the size is in bytes: the number of elements, times sizeof one element";
    finding.lesson = lesson_on::first_kernel;
    return finding;
}

sim::Observer* short_copy_check() {
    return new ShortCopyCheck;
}

}  // namespace clinic::checker
