#include "matrix/io/read.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "matrix/from_rows.hpp"
#include "matrix/io/write.hpp"
#include "matrix/random.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

using enum ElementType;
using namespace std::string_literals;

/// A file, and what reading it should give or how the refusal should start.
using Cases = std::vector<std::pair<std::string, std::string>>;

std::string as_matrix(const std::string& bytes, ElementType type = float64) {
    try {
        return format_matrix(parse_matrix(bytes, "f", type));
    } catch (const BadInput& error) {
        return error.what();
    }
}

std::string as_data(const std::string& bytes) {
    try {
        const MatrixAndVector data = parse_data_txt(bytes, "f", float64);
        return format_data_txt(data.matrix, data.vector);
    } catch (const BadInput& error) {
        return error.what();
    }
}

TEST(ReadMatrix, EveryFormGivesTheSameMatrix) {
    for (const char* saved : {
             "1.5 -2 3\n4 5 0.25",
             "\n  1.5\t-2   3 \n\n+4\t\t5. .25\n\n",
             "1.5,-2,3,\r\n4, 5, 0.25,\r\n,,,\r\n",
             "1,5;-2;3\n4;5;0,25;\n",
             "1,5\t-2\t3\n4\t5\t0,25\n",
             "1,5 -2 3\n4 5 2,5E-01\n",
             "\"1,5\",-2,\"3\"\n4,5,\"0,25\",\"\"\n",
             "1.5 -2 3;\n4 5 0.25;\n",
             "# by savetxt\n1.500e+00 -2.000e+00 3.000e+00\n4.000e+00 5.000e+00 2.500e-01\n",
             "% one\n1.5 -2 3 # two; 2\n// three\n4 5 0.25D0 // four\n",
             "Matrix A (2 x 3)\n---\ncol 1,col 2,col 3\n1.5,-2,3\n4,5,0.25\n",
             "Exported 2024-01-05 12:30; by hand\nx\ty\tz\n1.5\t-2\t3\n4\t5\t0.25\n",
             "sep=;\n;;;\n;a;b;c\n;1.5;-2;3\n;4;5;0.25\n",
             // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): the break ends an escape
             "Gr\xF6\xDF"
             "e;L\xE4nge;H\xF6he\r\n1,5;-2;3\r\n4;5;0,25\r\n",
             "caf\xE9\n1.5 \x96"
             "2\xA0"
             "3\n4 5 0.25\n",
             "\xBE\xD8\xD5\xF3\n1.5\xA3\xAC-2\xA3\xAC"
             "3\n4,5,0.25\n",
             "```\n1.5\u00A0\u22122\u30003\n4 5 0.25\n```\n",
         }) {
        EXPECT_EQ(as_matrix(saved), "1.5 -2 3\n4 5 0.25\n") << saved;
    }
}

TEST(ReadMatrix, CommasAndFirstRowsThatLookOddAreStillRead) {
    for (const auto& [saved, clean] : Cases{
             {"1,2\n3,4", "1 2\n3 4\n"},
             {"\"1,5\"\n2", "1.5\n2\n"},
             {"1,234;5\n", "1.234 5\n"},
             {"0,1,2\n3,4,5", "0 1 2\n3 4 5\n"},
             {"2 2\n1 2\n3 4", "2 2\n1 2\n3 4\n"},
             {"1 234\n5 678", "1 234\n5 678\n"},
             {"Vector of size 2\n1\n2", "1\n2\n"},
         }) {
        EXPECT_EQ(as_matrix(saved), clean) << saved;
    }
}

