#include "matrix/io/number_reader.hpp"

#include <algorithm>
#include <utility>

#include "matrix/io/foreign_format.hpp"
#include "matrix/io/heading.hpp"
#include "matrix/io/number.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"

namespace clinic {
namespace {

constexpr std::size_t most_notes = 5;
constexpr std::string_view if_title = "if this line is a title, start it with #";

bool contains(std::string_view text, char c) {
    return text.find(c) != std::string_view::npos;
}

std::string plain_text(std::string bytes) {
    // Decoding would spoil the signature by which such a file is refused.
    if (!foreign_format(bytes).empty()) return bytes;
    std::string text = normalize_text(std::move(bytes));
    simplify_punctuation(text);
    return text;
}

std::size_t count_fields(Fields fields) {
    std::size_t count = 0;
    while (fields.next()) ++count;
    return count;
}

/// Whether a field could be the digits before a thousands separator or a decimal comma.
bool is_whole(std::string_view field) {
    if (field.starts_with('-')) field.remove_prefix(1);
    return !field.empty() && std::all_of(field.begin(), field.end(), is_digit);
}

bool has_leading_zero(std::string_view field) {
    return field.size() > 1 && field[0] == '0' && is_digit(field[1]);
}

/// Whether a line opens an array as MATLAB, Python, C or R would: `[1`, `[[ -2`, `{.5` or `c(1`.
bool is_literal(std::string_view line) {
    const std::size_t open = std::min(line.find_first_of("[{"), line.find("c("));
    if (open == line.npos) return false;
    const std::size_t first = line.find_first_not_of("[{( \t+-.", open + 1);
    return first != line.npos && is_digit(line[first]);
}

}  // namespace

NumberReader::NumberReader(std::string bytes, std::string name, ReadNotes* notes)
    : text_(plain_text(std::move(bytes))),
      name_(std::move(name)),
      notes_(notes),
      first_row_(text_),
      lines_(text_) {
    require_plain_text();
    std::optional<Line> row;
    while ((row = lines_.next()) && could_be_heading(row->text)) first_row_ = lines_;
    if (!row) fail_on_words(LineReader(text_));
    lines_ = first_row_;
    separator_ = find_separator(first_row_);

    // A table may start some columns in, as it did in the spreadsheet.
    Fields fields = fields_of(*row);
    while (fields.next() == "") ++empty_columns_;
    counted_rows_ = numbered_rows(first_row_, separator_.character);
    counted_columns_ = numbered_columns(fields_of(*row));
    skip_headings(LineReader(text_), *row);
    require_no_labels();
}

void NumberReader::require_plain_text() const {
    if (const std::string_view cause = foreign_format(text_); !cause.empty()) fail(1, cause);
    if (const std::size_t at = text_.find('\0'); at != std::string::npos) {
        const std::string_view before = std::string_view(text_).substr(0, at);
        fail(1 + std::count(before.begin(), before.end(), '\n'),
             "a zero byte: this is not a text file: save the matrix as CSV");
    }
}

void NumberReader::skip_headings(LineReader headings, const Line& first_row) {
    const std::size_t columns = count_fields(fields_of(first_row));
    const bool by_tabs = separator_.character == ' ' && contains(first_row.text, '\t');
    for (Line heading = *headings.next(); heading.number < first_row.number;
         heading = *headings.next()) {
        const bool has_tabs = contains(heading.text, '\t');
        const char separator = by_tabs && has_tabs ? '\t' : separator_.character;
        if (could_be_row(heading.text, separator, columns - empty_columns_)) {
            if (is_literal(heading.text)) fail_on_literal(heading);
            fail_on_heading(heading, separator, if_title);
        }
        // Data may count too, so that is evidence only for the line right above the rows.
        const bool numbered =
            counted_rows_ > 1 && LineReader(headings).next()->number == first_row.number;
        if (empty_columns_ == 0 &&
            heads_row_labels(heading.text, separator, first_row.text, columns, numbered)) {
            fail(heading.number, sformat("by this header, column 1 holds row labels: {} ({})",
                                         save_without_labels, if_title));
        }
        note(heading.number, sformat("skipped the heading {}", quote_field(heading.text)));
    }
}

/// Refuses labels that are numbers, where their style sets them apart from the rest.
void NumberReader::require_no_labels() const {
    LineReader lines = first_row_;
    const Line first = *lines.next();
    const auto second = lines.next();
    if (counted_rows_ > 1 && starts_with_quoted_label(first.text)) {
        fail(first.number,
             sformat("the quotes show that column 1 holds row labels: {}", save_without_labels));
    }
    // Such a row is common enough as data. It is suspect if the next one is all in another style.
    if (!second || counted_columns_ < 2 || !contains(first.text, ',')) return;
    Fields fields = fields_of(*second);
    while (const auto field = fields.next()) {
        if (!contains(*field, '.')) return;
    }
    fail(first.number, sformat("{} could be a header or a row: write 0.0 for its 0, or {}",
                               quote_field(first.text), save_without_labels));
}

void NumberReader::fail_on_words(LineReader lines) const {
    const char separator = find_separator(lines).character;
    std::size_t last = 1;
    while (const auto line = lines.next()) {
        last = line->number;
        if (is_literal(line->text)) fail_on_literal(*line);
        if (could_be_row(line->text, separator, 1)) {
            fail_on_heading(*line, separator,
                            sformat("if the rows have labels, {}", save_without_labels));
        }
    }
    fail(last, "the file has no row of numbers");
}

void NumberReader::fail_on_heading(const Line& heading, char separator,
                                   std::string_view advice) const {
    Fields fields(heading.text, separator);
    std::string_view word = heading.text;
    while (const auto field = fields.next()) {
        if (field->empty() || parse_number(*field, ElementType::float64).problem.empty()) continue;
        word = *field;
        break;
    }
    fail(heading.number, sformat("{} is not a number ({})", quote_field(word), advice));
}

void NumberReader::fail_on_literal(const Line& line) const {
    fail(line.number, sformat("{} is source code or a printout: remove the brackets and write one "
                              "row a line, or save with numpy.savetxt in Python, writematrix in "
                              "MATLAB or write.table(row.names=FALSE, col.names=FALSE) in R",
                              quote_field(line.text)));
}

Fields NumberReader::fields_of(const Line& line) const {
    return {line.text, contains(line.text, separator_.character) ? separator_.character : ' '};
}

void NumberReader::expect_numbers(std::size_t count) {
    if (!separator_.in_doubt) return;
    std::size_t decimals = 0;
    LineReader lines = first_row_;
    while (const auto line = lines.next()) decimals += count_fields({line->text, ' '});
    separator_ = {decimals == count ? ' ' : ',', false, {}};
}

bool NumberReader::next_line() {
    throw_if_interrupted();
    const auto line = lines_.next();
    if (!line) return false;
    line_ = *line;
    if (separator_.ambiguous_line && separator_.ambiguous_line->number == line_.number) {
        fail(line_.number, sformat("the commas in {} could be separators or decimal commas: use "
                                   "decimal points, and one kind of separator",
                                   quote_field(line_.text)));
    }
    fields_ = fields_of(line_);
    line_has_tabs_ = contains(line_.text, '\t');
    previous_field_ = {};
    for (column_ = 0; column_ < empty_columns_; ++column_) {
        if (fields_.next() == "") continue;
        fail(LineReader(first_row_).next()->number,
             sformat("column {} is empty, but on line {} it is not: a number is missing, or the "
                     "file has row labels; if so, {}",
                     column_ + 1, line_.number, save_without_labels));
    }
    return true;
}

std::optional<std::string_view> NumberReader::next_field() {
    const auto field = fields_.next();
    if (!field) return field;
    ++column_;
    if (field->empty()) fail(line_.number, sformat("column {} is empty", column_));
    require_ungrouped(*field);
    previous_field_ = *field;
    return field;
}

/// Refuses two fields that are more likely the halves of one number: `1,05`, or `1 234` where tabs
/// separate the others.
void NumberReader::require_ungrouped(std::string_view field) const {
    if (previous_field_.empty() || previous_field_.end() + 1 != field.begin()) return;
    const char between = *previous_field_.end();
    const bool split_by_comma = between == ',' && has_leading_zero(field);
    const bool split_by_space = between == ' ' && line_has_tabs_ && previous_field_.size() <= 4 &&
                                starts_with_digit_group(field);
    if (!split_by_comma && !split_by_space) return;
    if (!is_whole(previous_field_) || has_leading_zero(previous_field_)) return;
    fail(line_.number,
         sformat("{} could be one number or two: use decimal points, no thousands separators, and "
                 "one kind of separator",
                 quote_field({previous_field_.begin(), field.end()})));
}

double NumberReader::to_number(std::string_view field, ElementType type) {
    const Number number = parse_number(field, type);
    if (!number.problem.empty()) {
        if (field.find_first_of("[]{}") != field.npos || is_literal(line_.text)) {
            fail_on_literal(line_);
        }
        fail(line_.number, sformat("{} {}", quote_field(field), number.problem));
    }
    track_mark(point_, '.', field);
    track_mark(comma_, ',', field);
    if (point_.line != 0 && comma_.line != 0) {
        const Mark& earlier = contains(field, ',') ? point_ : comma_;
        fail(line_.number, sformat("{} and {} on line {} disagree on the decimal mark: use one "
                                   "kind, and no thousands separators",
                                   quote_field(field), quote_field(earlier.field), earlier.line));
    }
    return number.value;
}

void NumberReader::track_mark(Mark& mark, char character, std::string_view field) {
    if (!mark.could_be_thousands || !contains(field, character)) return;
    if (mark.line == 0) mark = {line_.number, field, true};
    mark.could_be_thousands = could_be_thousands(field, character);
}

void NumberReader::finish() {
    // Semicolons are the custom where the comma is the decimal mark and the point groups digits.
    const bool semicolons = separator_.character == ';';
    if (comma_.line != 0 && comma_.could_be_thousands && !semicolons) {
        fail(comma_.line, sformat("the comma in {} could mark decimals or thousands: use a "
                                  "decimal point, or remove it",
                                  quote_field(comma_.field)));
    }
    if (point_.line != 0 && point_.could_be_thousands && semicolons) {
        note(point_.line, sformat("took the point in {} as a decimal point, not as a thousands "
                                  "separator",
                                  quote_field(point_.field)));
    }
}

void NumberReader::note(std::size_t line, std::string_view remark) {
    if (notes_ == nullptr || ++note_count_ > most_notes) return;
    notes_->push_back(sformat("{}:{}: {}", name_, line, remark));
}

void NumberReader::fail(std::size_t line, std::string_view cause) const {
    throw BadInput(sformat("{}:{}: {}", name_, line, cause));
}

}  // namespace clinic
