#include "simulator/runtime/cluster_launch.hpp"

#include <set>
#include <tuple>
#include <utility>

#include "simulator/include/clinic/cluster_entry.h"
#include "simulator/include/clinic/extended_launch.h"
#include "simulator/runtime/card.hpp"
#include "simulator/runtime/spelling.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

std::set<const void*>& with_large_clusters = *new std::set<const void*>;

std::string sides_of(const dim3& size) {
    return sformat("{}×{}×{}", size.x, size.y, size.z);
}

std::optional<dim3> declared_cluster(const Launch& launch) {
    const char* name = launch.configuration.kernel;
    const std::set<std::size_t> all = declared_clusters(launch.kernel.function, name);
    if (all.size() > 1) {
        give_up(
            sformat("the simulator cannot tell the __cluster_dims__ of {}, whose template "
                    "arguments are deduced: write them out in the launch",
                    name));
    }
    const std::size_t packed = all.empty() ? 0 : *all.begin();
    if (packed % cluster_radix == 0) return std::nullopt;
    return dim3(packed % cluster_radix, packed / cluster_radix % cluster_radix,
                packed / cluster_radix / cluster_radix);
}

/// A text that lives as long as the program.
const char* kept_text(std::string text) {
    static auto& all = *new std::set<std::string>;
    return all.insert(std::move(text)).first->c_str();
}

}  // namespace

void form_clusters(Launch& launch) {
    const dim3& asked = launch.configuration.cluster;
    const std::optional<dim3> size =
        (asked.x | asked.y | asked.z) != 0 ? asked : declared_cluster(launch);
    launch.has_clusters = size.has_value();
    launch.cluster = size.value_or(dim3());
}

std::optional<Objection> objection_to_clusters(const Launch& launch) {
    if (!launch.has_clusters) return std::nullopt;
    const dim3& size = launch.cluster;
    if (const std::string declared = sides_of(declared_cluster(launch).value_or(size));
        declared != sides_of(size)) {
        return {{Limit::cluster_declared,
                 sformat("it asks for clusters of {} blocks, and its __cluster_dims__ are {}",
                         sides_of(size), declared)}};
    }
    // A deduced template has no address to look up.
    const bool large = launch.kernel.function == nullptr
                           ? !with_large_clusters.empty()
                           : with_large_clusters.contains(launch.kernel.function);
    const unsigned most = large ? card::blocks_per_cluster_at_most : card::blocks_per_cluster;
    if (const double blocks = 1.0 * size.x * size.y * size.z; blocks == 0 || blocks > most) {
        return {{Limit::cluster_size, sformat("a cluster has {} blocks, and may have from 1 to {}",
                                              sides_of(size), most)}};
    }
    const dim3& grid = launch.configuration.grid;
    for (const auto& [axis, blocks, side] :
         {std::tuple('x', grid.x, size.x), {'y', grid.y, size.y}, {'z', grid.z, size.z}}) {
        if (blocks % side == 0) continue;
        return {{Limit::cluster_grid,
                 sformat("the grid is {} in {}, which is no multiple of the cluster's {}", blocks,
                         axis, side)}};
    }
    return std::nullopt;
}

void allow_large_clusters(const void* function, bool allowed) {
    allowed ? void(with_large_clusters.insert(function))
            : void(with_large_clusters.erase(function));
}

dim3 cluster_size() {
    return current_launch->cluster;
}

Configuration configuration_from(const cudaLaunchConfig_t& config, const void* function,
                                 const char* text, std::size_t count) {
    const std::vector<std::string> pieces = split_arguments(text);
    std::string arguments;
    for (std::size_t i = pieces.size() - std::min(count, pieces.size()); i < pieces.size(); ++i)
        arguments += (arguments.empty() ? "" : ", ") + pieces[i];
    Configuration configuration{kept_text(name_of_function(function)),
                                kept_text(arguments),
                                config.gridDim,
                                config.blockDim,
                                config.dynamicSmemBytes,
                                config.stream};
    for (unsigned i = 0; i < config.numAttrs; ++i) {
        if (config.attrs[i].id != cudaLaunchAttributeClusterDimension) continue;
        const auto& [x, y, z] = config.attrs[i].val.clusterDim;
        configuration.cluster = {x, y, z};
    }
    return configuration;
}

}  // namespace clinic::sim
