// Hands a worker its matrices as raw arrays, and reads the array and the text that it leaves.
#include <algorithm>
#include <cmath>

#include "harness/transport.hpp"
#include "matrix/io/write.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// The printed numbers as a matrix. Printing rounds, so a number that is a rounded form of the
/// array's own cell stands for that cell.
Matrix as_printed(const std::vector<double>& numbers, const Matrix& array) {
    Matrix matrix(array.type(), array.rows(), array.cols(), poison(array.type()));
    for (std::size_t i = 0; i < std::min(numbers.size(), array.size()); ++i) {
        const auto row = static_cast<int>(i / array.cols());
        const auto col = static_cast<int>(i % array.cols());
        const double cell = array.at(row, col);
        const bool rounded = std::abs(numbers[i] - cell) <= std::max(0.051, 1e-5 * std::abs(cell));
        matrix.set(row, col, rounded ? cell : numbers[i]);
    }
    return matrix;
}

/// What is wrong with the lines of a printed table, if anything. One line may hold all of it, and a
/// long row may take several, but otherwise a line ends where a row does.
std::string fault_in_lines(const std::string& printed, const Shape& shape) {
    std::int64_t before = 0;
    for (const std::string_view line : split_lines(printed)) {
        const std::int64_t count = std::ssize(numbers_in(std::string(line)));
        if (count < shape.m * shape.n && before % shape.n + count > shape.n) {
            return sformat(
                "it printed {} on one line, but a row of c has {}: c has m = {} and n = {}",
                counted(count, "number"), shape.n, counted(shape.m, "row"),
                counted(shape.n, "column"));
        }
        before += count;
    }
    return "";
}

std::string fault_in_printing(const Trial& trial, const std::optional<std::string>& text,
                              std::int64_t numbers) {
    if (!text) {
        if (trial.printer == Printer::optional) return "";
        return sformat("it has no function {}", trial.printer == Printer::list
                                                    ? "print_list(c, count)"
                                                    : "print_matrix(c, m, n)");
    }
    const std::int64_t cells = trial.shape.m * trial.shape.n;
    if (numbers != cells)
        return sformat("it printed {} for {}", counted(numbers, "number"), counted(cells, "cell"));
    return trial.printer == Printer::matrix ? fault_in_lines(*text, trial.shape) : "";
}

class ArrayTransport final : public Transport {
    [[nodiscard]] Capacity capacity() const override {
        // A grid is at most 65535 blocks high, and the smallest tile of an any-shape lesson has 10
        // rows.
        return {.longest_side = 500'000,
                .gpu_elements = 1 << 28,
                .quick_multiply_adds = 1 << 24,
                .gpu_terms_per_second = 1e9};
    }

    void write_inputs(const Problem& problem, const fs::path& folder) const override {
        replace_file(folder / "a", problem.a->bytes());
        replace_file(folder / "b", problem.b->bytes());
        replace_file(folder / "c", blank_result(problem).bytes());
    }

    [[nodiscard]] Answer read_answer(const Problem& problem,
                                     const fs::path& folder) const override {
        const Reference& reference = *problem.reference;
        const std::optional<std::string> text = read_if_there(folder / "printed");
        Answer answer;
        answer.printed = numbers_in(text.value_or(""));
        answer.fault_in_text = fault_in_printing(problem.trial, text, std::ssize(answer.printed));
        answer.c = read_result(folder, problem.type(), reference.rows(), reference.cols());
        if (!answer.c) return answer;
        if (text) answer.c = as_printed(answer.printed, *answer.c);
        answer.comparison = compare(*answer.c, reference);
        return answer;
    }

    [[nodiscard]] std::string file_text(const Matrix& c) const override { return format_matrix(c); }
};

}  // namespace

const Transport& array_transport() {
    static const ArrayTransport one{};
    return one;
}

}  // namespace clinic
