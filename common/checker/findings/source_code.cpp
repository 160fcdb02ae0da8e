#include "checker/findings/source_code.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "simulator/source/grammar.hpp"

namespace clinic::checker {
namespace {

bool adds_a_product(sim::Tokens line) {
    const auto is_fma = [](const sim::Token& token) {
        return token.kind == sim::TokenKind::word && token.text.find("fma") != token.text.npos;
    };
    if (std::ranges::any_of(line, is_fma)) return true;
    const bool only_steps = sim::is_at(line, 0, {"for"}) && line.back().is_any({")", "{"});
    constexpr std::array<std::string_view, 2> adds = {"+", "="};
    const auto last = std::find_end(line.begin(), line.end(), adds.begin(), adds.end());
    return !only_steps && sim::mentions({last, line.end()}, {"*"});
}

}  // namespace

sim::Tokens code_of(const sim::EmbeddedSource& file) {
    // Checks still run after the program's destructors have.
    static auto& known = *new std::map<const sim::EmbeddedSource*, std::vector<sim::Token>>;
    const auto [entry, fresh] = known.try_emplace(&file);
    if (fresh) entry->second = sim::tokenize(file.text).code;
    return entry->second;
}

sim::Tokens code_on(const sim::Place& place) {
    if (place.file == nullptr) return {};
    return sim::tokens_within(code_of(*place.file), place.text());
}

sim::Tokens code_through(const sim::Place& place) {
    if (place.file == nullptr) return {};
    const sim::Tokens line = code_on(place);
    return {code_of(*place.file).data(), line.data() + line.size()};
}

sim::Tokens kernel_around(const sim::Place& place) {
    const sim::Tokens before = code_through(place);
    const auto keyword = std::find(before.rbegin(), before.rend(), "__global__");
    if (keyword == before.rend()) return {};
    const sim::Tokens code = code_of(*place.file);
    const std::size_t open = sim::find_outer(code, before.rend() - keyword, {"{", ";"});
    const sim::Tokens body = code.first(sim::step_over(code, open)).subspan(open);
    const bool inside = body.size() > 2 && !sim::tokens_within(body, place.text()).empty();
    return inside ? body.subspan(1, body.size() - 2) : sim::Tokens();
}

sim::Place place_at(const sim::EmbeddedSource& file, const sim::Token& token) {
    return {&file, 1 + static_cast<int>(std::count(file.text.data(), token.text.data(), '\n'))};
}

sim::Place outside_accessors(const sim::Site& site) {
    const auto returns_a_value = [](const sim::Token& first, const sim::Token& second) {
        return first == "return" && second != ";";
    };
    for (const sim::Place& place : site.places()) {
        const sim::Tokens line = code_on(place);
        if (std::adjacent_find(line.begin(), line.end(), returns_a_value) == line.end())
            return place;
    }
    return site.place();
}

sim::Place adding_line(const sim::Site& site) {
    constexpr int reach = 16;
    const sim::Place load = outside_accessors(site);
    const sim::Tokens before = code_through(load);
    if (before.empty()) return load;
    const sim::Tokens body = sim::function_around(code_of(*load.file), before.size() - 1).body;
    if (body.empty()) return load;
    const int end = std::min(load.line + reach, place_at(*load.file, body.back()).line + 1);
    for (sim::Place place = load; place.line < end; ++place.line) {
        // Of several such lines in a row, none is more to blame than another.
        if (adds_a_product(code_on(place)))
            return adds_a_product(code_on({place.file, place.line + 1})) ? load : place;
    }
    return load;
}

sim::Place loop_around(const sim::Place& first, const sim::Place& last) {
    if (first.file == nullptr || first.file != last.file) return first;
    const auto [top, bottom] = std::minmax(first.line, last.line);
    const sim::Tokens code = code_of(*first.file);
    for (std::size_t at = code_through({first.file, top}).size(); at-- > 0;) {
        if (!code[at].is_any({"for", "while"})) continue;
        const sim::Token& end = code[sim::end_of_statement(code, at) - 1];
        if (end == "}" && place_at(*first.file, end).line >= bottom)
            return place_at(*first.file, code[at]);
    }
    return first;
}

}  // namespace clinic::checker
