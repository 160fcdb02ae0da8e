/// @file
/// A launch: what was asked for, and what it touched.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/trace.hpp"
#include "simulator/include/clinic/launch_entry.h"
#include "simulator/runtime/memory.hpp"

namespace clinic::sim {

/// A kernel's argument, or a member of one, that points into a region or the host's stack.
struct PointerArgument {
    Region* region = nullptr;        ///< Null for the host's stack.
    std::uintptr_t* slot = nullptr;  ///< Where the threads find the pointer.
    std::string spelling;            ///< The argument as written in the launch.
    bool is_reference = false;       ///< The kernel's parameter is a reference.
};

/// How a launch used one region.
struct Use {
    Region* region = nullptr;        ///< Which.
    std::uintptr_t read_code = 0;    ///< The first instruction that read it, or 0.
    std::uintptr_t write_code = 0;   ///< The first instruction that wrote it, or 0.
    std::size_t access_bytes = 0;    ///< The size of the first access.
    std::size_t widest_bytes = 0;    ///< The size of the widest.
    std::uintptr_t widest_code = 0;  ///< The first instruction that made one so wide.
};

/// A launch's first product on the tensor cores.
struct TensorUse {
    ElementType factors;  ///< What it multiplies. A float stands for TF32.
    ElementType sums;     ///< What it adds up in.
    Site site;            ///< Where.
};

/// One launch. A cluster's blocks run together, so the checks run, sample and replay whole
/// clusters: where they speak of a block by its number, that is a cluster's. In a launch without
/// clusters, each block is one.
struct Launch {
    Configuration configuration;            ///< What stood between `<<<` and `>>>`.
    dim3 cluster;                           ///< The blocks in a cluster.
    bool has_clusters = false;              ///< The launch or its kernel has asked for them.
    BoundKernel kernel;                     ///< What each thread runs.
    Site site;                              ///< Where it was launched.
    std::vector<PointerArgument> pointers;  ///< Its pointers, in order.
    std::vector<std::int64_t> integers;     ///< What could be sizes among its arguments.
    std::vector<Use> uses;                  ///< The regions it touched, in order of first touch.
    std::optional<TensorUse> tensor;        ///< Set if it used the tensor cores.
    /// By all threads, to global and shared memory. It is the measure of work, so the tensor cores
    /// add one for every 16 terms.
    std::uint64_t accesses = 0;
    std::uint64_t barriers = 0;       ///< Passed by all blocks, each counted once a block.
    cudaError_t fault = cudaSuccess;  ///< The error that it leaves behind.
    bool finished = false;            ///< Every thread ran to its end.
    bool recalled = false;            ///< No thread ran: its result was known. See Repeats.
    /// If only a sample of its blocks ran with every check, those. Launch::accesses is then an
    /// estimate for all.
    std::vector<std::uint64_t> sample;
    std::uint64_t block_accesses = 0;  ///< The mean of the blocks that ran with every check.
    bool all_writers_known = true;     ///< It is known where each block writes.
    bool by_witnesses = false;         ///< For some blocks, that is inferred from a few threads.
    bool trimmed = false;              ///< Loops over cells were cut short. See kernel_loops.hpp.
    bool filled_in = false;            ///< Its result was not computed by its threads.
    double clock_seconds = 0;          ///< Its length by the made-up clock.

    /// The number of threads in a block.
    [[nodiscard]] std::uint32_t block_threads() const {
        return configuration.block.x * configuration.block.y * configuration.block.z;
    }
    /// The number of blocks.
    [[nodiscard]] std::uint64_t blocks() const;
    /// The number of those that ran with every check.
    [[nodiscard]] std::uint64_t blocks_checked() const {
        return clusters_checked() * cluster_blocks();
    }
    /// The number of blocks in a cluster.
    [[nodiscard]] std::uint32_t cluster_blocks() const { return cluster.x * cluster.y * cluster.z; }
    /// The number of threads in a cluster.
    [[nodiscard]] std::uint32_t cluster_threads() const;
    /// The number of clusters.
    [[nodiscard]] std::uint64_t clusters() const { return blocks() / cluster_blocks(); }
    /// The number of those that ran with every check.
    [[nodiscard]] std::uint64_t clusters_checked() const {
        return sample.empty() ? clusters() : sample.size();
    }
    /// The grid, in clusters.
    [[nodiscard]] dim3 cluster_grid() const;
    /// The coordinates of the block with this rank in the cluster with this number.
    [[nodiscard]] Xyz block_id(std::uint64_t number, std::uint32_t rank) const;
    /// The coordinates of the thread with this Thread::number.
    [[nodiscard]] ThreadId thread_id(std::uint64_t number) const;
    /// Equal for two launches of one kernel with the same sizes and arguments.
    [[nodiscard]] std::string signature() const;
    /// Like signature(), but equal too if other buffers of the same sizes take the same roles.
    [[nodiscard]] std::string pattern() const;
    /// Its use of a region, or null.
    [[nodiscard]] const Use* use_of(const Region& region) const;
};

/// The launch that is running or being judged, or null.
extern Launch* current_launch;

/// Runs one block, and tells the observers. False if the launch was abandoned instead.
bool run_observed_block(Launch& launch, std::uint64_t block);

/// Whether a block's threads are running, or the turn is passing from one of them to the next.
bool is_inside_block();

/// Runs the blocks of a launch, and sets Launch::finished.
using BlockScheduler = void (*)(Launch& launch);

/// Replaces the one that runs all blocks in order.
void set_block_scheduler(BlockScheduler schedule);

/// The coordinates of the `index`th item of a grid or a block.
Xyz coordinates(std::uint64_t index, const dim3& size);

/// The most dynamic shared memory that a launch of this kernel may ask for.
std::size_t dynamic_shared_allowance(const void* function);

/// Lets a kernel have more dynamic shared memory than the default.
void allow_dynamic_shared(const void* function, std::size_t bytes);

/// The region behind every `extern __shared__` array.
Region& dynamic_shared_region();

}  // namespace clinic::sim
