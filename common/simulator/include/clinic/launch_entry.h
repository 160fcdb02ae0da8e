/// @file
/// A launch, as the simulator's library receives it.
#pragma once

#include "api_types.h"
#include "callable.h"
#include "entry.h"
#include "vectors.h"

#pragma GCC visibility push(default)
namespace clinic::sim {

/// More than any side of a cluster.
inline constexpr size_t cluster_radix = 128;

/// What stands between `<<<` and `>>>`, and the text around it.
struct Configuration {
    const char* kernel;        ///< The kernel's name.
    const char* arguments;     ///< The text of its arguments.
    dim3 grid;                 ///< Blocks in the grid.
    dim3 block;                ///< Threads in a block.
    size_t shared_bytes;       ///< Dynamic shared memory for each block.
    cudaStream_t stream;       ///< Where to queue it.
    dim3 cluster = {0, 0, 0};  ///< Blocks in a cluster, if the launch has that attribute.
};

/// An object on the host's stack that every thread may read.
struct Argument {
    void* address;              ///< Where it is.
    size_t bytes;               ///< Its size.
    const char* pointee;        ///< What it points to, if it is a pointer: see element_name.
    bool is_reference = false;  ///< It is the address that stands for a reference.
};

/// A kernel bound to its arguments.
struct BoundKernel {
    const void* function;                ///< The kernel, if its name picks out one function.
    void (*run)(void*);                  ///< Runs one thread, given the closure's address.
    Argument closure;                    ///< Holds the call.
    const Argument* arguments;           ///< The kernel's arguments, in order.
    size_t argument_count;               ///< How many.
    const Callable* callable = nullptr;  ///< How to call it on other arguments, if there is a way.
};

/// Runs a launch, and returns its status.
cudaError_t start(const Configuration& configuration, const BoundKernel& kernel);

}  // namespace clinic::sim
#pragma GCC visibility pop
