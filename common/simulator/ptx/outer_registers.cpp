#include "simulator/ptx/outer_registers.hpp"

#include <array>
#include <map>

#include "simulator/runtime/block.hpp"
#include "simulator/runtime/call.hpp"

extern "C" uint3 threadIdx, blockIdx, blockDim, gridDim;

namespace clinic::sim::ptx {

std::function<std::uint64_t()> special_register(const std::string& name) {
    for (const auto& [stem, index] : {std::pair{"%tid", &threadIdx},
                                      {"%ntid", &blockDim},
                                      {"%ctaid", &blockIdx},
                                      {"%nctaid", &gridDim}}) {
        for (const auto& [axis, value] :
             {std::pair{".x", &index->x}, {".y", &index->y}, {".z", &index->z}}) {
            if (name == std::string(stem) + axis) return [value = value] { return *value; };
        }
    }
    for (const auto& [axis, side] :
         {std::pair{".x", &uint3::x}, {".y", &uint3::y}, {".z", &uint3::z}}) {
        const auto size = [side = side] { return uint3(current_launch->cluster).*side; };
        const auto is = [&, axis = axis](const std::string& stem) { return name == stem + axis; };
        if (is("%cluster_nctaid")) return size;
        if (is("%cluster_ctaid")) return [=, side = side] { return blockIdx.*side % size(); };
        if (is("%clusterid")) return [=, side = side] { return blockIdx.*side / size(); };
        if (is("%nclusterid")) return [=, side = side] { return gridDim.*side / size(); };
    }
    if (name == "%cluster_ctarank") return [] { return running->block_rank; };
    if (name == "%cluster_nctarank") return [] { return current_launch->cluster_blocks(); };
    if (name == "%is_explicit_cluster") return [] { return current_launch->has_clusters; };
    if (name == "%laneid") return lane;
    if (name == "%warpid") return [] { return running->rank / card::warp_lanes; };
    if (name == "%lanemask_eq") return [] { return 1U << lane(); };
    if (name == "%lanemask_lt") return [] { return (1U << lane()) - 1; };
    if (name == "%lanemask_le") return [] { return (2U << lane()) - 1; };
    if (name == "%lanemask_gt") return [] { return ~((2U << lane()) - 1); };
    if (name == "%lanemask_ge") return [] { return ~((1U << lane()) - 1); };
    if (name == "%nsmid") return [] { return machine.multiprocessors; };
    if (name == "%smid") {
        return [] {
            return running->number / current_launch->block_threads() % machine.multiprocessors;
        };
    }
    if (name == "%dynamic_smem_size") return [] { return dynamic_shared_region().bytes; };
    if (name == "%clock" || name == "%clock64" || name == "%globaltimer") {
        // It moves at each look, so that a loop which waits for it ends.
        return [] {
            static std::uint64_t ticks = 0;
            return ticks += 1000;
        };
    }
    return nullptr;
}

std::uint64_t* lasting_register(const std::string& name, bool declare) {
    static auto& all =
        *new std::map<std::string, std::array<std::uint64_t, card::threads_per_cluster>>;
    return declare || all.contains(name) ? all[name].data() : nullptr;
}

}  // namespace clinic::sim::ptx
