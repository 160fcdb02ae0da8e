/// @file
/// The numbers of a text file, line by line: what the two file formats have in common.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "matrix/io/lines.hpp"
#include "matrix/io/read.hpp"
#include "matrix/io/separator.hpp"

namespace clinic {

/// How to save a table as its numbers alone, worded to end a message.
constexpr std::string_view save_without_labels =
    "save only the numbers, with to_csv(index=False, header=False) in pandas or "
    "write.table(row.names=FALSE, col.names=FALSE) in R";

/// Finds out how a file is laid out, and then hands out its numbers. Throws BadInput.
class NumberReader {
public:
    /// Stops before the first line of numbers, of which there is at least one.
    NumberReader(std::string bytes, std::string name, ReadNotes* notes);
    NumberReader(const NumberReader&) = delete;
    NumberReader& operator=(const NumberReader&) = delete;
    ~NumberReader() = default;

    /// Moves to the next line, and returns whether there is one.
    bool next_line();

    /// The current line.
    [[nodiscard]] const Line& line() const { return line_; }

    /// The next field of the current line, if any.
    std::optional<std::string_view> next_field();

    /// A field of the current line as a number.
    double to_number(std::string_view field, ElementType type);

    /// No file of this size can hold more numbers.
    [[nodiscard]] std::size_t most_numbers() const { return text_.size() / 2 + 1; }

    /// Whether the commas are taken as separators although they could be decimal commas.
    [[nodiscard]] bool commas_in_doubt() const { return separator_.in_doubt; }

    /// How many rows there are, if the first column counts them as labels would. Otherwise 0.
    [[nodiscard]] std::size_t counted_rows() const { return counted_rows_; }

    /// How many columns the first row has, if it counts them as a header would. Otherwise 0.
    [[nodiscard]] std::size_t counted_columns() const { return counted_columns_; }

    /// Takes such commas as decimal commas if the file then has exactly `count` numbers.
    void expect_numbers(std::size_t count);

    /// After the last line: refuses what only the whole file shows to be ambiguous.
    void finish();

    /// Tells the learner something about a line.
    void note(std::size_t line, std::string_view remark);

    /// Refuses the file because of a line.
    [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

private:
    /// Where a decimal mark was first seen.
    struct Mark {
        std::size_t line = 0;
        std::string_view field;
        bool could_be_thousands = true;  ///< Every field with this mark looks like `1,234`.
    };

    void require_plain_text() const;
    void skip_headings(LineReader headings, const Line& first_row);
    void require_no_labels() const;
    [[noreturn]] void fail_on_words(LineReader lines) const;
    [[noreturn]] void fail_on_heading(const Line& heading, char separator,
                                      std::string_view advice) const;
    [[noreturn]] void fail_on_literal(const Line& line) const;
    [[nodiscard]] Fields fields_of(const Line& line) const;
    void require_ungrouped(std::string_view field) const;
    void track_mark(Mark& mark, char character, std::string_view field);

    std::string text_;
    std::string name_;
    ReadNotes* notes_;
    std::size_t note_count_ = 0;
    LineReader first_row_;
    LineReader lines_;
    Separator separator_;
    std::size_t empty_columns_ = 0;
    std::size_t counted_rows_ = 0;
    std::size_t counted_columns_ = 0;

    Line line_;
    Fields fields_{{}, ' '};
    bool line_has_tabs_ = false;
    std::size_t column_ = 0;
    std::string_view previous_field_;
    Mark point_;
    Mark comma_;
};

}  // namespace clinic