TEST(ReadMatrix, FaultsAreRefusedWithTheirLineAndCause) {
    for (const auto& [saved, message] : Cases{
             {"", "f:1: the file has no row of numbers"},
             {"1 2 3\n\n4 5\n", "f:3: this row has 2 numbers, but line 1 has 3"},
             {"1 2\n3 four\n", "f:2: 'four' is not a number"},
             {"one 2\n3 4\n", "f:1: 'one' is not a number"},
             {"1x 2x\n3 4\n", "f:1: '1x' is not a number"},
             {"A = 1 2\n3 4\n", "f:1: 'A' is not a number"},
             {"1 2\n3 4\nthe end\n", "f:3: 'the' is not a number"},
             {"nan nan\n1 2\n", "f:1: 'nan' is not a finite number"},
             {"1,2\n#N/A,4\n5,6\n", "f:2: '#N/A' is not a finite number"},
             {"1,#REF!\n3,#REF!\n", "f:1: '#REF!' is not a finite number"},
             {"1,,3\n4,,6\n", "f:1: column 2 is empty"},
             {"(1, 2)\n", "f:1: '(1' is not a number: remove the brackets"},
             {"1 2; 3 4\n", "f:1: '1 2' is not one number"},
             {"1,5, 2,5\n", "f:1: the commas in '1,5, 2,5' could be separators or decimal"},
             {"1,5;\n2,5;\n", "f:1: the commas in '1,5' could be separators or decimal"},
             {"1,25\n2,05\n", "f:2: '2,05' could be one number or two"},
             {"1,234\t5\n", "f:1: the comma in '1,234' could mark decimals or thousands"},
             {"1 234\t5\n", "f:1: '1 234' could be one number or two"},
             {"1\u00A0234 5\n", "f:1: '1\u00A0234' is not a number: save the file without thous"},
             {"1.234,5;6\n", "f:1: '1.234,5' is not a number: save the file without thousands"},
             {"1.234;5\n6,5;7\n", "f:2: '6,5' and '1.234' on line 1 disagree"},
             {"1e999\n", "f:1: '1e999' is too large for a double"},
             {"0x10\n", "f:1: '0x10' is not a number"},
         }) {
        EXPECT_EQ(as_matrix(saved).substr(0, message.size()), message) << saved;
    }
}

TEST(ReadMatrix, LabelsAreRefusedWithHowToSaveWithoutThem) {
    const std::string header = "f:1: by this header, column 1 holds row labels";
    const std::string ragged = "f:2: this row has 3 numbers, but line 1 has 2 (if that is a header";
    for (const auto& [saved, message] : Cases{
             // pandas: to_csv, then print.
             {",a,b\n0,5,6\n1,7,8\n", header},
             {"\ta\tb\n7\t5\t6\n", header},
             {",a,b\n0,5,\n1,7,\n", header},
             {"index,a,b\n0,5,6\n1,7,8\n", header},
             {",0,1\n0,5,6\n1,7,8\n", "f:1: column 1 is empty"},
             {"\t0\t1\n0\t5\t6\n", ragged},
             {"0,1\n5.0,6.5\n", "f:1: '0,1' could be a header or a row"},
             {"r1,1,2\nr2,3,4\n", "f:1: 'r1' is not a number"},
             {"     x    y\n0  1.5 -2.0\n1  4.0  5.0\n", header},
             {"     x\n0  1.5\n", header},
             {"    gr\u00F6\u00DFe  my col\nid\n17    1.5      -2\n", header},
             {"mass  speed\n0   1.5     -2\n1   4.0      5\n", header},
             {"   0  1\n0  5  6\n", ragged},
             // R: write.csv, write.table, then print.
             {"\"\",\"V1\",\"V2\"\n\"1\",5,6\n", header},
             {"\"mass\" \"speed\"\n\"3\" 5 6\n\"1\" 7 8\n", header},
             {"V1 V2\n1 5 6\n2 7 8\n", header},
             {"mass\tspeed\n1\t5\t6\n2\t7\t8\n", header},
             {"\"1\" 5 6\n\"2\" 7 8\n", "f:1: the quotes show that column 1 holds row labels"},
             {"  mass speed\n1    5     6\n", header},
         }) {
        const std::string refusal = as_matrix(saved);
        EXPECT_EQ(refusal.substr(0, message.size()), message) << saved;
        EXPECT_NE(refusal.find("to_csv(index=False, header=False)"), refusal.npos) << refusal;
    }
}

