// Encodings, and the width of text.
#include <gtest/gtest.h>

#include <string>

#include "support/encoding.hpp"
#include "support/unicode.hpp"

namespace clinic {
namespace {

using namespace std::string_literals;

/// ASCII as UTF-16 or UTF-32, with no byte-order mark.
std::string widened(const std::string& ascii, std::size_t width, bool little_endian) {
    const std::string zeros(width - 1, '\0');
    std::string bytes;
    for (const char c : ascii) bytes += little_endian ? c + zeros : zeros + c;
    return bytes;
}

TEST(Text, EveryUnicodeFormGivesTheSameText) {
    for (const std::string text : {"1", "1\n", "1\n2", "1\t2\t3\n4\t5\t6\n", "int main() {}\n"}) {
        for (const std::string& saved : {
                 text,
                 "\xEF\xBB\xBF" + text,
                 widened(text, 2, true),
                 widened(text, 2, false),
                 "\xFF\xFE" + widened(text, 2, true),
                 "\xFE\xFF" + widened(text, 2, false),
                 "\xFF\xFE\0\0"s + widened(text, 4, true),
                 "\0\0\xFE\xFF"s + widened(text, 4, false),
             }) {
            EXPECT_EQ(normalize_text(saved), text) << testing::PrintToString(saved);
        }
    }
}

TEST(Text, Utf16NeedsNoMarkAmidAnotherScript) {
    for (const bool little_endian : {true, false}) {
        std::string text = "\n1 2 3\n4 5 6\n# ";
        std::string saved = widened(text, 2, little_endian);
        const char* letter = little_endian ? "-N" : "N-";  // U+4E2D
        for (int length = 1; length < 40; ++length) {
            text.insert(0, "中").append("中");
            saved.insert(0, letter).append(letter);
            EXPECT_EQ(normalize_text(saved), text);
        }
    }
}

TEST(Text, CharactersWithAZeroByteDoNotTurnTheByteOrder) {
    // U+4E00 and U+3000 are "N" and "0" the other way round.
    const std::string saved = "\x4E\0\x30\0"s + widened("\n1 2\n", 2, false);
    EXPECT_EQ(normalize_text(saved), "一\u3000\n1 2\n");
    EXPECT_EQ(normalize_text("\xFE\xFF" + saved), "一\u3000\n1 2\n");
}

TEST(Text, EveryLineEndBecomesANewline) {
    for (const char* saved : {"1\r\n2", "1\r2", "1\r\r\n2"}) {
        EXPECT_EQ(normalize_text(saved), "1\n2");
    }
}

TEST(Text, Utf8StaysAsItIsHoweverShortOrEnglish) {
    for (const char* text : {"", "1", "12", "1 2\n", "é", "1 −2", "the matrix of the\n1 −2",
                             "// the product of the matrix and the vector\nint\u00A0x;"}) {
        EXPECT_EQ(normalize_text(text), text);
    }
}

TEST(Text, LegacyEncodingsAreConverted) {
    EXPECT_EQ(normalize_text("// \xD6\xD0\xCE\xC4"), "// 中文");
    EXPECT_EQ(normalize_text("x = 1\xA3\xBB"), "x = 1；");
    // The second byte of a GBK character may be that of a backslash.
    EXPECT_EQ(normalize_text("// \xBE\xD8\x95\\\r\nint x;"), "// 矩昞\nint x;");
    EXPECT_EQ(normalize_text("\xEF\xBB\xBF// \xD6\xD0\xCE\xC4"), "// 中文");
    EXPECT_EQ(normalize_text("caf\xE9\n1 2"), "café\n1 2");
    EXPECT_EQ(normalize_text("int\xA0x; // caf\xE9\n"), "int\u00A0x; // café\n");
    EXPECT_EQ(normalize_text("puts(\x93x\x94);"), "puts(“x”);");
}

TEST(Text, AnAccentDoesNotEatWhatFollowsIt) {
    // Each of these is valid GBK too.
    EXPECT_EQ(normalize_text("puts(\"Termin\xE9\\n\");"), "puts(\"Terminé\\n\");");
    EXPECT_EQ(normalize_text("int\xA0x;"), "int\u00A0x;");
    EXPECT_EQ(normalize_text("R\xE9sultat\n1 2"), "Résultat\n1 2");
    EXPECT_EQ(normalize_text("Opera\xE7\xE3o de voc\xEA\\n"), "Operação de você\\n");
}

TEST(Text, HalfACharacterDoesNotVanish) {
    EXPECT_EQ(normalize_text("\xFF\xFE\x31\0\x32"s), "1\uFFFD");
    std::string gbk;
    for (int i = 0; i < 30; ++i) gbk += "\xD6\xD0";
    EXPECT_TRUE(normalize_text(gbk + "\n1\xD6 2\n").ends_with("中\n1\uFFFD 2\n"));
}

TEST(Text, ALongFileLosesNoCharacter) {
    std::string saved = "\xFF\xFE";
    std::string text;
    for (int i = 0; i < 600'000; ++i) {
        saved += "\x3D\xD8\0\xDE"s;
        text += "\U0001F600";
    }
    EXPECT_TRUE(normalize_text(saved) == text);
}

TEST(Text, WidthCountsColumns) {
    EXPECT_EQ(text_width("4×8"), 3U);
    EXPECT_EQ(text_width("矩阵.cu"), 7U);
    EXPECT_EQ(text_width("e\u0301\xFF"), 2U);
    EXPECT_EQ(cut_to_width("a矩阵", 4), "a矩");
    EXPECT_EQ(cut_to_width("e\u0301x", 1), "e\u0301");
    EXPECT_EQ(cut_to_width("矩阵", 1), "矩");
}

}  // namespace
}  // namespace clinic
