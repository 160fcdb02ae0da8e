/// @file
/// How a problem is handed to a worker, and how its answer comes back.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/problem.hpp"
#include "matrix/compare.hpp"

namespace clinic {

/// The product that a worker left behind.
struct Answer {
    /// As the program gave it: what it printed, if it prints. None if it gave none.
    std::optional<Matrix> c;
    Comparison comparison;        ///< Which of its cells are wrong.
    std::vector<double> printed;  ///< The numbers that it printed or wrote as its result.
    std::string fault_in_text;    ///< Why those are not what was asked for, as a clause.
    /// What it left that outlasts it, and that a reader would trust, such as "an output file".
    std::string left_behind;
};

/// How much a Transport can carry, and how fast.
struct Capacity {
    std::int64_t longest_side;    ///< The most that m, n or k may be.
    std::int64_t gpu_elements;    ///< The most elements of one matrix on a GPU.
    double quick_multiply_adds;   ///< The simulator is quick up to this many.
    double gpu_terms_per_second;  ///< No right program is slower on a GPU.
};

/// One way to do it. The worker's side of each is in `worker/job.cpp`.
class Transport {
public:
    virtual ~Transport() = default;

    /// Its limits.
    [[nodiscard]] virtual Capacity capacity() const = 0;
    /// The shape that the source sees.
    [[nodiscard]] virtual Shape as_run(const Shape& shape) const { return shape; }
    /// Gives a problem its reference and random inputs on disk, if they are too large to make in
    /// memory. Returns whether it did.
    virtual bool stream_inputs(Problem& /*problem*/, ElementType /*type*/) const { return false; }
    /// Puts the inputs into a worker's folder.
    virtual void write_inputs(const Problem& problem,
                              const std::filesystem::path& folder) const = 0;
    /// Takes the answer from that folder, once the worker has ended.
    [[nodiscard]] virtual Answer read_answer(const Problem& problem,
                                             const std::filesystem::path& folder) const = 0;
    /// The numbers of a and then b in a trial's own input text, as far as they can be read.
    [[nodiscard]] virtual std::vector<double> readable_inputs(const Trial& /*trial*/) const {
        return {};
    }
    /// A product as the text of a file for the learner.
    [[nodiscard]] virtual std::string file_text(const Matrix& c) const = 0;
};

/// Raw arrays go in and come out, and a source may print its result as well.
const Transport& array_transport();

/// The source itself reads a `data.txt`, and writes an `output.txt`.
const Transport& file_transport();

/// The one that a kind of source uses.
const Transport& transport_of(Kind kind);

/// The bytes of a file that a worker may have left.
std::optional<std::string> read_if_there(const std::filesystem::path& path);

/// The array c as a worker left it in its folder, if it left all of it.
std::optional<Matrix> read_result(const std::filesystem::path& folder, ElementType type, int rows,
                                  int cols);

/// Every word of a worker's text that is a number.
std::vector<double> numbers_in(const std::string& text);

}  // namespace clinic