TEST(ReadMatrix, ATitleDoesNotMakeLabelsOfAColumnThatCounts) {
    for (const std::string title : {"", "Matrix A\n", "   My matrix\n", "\"Times table\"\n",
                                    "x y z\n", "Author  Ann\nx y z\n"}) {
        EXPECT_EQ(as_matrix(title + "1 2 3\n2 4 6\n"), "1 2 3\n2 4 6\n") << title;
    }
    for (const auto& [saved, clean] : Cases{
             {"Times table, small\n1,2,3\n2,4,6\n", "1 2 3\n2 4 6\n"},
             {"\"A, scaled\"\n\"1,5\",2\n", "1.5 2\n"},
             {"\"1\",\"5\"\n\"2\",\"6\"\n", "1 5\n2 6\n"},
             {"  x   y\n  1 2.5\n  2 3.5\n", "1 2.5\n2 3.5\n"},
         }) {
        EXPECT_EQ(as_matrix(saved), clean) << saved;
    }
}

TEST(ReadMatrix, LiteralsAreRefusedWithHowToSave) {
    for (const char* saved : {
             "A = [1 2 3; 4 5 6];",
             "A = [1 2 3]",
             "A = [1 2\n3 4];",
             "A = [\n1 2\n3 4\n];",
             "[[1. 2.]\n [3. 4.]]",
             "a = np.array([[1, 2], [3, 4]])",
             "array([[ 1, -2],\n       [ 3,  4]])",
             "tensor([[-.5, 2.]])",
             "float a[2][2] = {{1, 2}, {3, 4}};",
             "matrix(c(1, 2, 3, 4), 2)",
             "     [,1] [,2]\n[1,]    1    2\n",
         }) {
        const std::string refusal = as_matrix(saved);
        EXPECT_NE(refusal.find("is source code or a printout"), refusal.npos) << refusal;
        EXPECT_NE(refusal.find("numpy.savetxt"), refusal.npos) << refusal;
    }
}

TEST(ReadMatrix, OtherFormatsAreNamed) {
    const std::string market = "f:1: this is a Matrix Market file";
    const std::string octave = "f:1: this Octave file does not hold the rows of one matrix";
    const std::string saved_as = "# Created by Octave 7.3.0\n# name: A\n# type: ";
    for (const auto& [saved, message] : Cases{
             {"%%MatrixMarket matrix coordinate real general\n%\n2 2 1\n1 2 5\n", market},
             {"%%MatrixMarket matrix array real general\n2 1\n5\n6\n", market},
             {"% mine\r\n%matrixmarket matrix coordinate integer symmetric\r\n2 2 0", market},
             {saved_as + "sparse matrix\n# nnz: 2\n1 1 5\n2 2 6\n", octave},
             {saved_as + "diagonal matrix\n# rows: 2\n# columns: 2\n1\n1\n", octave},
             {saved_as + "double_range\n# base, limit, increment\n1 5 1\n", octave},
             {saved_as + "int32 matrix\n# ndims: 2\n 2 1\n 5\n 6\n", octave},
             {saved_as + "matrix\n 1 2\n\n# name: B\n# type: matrix\n 3 4\n", octave},
             {"PK\x03\x04", "f:1: this is a workbook"},
             {"\xD0\xCF\x11\xE0", "f:1: this is a workbook"},
             {"\x1F\x8B\x08", "f:1: this is a compressed file"},
             {"\x93NUMPY\x01\0"s, "f:1: this is a .npy file"},
             {"MATLAB 5.0 MAT-file, Platform: posix\0\x01IM"s, "f:1: this is a .mat file"},
             {"1 2 3\n4 5 6\0"s, "f:2: a zero byte"},
         }) {
        EXPECT_EQ(as_matrix(saved).substr(0, message.size()), message) << saved;
        EXPECT_EQ(as_data(saved), as_matrix(saved)) << saved;
    }
    for (const std::string& comment : {saved_as + "matrix\n# rows: 2\n# columns: 2\n",
                                       "% from a %%MatrixMarket file\n"s, "#\n# type: sparse\n"s}) {
        EXPECT_EQ(as_matrix(comment + " 1 2\n 3 4\n"), "1 2\n3 4\n") << comment;
    }
}

