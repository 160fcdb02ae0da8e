#include "report/figure/markup.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace clinic::view {
namespace {

/// The text with these characters replaced, and with U+FFFD for any other that XML forbids.
std::string replaced(std::string_view text, const std::map<char32_t, const char*>& replacements) {
    std::string result;
    while (!text.empty()) {
        const auto [code, size] = first_character(text);
        if (const auto found = replacements.find(code); found != replacements.end()) {
            result += found->second;
        } else {
            const bool allowed = code >= ' ' && (code < 0xFFFD || code > 0xFFFF);
            result += allowed ? text.substr(0, size) : "\uFFFD";
        }
        text.remove_prefix(size);
    }
    return result;
}

}  // namespace

std::string escaped(std::string_view text) {
    return replaced(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}});
}

std::string quoted(std::string_view text) {
    return replaced(
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
        {{'<', "\\u003c"}, {'>', "\\u003e"}});
}

}  // namespace clinic::view
