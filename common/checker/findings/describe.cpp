#include "checker/findings/describe.hpp"

#include <algorithm>

#include "checker/findings/source_code.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/spelling.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// What a line that allocates calls its block: `x = malloc(...)` or `vector<float> x(...)`. Empty
/// if the line has several.
std::string name_on_line(std::string_view line) {
    const auto count = [&](std::string_view part) {
        int found = 0;
        for (auto i = line.find(part); i != std::string_view::npos; i = line.find(part, i + 1))
            ++found;
        return found;
    };
    if (count("=") == 1 && count("alloc") + count("new ") == 1)
        return std::string(sim::name_before(line, line.find('=')));
    if (count("vector<") == 1 && count("),") == 0)
        return std::string(sim::name_before(line, line.find_first_of("(=")));
    return {};
}

/// A helper function gives all its buffers the same name.
bool shares_its_name(const sim::Region& region) {
    return std::any_of(
        sim::all_regions().begin(), sim::all_regions().end(), [&](const sim::Region* other) {
            return other != &region && other->name == region.name && other->space == region.space &&
                   !other->freed && region.space != sim::Space::shared &&
                   other->allocated_at.place() == region.allocated_at.place();
        });
}

/// Whether the function that allocates at this place goes on to return `name`, not a status.
bool returns_it(const sim::Place& allocation, std::string_view name) {
    if (allocation.file == nullptr) return false;
    std::string_view rest = allocation.file->text.substr(offset_of(allocation));
    rest = rest.substr(0, rest.find("\n}"));
    // A member is returned with its struct.
    name = name.substr(0, name.find_first_of(".-["));
    for (auto at = rest.find("return"); at != std::string_view::npos;
         at = rest.find("return", at + 1)) {
        const std::string_view statement = rest.substr(at, rest.find(';', at) - at);
        if (sim::name_before(statement, statement.find_last_not_of(")} ") + 1) == name) return true;
    }
    return false;
}

/// "x", if a helper function allocated the region for a line `x = helper(...);`.
std::string name_given_by_caller(const sim::Region& region) {
    const std::vector<sim::Place> places = region.allocated_at.places();
    if (places.size() < 2 || (region.from_runtime && !returns_it(places[0], region.name)))
        return "";
    const std::string_view line = places[1].text();
    const bool one_assignment =
        std::count(line.begin(), line.end(), '=') == 1 && line.find('=') < line.find('(');
    return one_assignment ? std::string(sim::name_before(line, line.find('='))) : "";
}

std::string launch_name_of(const sim::Region& region) {
    if (sim::current_launch == nullptr) return {};
    for (const sim::PointerArgument& pointer : sim::current_launch->pointers) {
        if (pointer.region == &region) return pointer.spelling;
    }
    return {};
}

std::size_t element_bytes(const sim::Region& region, std::size_t access_bytes) {
    const std::size_t known = region.element_bytes();
    if (known != 0) return known;
    if (region.space == sim::Space::shared && !sim::steps_of(region).empty())
        return sim::steps_of(region).back();
    return access_bytes == 0 ? 4 : access_bytes;
}

}  // namespace

std::string name_of(const sim::Region& region) {
    std::string name = region.name;
    if (name.empty()) name = name_on_line(region.allocated_at.place().text());
    if (!name.empty() && !shares_its_name(region)) return name;
    if (std::string spelling = launch_name_of(region); !spelling.empty()) return spelling;
    if (std::string assigned = name_given_by_caller(region); !assigned.empty()) return assigned;
    if (!name.empty()) return name;
    return region.space == sim::Space::host ? "the host array" : "the buffer";
}

std::string size_of(const sim::Region& region, std::size_t access_bytes) {
    const auto count =
        static_cast<std::int64_t>(region.bytes / element_bytes(region, access_bytes));
    const bool countable = region.element_bytes() != 0 || access_bytes != 0;
    std::string amount = countable
                             ? counted(count, region.type ? type_name(*region.type) : "element")
                             : counted(static_cast<std::int64_t>(region.bytes), "byte");
    if (amount.ends_with("halfs")) amount = sformat("{} halves", count);
    std::string text = sformat("{} has {}", name_of(region), amount);
    const std::vector<sim::Place> places = region.allocated_at.places();
    if (places.empty() || region.space == sim::Space::shared) return text;
    return sformat(
        "{} ({})", text,
        shares_its_name(region) ? line_and_caller(region.allocated_at) : line_name(places[0]));
}

std::int64_t element_of(const sim::Access& access) {
    const auto offset = static_cast<std::int64_t>(access.address - access.region->base);
    return offset / static_cast<std::int64_t>(element_bytes(*access.region, access.bytes));
}

std::string element_name(const sim::Access& access) {
    const std::string subscripts = access.region->space == sim::Space::shared
                                       ? sim::subscripts_of(*access.region, access.address)
                                       : "";
    return subscripts.empty() ? sformat("{}", element_of(access)) : subscripts;
}

std::string thread_name(std::uint32_t number) {
    const auto [block, thread] = sim::current_launch->thread_id(number);
    return sformat("thread ({},{},{}) of block ({},{},{})", thread.x, thread.y, thread.z, block.x,
                   block.y, block.z);
}

std::string actor_name() {
    return sim::running == nullptr ? "the host" : thread_name(sim::running->number);
}

const char* past_tense(sim::Touch touch) {
    if (touch == sim::Touch::read) return "read";
    return touch == sim::Touch::update || touch == sim::Touch::swap ? "updated" : "wrote";
}

std::string line_name(const sim::Place& place) {
    if (place.file == nullptr) return "an unknown line";
    if (place.file == sim::source_files().front()) return sformat("line {}", place.line);
    return sformat("{}:{}", place.file->name, place.line);
}

std::string line_and_caller(const sim::Site& site) {
    const std::vector<sim::Place> places = site.places();
    if (places.size() < 2) return line_name(site.place());
    return sformat("{}, called from {}", line_name(places[0]), line_name(places[1]));
}

sim::Place place_of(std::uintptr_t code) {
    const sim::Place place = sim::Site(code).place();
    return place.file == nullptr && sim::current_launch != nullptr
               ? sim::current_launch->site.place()
               : place;
}

std::string ranges_of(const Cells& numbers) {
    constexpr std::size_t most_ranges = 4;
    std::string text;
    for (std::size_t i = 0; i < numbers.runs().size(); ++i) {
        if (i == most_ranges) return text + " and more";
        const Cells::Run& run = numbers.runs()[i];
        if (i > 0) text += i + 1 == numbers.runs().size() ? " and " : ", ";
        text += run.end == run.begin + 1 ? sformat("{}", run.begin)
                                         : sformat("{} to {}", run.begin, run.end - 1);
    }
    return text;
}

}  // namespace clinic::checker
