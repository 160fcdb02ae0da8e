#include "simulator/runtime/site.hpp"

#include <unwind.h>

#include <algorithm>
#include <unordered_map>

#include "simulator/include/clinic/entry.h"
#include "simulator/runtime/executable_file.hpp"
#include "simulator/runtime/observer.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/text.hpp"

namespace clinic::sim {
namespace {

std::vector<const EmbeddedSource*>& files() {
    static auto* all = new std::vector<const EmbeddedSource*>;
    return *all;
}

/// The compiler puts its working directory in front of a relative name.
const EmbeddedSource* file_named(std::string_view path) {
    const EmbeddedSource* best = nullptr;
    for (const EmbeddedSource* file : files()) {
        std::string_view name = file->name;
        while (name.starts_with("./")) name.remove_prefix(2);
        const bool matches =
            path == name || (path.ends_with(name) && path[path.size() - name.size() - 1] == '/');
        if (matches && (best == nullptr || file->name.size() > best->name.size())) best = file;
    }
    return best;
}

/// Several lines, if the code at this return address was inlined.
std::vector<Place>& places_at(std::uintptr_t address) {
    static auto* known = new std::unordered_map<std::uintptr_t, std::vector<Place>>;
    const auto [entry, fresh] = known->try_emplace(address);
    if (!fresh || !in_program(address)) return entry->second;
    for (const auto& [path, line] : lines_at(offset_in_file(address - 1))) {
        const EmbeddedSource* file = path != nullptr && line > 0 ? file_named(path) : nullptr;
        if (file != nullptr) entry->second.push_back({file, line});
    }
    return entry->second;
}

}  // namespace

SourceText::SourceText(const char* name, const char* text) {
    if (std::ranges::count(files(), std::string_view(name), &EmbeddedSource::name) == 0)
        files().push_back(new EmbeddedSource{name, text});
    notify(&Observer::on_source_fact);
}

const std::vector<const EmbeddedSource*>& source_files() {
    return files();
}

void pass_over(std::uintptr_t address) {
    places_at(address).clear();
}

std::string_view Place::text() const {
    return file == nullptr ? std::string_view() : line_at(file->text, line);
}

Site Site::here() {
    Site site;
    const auto step = [](_Unwind_Context* frame, void* data) {
        auto& addresses = static_cast<Site*>(data)->addresses_;
        auto* next = std::find(addresses.begin(), addresses.end(), 0);
        if (next == addresses.end()) return _URC_END_OF_STACK;
        // A frame that a signal interrupted holds its own instruction, not the one after a call.
        int interrupted = 0;
        *next = _Unwind_GetIPInfo(frame, &interrupted);
        *next += interrupted;
        return _URC_NO_REASON;
    };
    _Unwind_Backtrace(step, &site);
    return site;
}

std::vector<Place> Site::places() const {
    std::vector<Place> all;
    for (const std::uintptr_t address : addresses_) {
        if (address == 0) break;
        for (const Place& place : places_at(address)) {
            if (all.empty() || all.back() != place) all.push_back(place);
        }
    }
    return all;
}

Place Site::place() const {
    const std::vector<Place> all = places();
    return all.empty() ? Place{} : all.front();
}

std::uintptr_t Site::learners_address() const {
    for (const std::uintptr_t address : addresses_) {
        if (address == 0 || !places_at(address).empty()) return address;
    }
    return 0;
}

}  // namespace clinic::sim
