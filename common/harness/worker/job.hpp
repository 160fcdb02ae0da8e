/// @file
/// What a worker is asked to do.
///
/// Its command line is `FOLDER TYPE M N K PRINTER`. The folder holds the raw elements of the
/// matrices in files named `a`, `b` and `c`, or else a `data.txt`. The worker leaves c in `result`,
/// and may leave `printed`, `times` or `output.txt`.
#pragma once

#include <cstddef>
#include <string>

namespace clinic::worker {

/// A matrix in the host's memory.
struct HostArray {
    void* data = nullptr;   ///< Its elements.
    std::size_t bytes = 0;  ///< Their size.
};

/// One product.
struct Job {
    std::string folder;   ///< Where its files are.
    std::string type;     ///< "float", "double" or "int".
    int m = 0;            ///< Rows of a and c.
    int n = 0;            ///< Columns of b and c.
    int k = 0;            ///< Columns of a, rows of b.
    std::string printer;  ///< "matrix" or "list".
    HostArray a;          ///< The left input.
    HostArray b;          ///< The right input.
    HostArray c;          ///< The result.
};

/// The exit status of a worker that failed through no fault of the lesson's source.
constexpr int harness_failed = 97;

/// Does the host's side for a source that only has `launch`: allocates, copies, launches, copies
/// back. If the source has `time_launch`, writes its answer and the true milliseconds to `times`.
void run_on_device(const Job& job);

}  // namespace clinic::worker
