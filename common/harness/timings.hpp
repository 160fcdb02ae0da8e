/// @file
/// What the timer measures on a GPU, and the file in which it hands that back.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "matrix/shape.hpp"

/// Timing kernels on a GPU, beside cuBLAS.
namespace clinic::bench {

/// A GPU, and the software that drove it.
struct Card {
    std::string name;              ///< Such as "NVIDIA H100 80GB HBM3".
    int architecture = 0;          ///< Its compute capability, such as 90.
    int multiprocessors = 0;       ///< How many it has.
    double clock_hertz = 0;        ///< Their highest clock.
    double bytes_per_second = 0;   ///< What its memory's clock and bus allow.
    std::int64_t cache_bytes = 0;  ///< The size of its L2 cache.
    int runtime_version = 0;       ///< As CUDA counts: 13000 is 13.0.
    int driver_version = 0;        ///< The newest CUDA that the driver runs, counted likewise.
    int cublas_version = 0;        ///< As cuBLAS counts: 130002 is 13.0.2. 0 if it was not found.
};

/// One kernel on one shape.
struct Timing {
    Shape shape;                         ///< The sizes.
    std::string failure;                 ///< Why it was not timed; empty if its result was right.
    std::vector<double> seconds;         ///< Each launch of the kernel.
    std::vector<double> cublas_seconds;  ///< Each call of cuBLAS; empty if there was none to call.
};

/// All that one run of the timer found.
struct Timings {
    Card card;                   ///< Where it ran.
    std::vector<Timing> shapes;  ///< In the order they were asked for.
};

/// The timings as text. It is not JSON, so that workers need no JSON library.
std::string encode(const Timings& timings);

/// The reverse of encode().
Timings decode_timings(const std::string& text);

}  // namespace clinic::bench
