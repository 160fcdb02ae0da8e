#include "matrix/io/read.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "matrix/io/number.hpp"
#include "matrix/io/number_reader.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

constexpr std::uintmax_t largest_file_gib = 16;
constexpr std::size_t most_elements = std::numeric_limits<int>::max();
/// A shorter count, as in `0 1`, is too common in data to remark on.
constexpr std::size_t least_suspect_count = 3;

std::string read_limited(const std::filesystem::path& path) {
    std::error_code no_size;
    if (std::filesystem::file_size(path, no_size) > largest_file_gib << 30 && !no_size) {
        throw BadInput(sformat("cannot read {}: the limit for a matrix file is {} GiB",
                               path.string(), largest_file_gib));
    }
    return read_file(path);
}

void append_element(std::string& bytes, ElementType type, double value) {
    const std::size_t end = bytes.size();
    bytes.resize(end + element_size(type));
    store_element(type, &bytes[end], value);
}

std::string numbers(std::size_t count) {
    return counted(static_cast<std::int64_t>(count), "number");
}

std::string ragged_hint(const NumberReader& reader, std::size_t rows, std::size_t width,
                        std::size_t count) {
    if (rows == 1 && reader.counted_columns() == width && count == width + 1) {
        return sformat(" (if that is a header above row labels, {})", save_without_labels);
    }
    if (reader.commas_in_doubt()) return " (in a single column, use decimal points)";
    if (rows == 1 && width <= 2 && count > width) return " (if that is the size, remove it)";
    return "";
}

std::size_t read_size(NumberReader& reader) {
    reader.next_line();
    const std::string_view field = reader.next_field().value_or("");
    const Number size = parse_number(field, ElementType::float64);
    if (!size.problem.empty() || size.value != std::floor(size.value) || size.value < 1 ||
        size.value > largest_data_size) {
        reader.fail(reader.line().number,
                    sformat("the file must start with N, a whole number from 1 to {}, not with {}",
                            largest_data_size, quote_field(field)));
    }
    return static_cast<std::size_t>(size.value);
}

/// Line ends mean nothing in a `data.txt`. But where most lines are rows, the odd one out is the
/// place to look when the count is wrong.
class OddLine {
public:
    explicit OddLine(std::size_t width) : width_(width) {}

    void add(std::size_t line, std::size_t count) {
        if (count == 0) return;
        ++(count == width_ ? rows_ : others_);
        if (count != width_ && hint_.empty()) hint_ = sformat("; line {} has {}", line, count);
    }

    [[nodiscard]] std::string hint() const { return rows_ >= others_ ? hint_ : ""; }

private:
    std::size_t width_;
    std::size_t rows_ = 0;
    std::size_t others_ = 0;
    std::string hint_;
};

}  // namespace

Matrix parse_matrix(std::string bytes, const std::string& name, ElementType type,
                    ReadNotes* notes) {
    NumberReader reader(std::move(bytes), name, notes);
    std::string elements;
    std::size_t rows = 0;
    std::size_t width = 0;
    std::size_t first_line = 0;
    for (; reader.next_line(); ++rows) {
        const std::size_t line = reader.line().number;
        std::size_t count = 0;
        for (; const auto field = reader.next_field(); ++count) {
            append_element(elements, type, reader.to_number(*field, type));
        }
        if (rows == 0) {
            width = count;
            first_line = line;
        } else if (count != width) {
            reader.fail(line, sformat("this row has {}, but line {} has {}{}", numbers(count),
                                      first_line, width, ragged_hint(reader, rows, width, count)));
        }
        if ((rows + 1) * width > most_elements) {
            reader.fail(line, sformat("a matrix may have at most {}", numbers(most_elements)));
        }
    }
    reader.finish();
    if (reader.commas_in_doubt()) {
        reader.note(first_line, "took the commas as separators, not as decimal commas");
    }
    if (width > 1 && reader.counted_rows() >= least_suspect_count) {
        reader.note(first_line,
                    "took column 1 as numbers, although it counts the rows as labels do");
    }
    if (rows > 1 && reader.counted_columns() >= least_suspect_count) {
        reader.note(first_line,
                    "took this row as numbers, although it counts the columns as a header does");
    }
    return Matrix::from_bytes(type, static_cast<int>(rows), static_cast<int>(width),
                              std::move(elements));
}

MatrixAndVector parse_data_txt(std::string bytes, const std::string& name, ElementType type,
                               ReadNotes* notes) {
    NumberReader reader(std::move(bytes), name, notes);
    const std::size_t n = read_size(reader);
    const std::size_t needed = n * n + n;
    const std::string need = sformat("N = {} on line {} needs {} after it ({}x{}, then {})", n,
                                     reader.line().number, numbers(needed), n, n, n);
    reader.expect_numbers(1 + needed);

    // The size that a file claims is not trusted with memory until the file is long enough.
    std::string matrix;
    std::string vector;
    if (needed < reader.most_numbers()) matrix.reserve(n * n * element_size(type));
    std::size_t count = 0;
    std::size_t first_surplus_line = 0;
    OddLine odd_line(n);
    do {
        const std::size_t before = count;
        for (; const auto field = reader.next_field(); ++count) {
            const double value = reader.to_number(*field, type);
            if (count < needed) append_element(count < n * n ? matrix : vector, type, value);
            if (count == needed) first_surplus_line = reader.line().number;
        }
        odd_line.add(reader.line().number, count - before);
    } while (reader.next_line());

    if (count != needed) {
        reader.fail(count < needed ? reader.line().number : first_surplus_line,
                    sformat("too {} numbers: {}, but the file has {}{}",
                            count < needed ? "few" : "many", need, count, odd_line.hint()));
    }
    reader.finish();
    const int size = static_cast<int>(n);
    return {Matrix::from_bytes(type, size, size, std::move(matrix)),
            Matrix::from_bytes(type, size, 1, std::move(vector))};
}

Matrix read_matrix(const std::filesystem::path& path, ElementType type, ReadNotes* notes) {
    return parse_matrix(read_limited(path), path.string(), type, notes);
}

MatrixAndVector read_data_txt(const std::filesystem::path& path, ElementType type,
                              ReadNotes* notes) {
    return parse_data_txt(read_limited(path), path.string(), type, notes);
}

}  // namespace clinic
