#include "simulator/source/characters.hpp"

#include "support/format.hpp"

namespace clinic::sim {
namespace {

constexpr char32_t full_width_offset = 0xFEE0;  // From an ASCII character to its full-width twin.

}  // namespace

bool is_odd_space(char32_t code) {
    return code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x2028 || code == 0x2029 ||
           code == 0x202F || code == 0x205F || code == 0x3000;
}

bool is_invisible(char32_t code) {
    constexpr char32_t dos_end_of_file = 0x1A;
    return code == dos_end_of_file || code == 0xAD || (code >= 0x200B && code <= 0x200F) ||
           (code >= 0x202A && code <= 0x202E) || code == 0x2060 || code == 0xFEFF;
}

std::string describe_look_alike(char32_t code) {
    const auto sentence = [code](std::string_view what, char plain) {
        return sformat("this line has {} (U+{:04X}): type a plain {} in its place", what,
                       static_cast<unsigned>(code), plain);
    };
    if (code == U'“' || code == U'”' || code == U'″') return sentence("a curly quote", '"');
    if (code == U'‘' || code == U'’' || code == U'′') return sentence("a curly quote", '\'');
    if (code == U'−' || (code >= U'‐' && code <= U'—')) return sentence("a typeset dash", '-');
    if (code == U'×' || code == U'∗') return sentence("a multiplication sign", '*');
    if (code == U'。') return sentence("a full-width character", '.');
    if (code == U'【' || code == U'】')
        return sentence("a full-width character", code == U'【' ? '[' : ']');
    if (code == U'《' || code == U'》')
        return sentence("a full-width character", code == U'《' ? '<' : '>');
    if (code >= '!' + full_width_offset && code <= '~' + full_width_offset)
        return sentence("a full-width character", static_cast<char>(code - full_width_offset));
    return "";
}

}  // namespace clinic::sim
