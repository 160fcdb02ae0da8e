// Hands a worker its matrix and vector as a `data.txt`, and reads the `output.txt` that it leaves.
#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <iterator>
#include <limits>
#include <memory>
#include <sstream>

#include "harness/transport.hpp"
#include "matrix/io/read.hpp"
#include "matrix/io/write.hpp"
#include "matrix/random.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/progress.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// A random `data.txt` with a longer side than this is streamed.
constexpr std::int64_t largest_side_in_memory = 1024;

/// The side of the matrix in a `data.txt`. That form has only square ones, so zeros pad the others.
std::int64_t padded_side(const Shape& shape) {
    return std::max(shape.m, shape.k);
}

/// Fills a line with random digits from 1 to 8, each followed by a space. Returns the sum of their
/// products with the digits of another such line.
std::int64_t fill_line(std::string& line, const std::string& other, Random& random) {
    std::int64_t sum = 0;
    std::uint64_t bits = 0;
    char* digits = line.data();
    const char* others = other.data();
    for (std::size_t i = 0, end = line.size() - 1; i < end; i += 2, bits >>= 3) {
        if (i % 32 == 0) bits = random.next();
        const auto digit = static_cast<std::int64_t>(1 + (bits & 7));
        digits[i] = static_cast<char>('0' + digit);
        sum += digit * (others[i] - '0');
    }
    return sum;
}

/// Writes a random `data.txt` a row at a time, and returns the product. Every type holds sums of
/// such small numbers exactly.
Matrix stream_data_txt(const fs::path& path, const Shape& shape, ElementType type, Random& random) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "w"),
                                                               std::fclose);
    const auto require = [&](bool done) {
        if (!done) throw_temporary_fault(errno);
    };
    const auto put = [&](const std::string& text) {
        require(file && std::fwrite(text.data(), 1, text.size(), file.get()) == text.size());
    };
    const std::int64_t side = padded_side(shape);
    std::string line = std::string(2 * side, ' ') + '\n';
    std::string vector = line;
    fill_line(vector, line, random);
    for (std::int64_t i = shape.k; i < side; ++i) vector[2 * i] = '0';

    ProgressBar progress("writing data.txt");
    Matrix product(type, static_cast<int>(shape.m), 1);
    put(sformat("{}\n", side));
    for (int row = 0; row < side; ++row) {
        const auto sum = static_cast<double>(fill_line(line, vector, random));
        if (row < shape.m) product.set(row, 0, sum);
        put(line);
        progress.update(row / static_cast<double>(side));
        throw_if_interrupted();
    }
    put(vector);
    require(std::fflush(file.get()) == 0);
    return product;
}

Matrix padded(const Matrix& matrix, int rows, int cols) {
    Matrix larger(matrix.type(), rows, cols);
    for (int row = 0; row < matrix.rows(); ++row) {
        for (int col = 0; col < matrix.cols(); ++col) larger.set(row, col, matrix.at(row, col));
    }
    return larger;
}

/// An `output.txt` has six decimals, and may have rows of padding.
void take_product(const Reference& reference, Answer& answer) {
    constexpr double rounding = 5.1e-7;
    Matrix written(ElementType::float64, reference.rows(), 1, std::nan(""));
    Matrix unrounded = written;
    for (int row = 0; row < written.rows() && row < std::ssize(answer.printed); ++row) {
        const double number = answer.printed[row];
        const auto* expected = reference.find(row, 0);
        const double error = expected == nullptr ? 0 : number - expected->value;
        written.set(row, 0, number);
        unrounded.set(row, 0, number - std::clamp(error, -rounding, rounding));
    }
    answer.comparison = compare(unrounded, reference);
    answer.c = std::move(written);
}

class FileTransport final : public Transport {
    [[nodiscard]] Capacity capacity() const override {
        // Reading the text takes far longer than the product.
        return {.longest_side = largest_data_size,
                .gpu_elements = std::numeric_limits<std::int64_t>::max(),
                .quick_multiply_adds = 1 << 19,
                .gpu_terms_per_second = 1e6};
    }

    [[nodiscard]] Shape as_run(const Shape& shape) const override {
        return {padded_side(shape), 1, padded_side(shape)};
    }

    bool stream_inputs(Problem& problem, ElementType type) const override {
        const Shape& shape = problem.trial.shape;
        if (padded_side(shape) <= largest_side_in_memory) return false;
        problem.streamed = std::make_shared<TemporaryDirectory>();
        Random random(problem.seed);
        const Matrix product =
            stream_data_txt(problem.streamed->path() / "data.txt", shape, type, random);
        problem.reference = std::make_shared<Reference>(product, Matrix(type, 1, 1, 1));
        return true;
    }

    void write_inputs(const Problem& problem, const fs::path& folder) const override {
        const fs::path path = folder / "data.txt";
        const auto side = static_cast<int>(padded_side(problem.trial.shape));
        if (problem.streamed) {
            fs::create_symlink(problem.streamed->path() / "data.txt", path);
        } else if (problem.trial.input_text != nullptr) {
            replace_file(path, problem.trial.input_text);
        } else if (problem.a->rows() == problem.a->cols()) {
            replace_file(path, format_data_txt(*problem.a, *problem.b));
        } else {
            replace_file(
                path, format_data_txt(padded(*problem.a, side, side), padded(*problem.b, side, 1)));
        }
    }

    [[nodiscard]] Answer read_answer(const Problem& problem,
                                     const fs::path& folder) const override {
        Answer answer;
        const std::optional<std::string> text = read_if_there(folder / "output.txt");
        if (!text) {
            answer.fault_in_text = "it wrote no output file";
            return answer;
        }
        answer.left_behind = "an output file";
        answer.printed = numbers_in(*text);
        take_product(*problem.reference, answer);
        const std::int64_t cells = padded_side(problem.trial.shape);
        if (std::ssize(answer.printed) != cells) {
            answer.fault_in_text =
                sformat("it wrote {} for {}", counted(std::ssize(answer.printed), "number"),
                        counted(cells, "cell"));
        }
        return answer;
    }

    [[nodiscard]] std::vector<double> readable_inputs(const Trial& trial) const override {
        std::istringstream text(trial.input_text != nullptr ? trial.input_text : "");
        std::string side;
        text >> side;
        return {std::istream_iterator<double>(text), {}};
    }

    [[nodiscard]] std::string file_text(const Matrix& c) const override {
        return format_output_txt(c);
    }
};

}  // namespace

const Transport& file_transport() {
    static const FileTransport one{};
    return one;
}

}  // namespace clinic
