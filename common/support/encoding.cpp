#include "support/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// ICU takes lengths of 32 bits, and its detector reads all that it is given a dozen times.
constexpr std::size_t icu_portion = std::size_t{1} << 20;

struct Charset {
    std::string_view name;  // Without its byte order.
    int least_confidence;
};

/// The more distinctive first. ICU's own ranking is made for prose: it puts Windows-1252 above
/// valid UTF-8, and UTF-16 first for a table of numbers with a short heading in GBK.
constexpr std::array<Charset, 3> unicode_forms{{{"UTF-16", 30}, {"UTF-32", 100}, {"UTF-8", 1}}};

void require_icu_success(UErrorCode status) {
    if (status > U_ZERO_ERROR) {
        throw CannotRun(sformat("ICU cannot convert text: {}", u_errorName(status)));
    }
}

/// A few characters are too little for ICU to tell GBK from Windows-1252, and a wrong guess eats a
/// backslash or leaves one over. Chinese comes in runs of high bytes; an accent stands alone.
const char* legacy_charset_of(std::string_view bytes) {
    const auto is_high = [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; };
    std::int64_t pairs_ahead = 0;
    for (std::size_t at = 0; at + 1 < bytes.size(); ++at) {
        if (!is_high(bytes[at])) continue;
        const std::string_view next = bytes.substr(++at);
        const bool is_pair = is_high(next[0]) || (next[0] == '\\' && !next.starts_with("\\n"));
        pairs_ahead += is_pair ? 1 : -1;
    }
    return pairs_ahead > 0 ? "GB18030" : "windows-1252";
}

/// ICU looks for UTF-16 in the first 30 bytes only, which a title in Chinese may fill. So it is
/// shown the place of a byte-order mark, and then the stretch with the most zero bytes, if any.
std::string sample_of(std::string_view bytes) {
    const auto zeros = [&](std::size_t at) { return std::ranges::count(bytes.substr(at, 24), 0); };
    std::size_t best = 0;
    for (std::size_t at = 4; at < std::min<std::size_t>(bytes.size(), 4096); at += 4) {
        if (zeros(at) > zeros(best)) best = at;
    }
    std::string sample(bytes.substr(0, zeros(best) > 0 ? 4 : 0));
    return sample.append(bytes.substr(best, icu_portion));
}

const char* charset_of(std::string_view bytes) {
    const std::string sample = sample_of(bytes);
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), sample.data(), static_cast<std::int32_t>(sample.size()),
                   &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    for (const auto& [wanted, least_confidence] : unicode_forms) {
        for (const UCharsetMatch* match : std::span(matches, count)) {
            const char* name = ucsdet_getName(match, &status);
            if (std::string_view(name).starts_with(wanted) &&
                ucsdet_getConfidence(match, &status) >= least_confidence) {
                return name;
            }
        }
    }
    return legacy_charset_of(bytes);
}

std::string to_utf8(std::string_view bytes, const char* charset) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(charset, &status));
    std::string text;
    // Room for a portion, and for the end of a character that the one before it began.
    std::u16string units(2 * std::min(bytes.size(), icu_portion), u'\0');
    while (!bytes.empty()) {
        const std::size_t size = std::min(bytes.size(), icu_portion);
        const char* source = bytes.data();
        char16_t* end = units.data();
        ucnv_toUnicode(converter.getAlias(), &end, end + units.size(), &source, source + size,
                       nullptr, static_cast<UBool>(size == bytes.size()), &status);
        require_icu_success(status);
        icu::UnicodeString(units.data(), static_cast<std::int32_t>(end - units.data()))
            .toUTF8String(text);
        bytes.remove_prefix(size);
    }
    return text;
}

void drop_byte_order_marks(std::string& text) {
    constexpr std::string_view mark = "\uFEFF";
    std::size_t start = 0;
    while (std::string_view(text).substr(start).starts_with(mark)) start += mark.size();
    text.erase(0, start);
}

/// CRLF, a lone CR, and the CR CR LF of a file that was converted twice each become LF.
void unify_line_ends(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
            continue;
        }
        const std::string_view rest = std::string_view(text).substr(at + 1);
        if (!rest.starts_with('\n') && !rest.starts_with("\r\n")) text[kept++] = '\n';
    }
    text.resize(kept);
}

}  // namespace

std::string normalize_text(std::string bytes) {
    // A file that two editors have saved may have the mark of UTF-8 before another encoding.
    drop_byte_order_marks(bytes);
    if (const char* charset = charset_of(bytes); charset != std::string_view("UTF-8")) {
        bytes = to_utf8(bytes, charset);
        drop_byte_order_marks(bytes);
    }
    unify_line_ends(bytes);
    return bytes;
}

std::string read_text(const std::filesystem::path& path) {
    return normalize_text(read_file(path));
}

}  // namespace clinic
