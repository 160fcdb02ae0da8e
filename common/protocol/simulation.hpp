/// @file
/// What goes into a program that runs on the simulator, and what comes out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "matrix/shape.hpp"
#include "protocol/entry.hpp"
#include "protocol/finding.hpp"
#include "protocol/recording.hpp"
#include "protocol/spec.hpp"
#include "protocol/trace.hpp"

namespace clinic {

/// Asks for a Trace of the first launch with an error or, with none, of the busiest.
struct TraceRequest {
    std::optional<Cell> cell;  ///< Follow this cell. Ignored if it lies outside C.
    /// Follow every cell if the product is small, and an even sample of them if not.
    bool many_cells = false;
};

/// How to simulate.
struct SimulationRequest {
    std::string result_file;            ///< Where the program leaves its SimulationResult.
    std::optional<TraceRequest> trace;  ///< Set to get a trace.
    bool progress = false;              ///< Show a progress bar on stderr during long launches.
    double block_seconds = 0;           ///< Stop when one block takes this long; 0 for never.
    int multiprocessors = 132;          ///< How many the simulated card says it has.
    int failing_call = 0;               ///< Make the program's nth CUDA call fail; 0 for none.
    /// Launches succeed, but no thread runs. What is still right then came from the host.
    bool idle_kernels = false;
    /// What the program should compute, if the caller knows. Otherwise that is inferred.
    std::optional<ProductSpec> spec;
    /// A large launch may be checked on a sample of its blocks, and a long host loop shortened.
    bool may_sample = false;
    bool judge_products = true;  ///< Replay launches to find out what they compute, which is slow.
    bool ask_nvcc = true;        ///< Ask it about registers where they may run short.
    std::optional<Entry> call;   ///< What a worker is to call, in place of a lesson's function.
    bool record = false;         ///< The inputs of `spec` are labelled: make Recordings.
};

/// What the warps asked of memory at one line, in the first block of a launch.
struct LineCounts {
    int line = 0;                       ///< The line of source.
    bool shared = false;                ///< Shared memory, or global.
    bool write = false;                 ///< Stores, or loads.
    std::int64_t requests = 0;          ///< One for each load or store that a warp made together.
    std::int64_t cost = 0;              ///< Global: 32-byte sectors. Shared: passes over the banks.
    std::int64_t least = 0;             ///< What the same requests would cost at best.
    std::int64_t bytes = 0;             ///< What the lanes asked for, each counted by itself.
    std::int64_t overlapped_bytes = 0;  ///< Those of them while a copy was in flight.
};

/// What replaying a launch on random inputs showed, from the least to the most weighty.
enum class Verdict {
    none,      ///< It is no product.
    right,     ///< It is a matrix product, or a part of one.
    unjudged,  ///< It may be one, but that was not verified.
    wrong,     ///< It has an error.
};

/// One launch that ran.
struct LaunchSummary {
    std::string kernel;                  ///< The kernel's name.
    std::int64_t threads = 0;            ///< Threads in the grid.
    std::int64_t global_loads = 0;       ///< Loads by all threads; a `float4` load is one.
    std::int64_t global_load_bytes = 0;  ///< The bytes that those loads fetched.
    std::int64_t shared_loads = 0;       ///< Loads from shared memory by all threads.
    std::int64_t global_stores = 0;      ///< Stores by all threads, likewise.
    bool read_outside = false;           ///< A thread read beyond a global array.
    std::int64_t stores_outside = 0;     ///< Stores beyond one, which are not among the others.
    std::int64_t blocks = 0;             ///< Blocks in the grid.
    std::int64_t barriers = 0;           ///< Barriers passed by all blocks.
    std::int64_t async_copies = 0;  ///< Those of the global loads that were asynchronous copies.
    std::int64_t bulk_global_loads = 0;  ///< The global loads, of 16 bytes, that TMA made.
    std::int64_t bulk_shared_loads = 0;  ///< The shared loads that wgmma or TMA did.
    std::int64_t mma_terms = 0;          ///< The multiply-adds that all warps did with `mma.sync`.
    std::int64_t wmma_terms = 0;         ///< Those that they did with WMMA.
    /// How long it took by the simulator's made-up clock, which events and the host's clocks
    /// follow. It shows what a timer waited for, and says nothing about a GPU's speed.
    double clock_seconds = 0;
    Verdict verdict = Verdict::none;          ///< What it computes.
    Shape shape;                              ///< The product's sizes, if it is one.
    std::vector<LineCounts> lines;            ///< Sectors and bank conflicts.
    std::int64_t dynamic_shared_bytes = 0;    ///< For each block.
    std::optional<Recording> recording = {};  ///< If asked for, and this is no repeat.
};

/// What can be said of one kernel, or of one product function of a library, over all its uses.
struct KernelResult {
    std::string name;                 ///< The kernel, or the function.
    Verdict verdict = Verdict::none;  ///< Its worst.
    /// Which product it computes, such as "a × b, 4×8 by 8×2"; or why it was not judged.
    std::string text;
    std::optional<Shape> shape = {};  ///< The sizes, if it is a product.
    std::int64_t blocks = 0;          ///< In the launch that all this describes; 0 for a library.
    std::int64_t blocks_checked = 0;  ///< Those of them that ran with every check.
    bool in_part = false;       ///< They were very long, and ran for a few of their cells only.
    bool by_witnesses = false;  ///< Of the other blocks, only a few threads each were scouted.
    std::string call = {};      ///< If the checker chose how to call it: a sentence that says how.
    std::string rule = {};      ///< If it was tried on many shapes: on which of them it is right.
    std::int64_t shapes = 0;    ///< How many those were.
};

/// All that the simulator has to say about one run of a program.
struct SimulationResult {
    std::vector<Finding> findings;        ///< Root causes first.
    std::vector<LaunchSummary> launches;  ///< In order: the first 256.
    std::int64_t launch_count = 0;        ///< How many ran in all.
    std::optional<Trace> trace;           ///< If asked for, and there was a launch.
    std::vector<KernelResult> kernels;    ///< In the order of their first use.
    std::vector<std::string> left_out;    ///< The work that was not run: a sentence for each piece.
    /// The functions that were offered to be called, and the launches whose product was right.
    std::vector<Entry> entries;
    /// Where the first error was seen while a thread, or the host, stood at its line: `file:line`.
    std::string caught_at;
    /// Not empty if the program met a limit of the simulator: one line that names it.
    std::string unsupported;
};

/// What the rewriter adds in the middle of a line fills a multiple of this many columns, so that
/// the simulator can tell which of the learner's columns the compiler means.
inline constexpr int added_columns = 256;

/// The environment variable that carries a SimulationRequest, as JSON.
inline constexpr const char* request_variable = "CLINIC_SIMULATION";

/// A request as JSON.
std::string encode(const SimulationRequest& request);
/// A result as JSON.
std::string encode(const SimulationResult& result);
/// The reverse of encode().
SimulationRequest decode_request(const std::string& json);
/// The reverse of encode().
SimulationResult decode_result(const std::string& json);

/// Findings as the JSON list that reports hold.
std::string encode(const std::vector<Finding>& findings);

}  // namespace clinic
