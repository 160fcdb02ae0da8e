#include "simulator/driver/characters.hpp"

#include "support/format.hpp"

namespace clinic::sim {
namespace {

constexpr char32_t other_character = 0xFFFD;
constexpr char32_t full_width_offset = 0xFEE0;  // From an ASCII character to its full-width twin.

unsigned byte_at(std::string_view text, std::size_t index) {
    return index < text.size() ? static_cast<unsigned char>(text[index]) : 0;
}

/// Has a size of 0 where the bytes are not UTF-8.
Character first_utf8(std::string_view text) {
    const unsigned lead = byte_at(text, 0);
    if (lead < 0x80) return {lead, 1};
    if (lead < 0xC2 || lead > 0xF4) return {0, 0};
    const std::size_t size = 2U + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    char32_t code = lead & (0x7FU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        if ((byte_at(text, i) & 0xC0U) != 0x80) return {0, 0};
        code = code << 6U | (byte_at(text, i) & 0x3FU);
    }
    return {code, size};
}

Character first_gbk(std::string_view text) {
    const unsigned lead = byte_at(text, 0);
    const unsigned trail = byte_at(text, 1);
    if (trail < 0x40) return {other_character, 1};
    if (lead == 0xA3 && trail > 0xA0) return {trail - 0x80 + full_width_offset, 2};
    if (lead == 0xA1 && trail == 0xA1) return {U'\u3000', 2};
    if (lead == 0xA1 && trail >= 0xAE && trail <= 0xB1) return {U"‘’“”"[trail - 0xAE], 2};
    return {other_character, 2};
}

Character first_windows_1252(std::string_view text) {
    const unsigned byte = byte_at(text, 0);
    if (byte >= 0x91 && byte <= 0x97) return {U"‘’“”•–—"[byte - 0x91], 1};
    return {byte, 1};
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t size = first_utf8(text).size;
        if (size == 0) return false;
        text.remove_prefix(size);
    }
    return true;
}

}  // namespace

Encoding guess_encoding(std::string_view text) {
    if (is_utf8(text)) return Encoding::utf8;
    // Chinese comes in runs of high bytes. An accented letter stands alone between ASCII ones.
    int runs_ahead = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (byte_at(text, i) < 0x80) continue;
        const unsigned trail = byte_at(text, ++i);
        if (trail >= 0x80 || (trail == '\\' && byte_at(text, i + 1) != 'n')) {
            ++runs_ahead;
        } else {
            --runs_ahead;
        }
    }
    return runs_ahead > 0 ? Encoding::double_byte : Encoding::single_byte;
}

Character first_character(std::string_view text, Encoding encoding) {
    if (byte_at(text, 0) < 0x80) return {byte_at(text, 0), 1};
    if (encoding == Encoding::double_byte) return first_gbk(text);
    if (encoding == Encoding::single_byte) return first_windows_1252(text);
    const Character character = first_utf8(text);
    return character.size > 0 ? character : Character{other_character, 1};
}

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
