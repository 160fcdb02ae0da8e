/// @file
/// The lessons that findings point to. No other file of `common` spells a lesson's name.
#pragma once

/// For Finding::lesson: the name of the lesson on each topic.
namespace clinic::lesson_on {

inline constexpr auto first_kernel = "00_first_kernel";  ///< Allocate, copy, launch, and copy back.
inline constexpr auto output_indexing = "01_output_indexing";  ///< Where a thread stores its cell.
inline constexpr auto bounds_guard = "02_bounds_guard";        ///< Threads that have no cell.
inline constexpr auto index_math = "03_index_math";            ///< Rows, columns and their lengths.
inline constexpr auto error_checking = "04_error_checking";    ///< The status of a call.
inline constexpr auto launch_config = "05_launch_config";      ///< The grid and the block.
inline constexpr auto accumulator_type = "06_accumulator_type";  ///< The type of a sum.
inline constexpr auto barriers = "07_barriers";                  ///< Waiting for a block's threads.
inline constexpr auto submatrix_stride = "08_submatrix_stride";  ///< Rows that lie further apart.
inline constexpr auto tile_bounds = "09_tile_bounds";            ///< Tiles that hang over an edge.
inline constexpr auto timing = "11_timing";                      ///< Waiting for the device.
inline constexpr auto coalescing = "12_coalescing";              ///< Sectors of global memory.
inline constexpr auto register_tiles = "14_register_tiles";      ///< Several cells for each thread.
inline constexpr auto vector_loads = "15_vector_loads";  ///< Wide loads, and their alignment.
inline constexpr auto warp_tiles = "16_warp_tiles";      ///< Bank conflicts.
inline constexpr auto async_copies = "17_async_copies";  ///< Copies that land later.
inline constexpr auto matvec_bandwidth = "19_matvec_bandwidth";  ///< Threads that share a sum.
inline constexpr auto half_precision = "23_half_precision";      ///< Sums in short floats.
inline constexpr auto wmma_fragments = "24_wmma_fragments";      ///< Fragments and their layouts.
inline constexpr auto mma_tiles = "25_mma_tiles";                ///< mma.sync and ldmatrix.
inline constexpr auto swizzle = "26_swizzle";                    ///< Tiles with no bank conflicts.
inline constexpr auto tensor_maps = "27_tensor_maps";            ///< TMA and mbarriers.
inline constexpr auto wgmma = "28_wgmma";                        ///< Products by a warpgroup.
inline constexpr auto warp_roles = "29_warp_roles";              ///< Producers and consumers.
inline constexpr auto persistent_blocks = "30_persistent";       ///< Clusters, and stores by TMA.

}  // namespace clinic::lesson_on