TEST(ReadMatrix, NumbersMustFitTheType) {
    EXPECT_EQ(as_matrix("2147483647 -2147483648 3.0 1e3", int32),
              "2147483647 -2147483648 3 1000\n");
    EXPECT_EQ(as_matrix("2147483648", int32), "f:1: '2147483648' is too large for an int");
    EXPECT_EQ(as_matrix("2.5", int32),
              "f:1: '2.5' is not a whole number, and this run multiplies ints");
    EXPECT_EQ(as_matrix("1e39", float32), "f:1: '1e39' is too large for a float");
    EXPECT_EQ(as_matrix("0.1 1e-60", float32), "0.1 0\n");
}

TEST(ReadMatrix, SaysWhatItAssumed) {
    ReadNotes notes;
    parse_matrix("x,y\n1,2\n3,4\n", "f", float32, &notes);
    EXPECT_EQ(notes, (ReadNotes{"f:1: skipped the heading 'x,y'",
                                "f:2: took the commas as separators, not as decimal commas"}));
}

TEST(ReadMatrix, SaysWhenNumbersCouldBeLabels) {
    ReadNotes notes;
    EXPECT_EQ(format_matrix(parse_matrix("0,1,2\n1,5,6\n2,7,8\n", "f", int32, &notes)),
              "0 1 2\n1 5 6\n2 7 8\n");
    EXPECT_EQ(
        notes,
        (ReadNotes{
            "f:1: took column 1 as numbers, although it counts the rows as labels do",
            "f:1: took this row as numbers, although it counts the columns as a header does"}));
    notes.clear();
    for (const char* plain : {"0 1\n1 0\n", "1 2 3\n2 4 6\n4 5 6\n", "1\n2\n3\n", "0 1 2\n"}) {
        parse_matrix(plain, "f", int32, &notes);
        EXPECT_EQ(notes, ReadNotes{}) << plain;
    }
}

/// The same numbers with random separators, decimal marks, headings, line ends and encoding.
std::string disguise(const Matrix& matrix, Random& random) {
    const auto pick = [&](std::vector<std::string> choices) {
        return choices[random.between(0, static_cast<int>(choices.size()) - 1)];
    };
    const std::string separator = pick({" ", "   ", "\t", ",", ", ", ";", " ; "});
    const bool decimal_comma = separator[0] != ',' && random.between(0, 1) == 1;
    const std::string quote = pick({"", "", "\""});
    const std::string end = pick({"", separator}) + pick({"\n", "\r\n", "\r"});
    std::string text = pick({"", "My matrix" + end, "# 1 2 3" + end});
    for (int row = 0; row < matrix.rows(); ++row) {
        for (int col = 0; col < matrix.cols(); ++col) {
            std::string number = format_element(matrix.type(), matrix.at(row, col));
            if (decimal_comma) std::replace(number.begin(), number.end(), '.', ',');
            text += sformat("{0}{1}{2}{1}", col > 0 ? separator : "", quote, number);
        }
        text += end;
        text += pick({"", "", end, "# more" + end});
    }
    if (random.between(0, 2) > 0) return pick({"", "\xEF\xBB\xBF"}) + text;
    std::string wide = "\xFF\xFE";
    for (const char c : text) wide += {c, '\0'};
    return wide;
}

