/// @file
/// The limits of the simulated card, which are an H100's.
#pragma once

#include <cstddef>

namespace clinic::sim::card {

inline constexpr unsigned warp_lanes = 32;                  ///< Threads in a warp.
inline constexpr unsigned threads_per_block = 1024;         ///< At most.
inline constexpr unsigned block_depth = 64;                 ///< The most in `blockDim.z`.
inline constexpr unsigned grid_width = 2147483647;          ///< The most in `gridDim.x`.
inline constexpr unsigned grid_height = 65535;              ///< The most in y and in z.
inline constexpr unsigned registers_per_block = 65536;      ///< For all its threads.
inline constexpr unsigned blocks_per_cluster = 8;           ///< At most, by default.
inline constexpr unsigned blocks_per_cluster_at_most = 16;  ///< On request.
/// At most.
inline constexpr unsigned threads_per_cluster = blocks_per_cluster_at_most * threads_per_block;
inline constexpr std::size_t shared_per_block = 49152;            ///< Bytes, by default.
inline constexpr std::size_t shared_per_block_at_most = 232448;   ///< Bytes, on request.
inline constexpr std::size_t shared_per_multiprocessor = 233472;  ///< Bytes.
inline constexpr std::size_t memory = 85017493504;                ///< Bytes of global memory.

}  // namespace clinic::sim::card
