#include "harness/problem.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <limits>

#include "matrix/io/write.hpp"
#include "matrix/random.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/progress.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// A random `data.txt` with a longer side than this is streamed.
constexpr std::int64_t largest_side_in_memory = 1024;

Matrix make_input(const Contract& contract, const Trial& trial, InputFormula fill, int rows,
                  int cols, Random& random) {
    const ElementType type = trial.type.value_or(contract.type);
    if (fill != nullptr) {
        Matrix matrix(type, rows, cols);
        for (int row = 0; row < rows; ++row) {
            for (int col = 0; col < cols; ++col) matrix.set(row, col, fill(row, col));
        }
        return matrix;
    }
    if (!contract.large_values) return random_matrix(type, rows, cols, random);
    const double largest_term =
        std::numeric_limits<int>::max() / static_cast<double>(trial.shape.k);
    const auto largest = static_cast<int>(std::sqrt(largest_term));
    return random_whole_matrix(type, rows, cols, largest / 2, largest, random);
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
        if (done) return;
        throw CannotRun(sformat("cannot write {}: {}", path.string(), std::strerror(errno)));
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

void set_inputs(Problem& problem, Matrix a, Matrix b) {
    problem.reference = std::make_shared<Reference>(Reference::sampled(a, b, problem.seed));
    problem.a = std::make_shared<Matrix>(std::move(a));
    problem.b = std::make_shared<Matrix>(std::move(b));
}

}  // namespace

Problem make_problem(const Contract& contract, const Trial& trial, std::uint64_t seed) {
    Problem problem;
    problem.trial = trial;
    problem.seed = seed;
    problem.random = trial.a == nullptr && trial.b == nullptr;
    Random random(seed);
    if (contract.kind == Kind::files && padded_side(trial.shape) > largest_side_in_memory) {
        problem.streamed = std::make_shared<TemporaryDirectory>();
        const ElementType type = trial.type.value_or(contract.type);
        const Matrix product =
            stream_data_txt(problem.streamed->path() / "data.txt", trial.shape, type, random);
        problem.reference = std::make_shared<Reference>(product, Matrix(type, 1, 1, 1));
        return problem;
    }
    const auto m = static_cast<int>(trial.shape.m);
    const auto n = static_cast<int>(trial.shape.n);
    const auto k = static_cast<int>(trial.shape.k);
    Matrix a = make_input(contract, trial, trial.a, m, k, random);
    Matrix b = make_input(contract, trial, trial.b, k, n, random);
    set_inputs(problem, std::move(a), std::move(b));
    return problem;
}

Problem make_problem(const std::string& label, Matrix a, Matrix b) {
    Problem problem;
    problem.trial = {.label = label, .shape = {a.rows(), b.cols(), a.cols()}, .type = a.type()};
    set_inputs(problem, std::move(a), std::move(b));
    return problem;
}

std::int64_t padded_side(const Shape& shape) {
    return std::max(shape.m, shape.k);
}

void write_data_txt(const Problem& problem, const fs::path& folder) {
    const fs::path path = folder / "data.txt";
    const auto side = static_cast<int>(padded_side(problem.trial.shape));
    if (problem.streamed) {
        fs::create_symlink(problem.streamed->path() / "data.txt", path);
    } else if (problem.trial.file != nullptr) {
        replace_file(path, problem.trial.file);
    } else if (problem.a->rows() == problem.a->cols()) {
        replace_file(path, format_data_txt(*problem.a, *problem.b));
    } else {
        replace_file(path,
                     format_data_txt(padded(*problem.a, side, side), padded(*problem.b, side, 1)));
    }
}

std::uint64_t fresh_seed() {
    std::uint32_t bits = 0;
    if (getentropy(&bits, sizeof bits) != 0) throw CannotRun("the system has no random numbers");
    return bits % 1000000;  // Short enough to type after --seed.
}

}  // namespace clinic