TEST(ReadMatrix, RandomMatricesSurviveRandomDisguises) {
    Random random(1);
    for (int round = 0; round < 1500; ++round) {
        const auto type = static_cast<ElementType>(round % 3);
        const int rows = random.between(1, 5);
        const Matrix matrix = random_matrix(type, rows, random.between(2, 5), random);
        const std::string saved = disguise(matrix, random);
        ASSERT_EQ(as_matrix(saved, type), format_matrix(matrix)) << saved;
    }
}

TEST(ReadMatrix, ANumberLostOrSpoiledAnywhereIsNoticed) {
    Random random(2);
    for (int round = 0; round < 500; ++round) {
        const int rows = random.between(2, 5);
        const int cols = random.between(2, 5);
        Matrix matrix = random_matrix(float32, rows, cols, random);
        const int row = random.between(0, rows - 1);
        matrix.set(row, random.between(0, cols - 1), 777);
        std::string text = format_matrix(matrix);
        const std::size_t at = std::min(text.find(" 777"), ("\n" + text).find("\n777"));
        text.replace(at, 4, std::vector{" ", " word ", " 1 2 ", " 7x "}[round % 4]);
        EXPECT_THROW(parse_matrix(text, "f", float32), BadInput) << text;
    }
}

TEST(WriteMatrix, AnyFiniteElementReadsBackBitForBit) {
    Random random(3);
    for (const ElementType type : {float32, float64, int32}) {
        Matrix matrix(type, 50, 41);
        std::generate_n(static_cast<char*>(matrix.data()), matrix.bytes().size(),
                        [&] { return static_cast<char>(random.next()); });
        for (int i = 0; i < 50 * 41; ++i) {
            if (!std::isfinite(matrix.at(i / 41, i % 41))) matrix.set(i / 41, i % 41, -0.0);
        }
        EXPECT_TRUE(parse_matrix(format_matrix(matrix), "f", type) == matrix);
    }
}

TEST(WriteMatrix, OutputTxtHasTheForumsBytes) {
    EXPECT_EQ(format_output_txt(from_rows(float64, {{-1}, {0.5}, {2}})),
              "-1.000000 \n0.500000 \n2.000000 \n");
}

TEST(ReadData, AnyLayoutGivesTheSameData) {
    for (const char* saved : {
             "2  1 2 3 4  0.5 -1",
             "Title\n2,\n1,2\n3,4\n0.5,-1\n",
             "2;\n1;2\n3;4\n0,5;\n-1;\n",
             "2\n1\n2\n3\n4\n0,5\n-1\n",
             "2.0e+00\n1,2\n3,4\n0.5 -1\n",
         }) {
        EXPECT_EQ(as_data(saved), "2\n1 2\n3 4\n0.5 -1\n") << saved;
    }
    EXPECT_EQ(as_data("2\n1,2\n3,4\n5,6\n"), "2\n1 2\n3 4\n5 6\n");
}

TEST(ReadData, WrongCountsAndSizesAreRefused) {
    const std::string need =
        "N = 2 on line 1 needs 6 numbers after it (2x2, then 2), but the file ";
    const std::string size =
        "f:1: the file must start with N, a whole number from 1 to 65536, not ";
    for (const auto& [saved, message] : Cases{
             {"2\n1 2\n3\n5 6\n", "f:4: too few numbers: " + need + "has 5; line 3 has 1"},
             {"2 1 2 3 4 5 6\n7\n8\n", "f:2: too many numbers: " + need + "has 8"},
             {"2\n1 2\n3 x\n5 6\n", "f:3: 'x' is not a number"},
             {"0\n", size + "with '0'"},
             {"-2 1", size + "with '-2'"},
             {"1.5 1 1", size + "with '1.5'"},
             {"4000000000 1", size + "with '4000000000'"},
             {"65536 1", "f:1: too few numbers: N = 65536 on line 1 needs 4295032832 numbers"},
         }) {
        EXPECT_EQ(as_data(saved).substr(0, message.size()), message) << saved;
    }
}

}  // namespace
}  // namespace clinic
