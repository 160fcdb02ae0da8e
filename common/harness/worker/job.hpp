/// @file
/// What a worker is asked to do.
///
/// Its command line is `FOLDER TYPE M N K MODE`. The folder holds the raw elements of the
/// matrices in files named `a`, `b` and `c`, or else a `data.txt`. The worker leaves c in `result`,
/// and may leave `printed`, `times`, `lacking` or `output.txt`.
#pragma once

#include <cstddef>
#include <string_view>

#include "matrix/element_type.hpp"

namespace clinic::worker {

/// A matrix in the host's memory.
struct HostArray {
    void* data = nullptr;   ///< Its elements.
    std::size_t bytes = 0;  ///< Their size.
};

/// One product.
struct WorkerJob {
    std::string_view folder;  ///< Where its files are.
    ElementType type{};       ///< What the matrices hold.
    int m = 0;                ///< Rows of a and c.
    int n = 0;                ///< Columns of b and c.
    int k = 0;                ///< Columns of a, rows of b.
    /// For a lesson, how to print: "matrix" or "list". For an entry, where its arrays are: "host"
    /// or "device".
    std::string_view mode;
    HostArray a;  ///< The left input.
    HostArray b;  ///< The right input.
    HostArray c;  ///< The result.

    /// The name of its type, in C.
    [[nodiscard]] const char* type_name() const { return clinic::type_name(type).data(); }
};

/// The exit status of a worker that failed through no fault of the lesson's source.
constexpr int harness_failed = 97;

/// A whole program that was linked with the start-up hook does a job if its environment has this.
constexpr const char* hook_variable = "CLINIC_WORKER";

/// Does the job that a command line describes, and returns the exit status.
int do_job(int argc, char** argv);

/// Does the host's side for an entry or a source that only has `launch`: allocates, copies,
/// launches, copies back. If the source has `time_launch`, writes its answer and the true
/// milliseconds to `times`.
void run_on_device(const WorkerJob& job);

}  // namespace clinic::worker
