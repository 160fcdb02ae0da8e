#include "support/unicode.hpp"

#include <unicode/uchar.h>

#include "support/text.hpp"

namespace clinic {
namespace {

std::size_t columns_of(const Character& character) {
    const auto code = static_cast<UChar32>(character.code);
    if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
    const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

std::size_t text_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const Character next = first_character(text);
        width += columns_of(next);
        text.remove_prefix(next.size);
    }
    return width;
}

std::string_view cut_to_width(std::string_view text, std::size_t width) {
    std::size_t end = 0;
    for (std::size_t used = 0; end < text.size();) {
        const Character next = first_character(text.substr(end));
        used += columns_of(next);
        if (used > width && end > 0) break;
        end += next.size;
    }
    return text.substr(0, end);
}

}  // namespace clinic
