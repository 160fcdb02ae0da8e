#include "simulator/runtime/launch.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/card.hpp"
#include "simulator/runtime/clocks.hpp"
#include "simulator/runtime/cluster_launch.hpp"
#include "simulator/runtime/host_loops.hpp"
#include "simulator/runtime/observer.hpp"
#include "simulator/runtime/printing.hpp"
#include "simulator/runtime/register_limit.hpp"
#include "simulator/runtime/repeats.hpp"
#include "simulator/runtime/spelling.hpp"
#include "simulator/runtime/streams.hpp"
#include "simulator/runtime/symbols.hpp"
#include "simulator/runtime/tensor_map.hpp"
#include "support/format.hpp"

namespace clinic::sim {

Launch* current_launch = nullptr;

namespace {

bool inside_observed_block = false;

std::map<const void*, std::size_t>& shared_allowances() {
    static auto* allowances = new std::map<const void*, std::size_t>;
    return *allowances;
}

std::optional<Objection> objection_to(const Launch& launch) {
    const auto& [kernel, arguments, grid, block, shared_bytes, stream, asked_cluster] =
        launch.configuration;
    if (find_stream(stream) == nullptr) return {{Limit::stream, "its stream does not exist"}};
    if (grid.x == 0 || grid.y == 0 || grid.z == 0)
        return {{Limit::no_blocks, "the grid has no blocks"}};
    if (block.x == 0 || block.y == 0 || block.z == 0)
        return {{Limit::no_threads, "a block has no threads"}};
    const double threads = 1.0 * block.x * block.y * block.z;
    if (threads > card::threads_per_block) {
        return {{Limit::threads, sformat("a block has {} threads, and the limit is {}", threads,
                                         card::threads_per_block)}};
    }
    if (const std::size_t bound = launch_bound(launch.kernel.function);
        bound != 0 && launch.block_threads() > bound) {
        return {{Limit::launch_bounds,
                 sformat("a block has {} threads, and its __launch_bounds__ allow {}", threads,
                         bound)}};
    }
    if (block.z > card::block_depth) {
        return {{Limit::block_depth,
                 sformat("a block is {} deep, and the limit is {}", block.z, card::block_depth)}};
    }
    for (const auto& [axis, blocks] : {std::pair('x', grid.x), {'y', grid.y}, {'z', grid.z}}) {
        const std::uint64_t most = axis == 'x' ? card::grid_width : card::grid_height;
        if (blocks <= most) continue;
        return {{Limit::grid,
                 sformat("the grid has {} blocks in {}, and the limit is {}", blocks, axis, most)}};
    }
    if (std::optional<Objection> objection = objection_to_clusters(launch)) return objection;
    if (const std::size_t bytes = static_shared_bytes(launch.kernel.function);
        bytes > card::shared_per_block) {
        return {
            {Limit::static_shared, sformat("its shared arrays take {} bytes, and the limit is {}",
                                           bytes, card::shared_per_block)}};
    }
    if (const std::size_t most = dynamic_shared_allowance(launch.kernel.function);
        shared_bytes > most) {
        return {{Limit::dynamic_shared,
                 sformat("it asks for {} bytes of dynamic shared memory, and the limit is {}",
                         shared_bytes, most)}};
    }
    if (std::string shortage = register_shortage(launch); !shortage.empty())
        return {{Limit::registers, std::move(shortage)}};
    return std::nullopt;
}

cudaError_t status_for(Limit limit) {
    switch (limit) {
        case Limit::stream:
            return cudaErrorInvalidResourceHandle;
        case Limit::registers:
            return cudaErrorLaunchOutOfResources;
        case Limit::cluster_size:
        case Limit::cluster_grid:
        case Limit::cluster_declared:
            return cudaErrorInvalidClusterSize;
        default:
            return cudaErrorInvalidValue;
    }
}

constexpr std::uint32_t largest_size = 1U << 28;

/// If a tensor map lies here, it counts as a pointer to its tensor, and as that tensor's sizes.
bool read_tensor_map(Launch& launch, std::uintptr_t address, const std::string& spelling) {
    const std::optional<TensorMap> map = TensorMap::at_address(address);
    if (!map) return false;
    if (Region* region = region_near(map->base))
        launch.pointers.push_back({region, at<std::uintptr_t>(address), spelling});
    for (int i = 0; i < map->rank; ++i) {
        for (const std::uint64_t size : {map->sizes[i], map->strides[i] / map->element_bytes()}) {
            if (size > 1 && size < largest_size) launch.integers.push_back(size);
        }
    }
    return true;
}

/// Sorts the words of one argument, which may be a struct, into pointers and possible sizes.
void read_argument(Launch& launch, const Argument& argument, const std::string& spelling) {
    const std::uintptr_t end = address_of(argument.address) + argument.bytes;
    for (std::uintptr_t word = address_of(argument.address); word + 4 <= end; word += 4) {
        if (word + sizeof(TensorMap) <= end && read_tensor_map(launch, word, spelling)) {
            word += sizeof(TensorMap) - 4;
            continue;
        }
        if (word % 8 == 0 && word + 8 <= end) {
            auto* slot = at<std::uintptr_t>(word);
            Region* region = region_near(*slot);
            if (region != nullptr || on_host_stack(*slot)) {
                const bool may_be_a_map = region != nullptr && region->space == Space::device &&
                                          !region->freed && region->holds(*slot, sizeof(TensorMap));
                if (!may_be_a_map || !read_tensor_map(launch, *slot, spelling))
                    launch.pointers.push_back({region, slot, spelling, argument.is_reference});
                if (region != nullptr) region->learn_type(argument.pointee);
                word += 4;
                continue;
            }
        }
        const std::uint32_t value = *at<std::uint32_t>(word);
        if (value > 0 && value < largest_size) launch.integers.push_back(value);
    }
}

void read_arguments(Launch& launch) {
    const std::vector<std::string> spellings = split_arguments(launch.configuration.arguments);
    const bool spelled = spellings.size() == launch.kernel.argument_count;
    for (std::size_t i = 0; i < launch.kernel.argument_count; ++i) {
        read_argument(launch, launch.kernel.arguments[i], spelled ? spellings[i] : "");
    }
}

void run_all_blocks(Launch& launch) {
    launch.finished = true;
    for (std::uint64_t block = 0; block < launch.clusters() && launch.finished; ++block)
        launch.finished = run_observed_block(launch, block);
}

BlockScheduler run_blocks = run_all_blocks;

void run(Launch& launch, Stream& stream) {
    const StoppedClocks stopped;
    begin_operation(stream, sformat("kernel {}", launch.configuration.kernel), launch.site);
    dynamic_shared_region().resize(launch.configuration.shared_bytes);

    current_launch = &launch;
    note_request(launch.pattern());
    notify(&Observer::on_launch_begin, launch);
    Repeats repeats(launch);
    if (!repeats.recall()) run_blocks(launch);
    launch.clock_seconds = made_up_seconds(launch.accesses);
    notify(&Observer::on_launch_end, launch);
    repeats.remember();
    flush_region_cache();
    end_operation(launch.clock_seconds, launch.fault);
    current_launch = nullptr;
}

}  // namespace

void set_block_scheduler(BlockScheduler schedule) {
    run_blocks = schedule;
}

bool is_inside_block() {
    return inside_observed_block || running != nullptr;
}

bool run_observed_block(Launch& launch, std::uint64_t block) {
    inside_observed_block = true;
    const bool finished = run_block(launch, block);
    inside_observed_block = false;
    order_block_output();
    notify(&Observer::on_block_end, launch, block);
    return finished;
}

cudaError_t start(const Configuration& configuration, const BoundKernel& kernel) {
    if (running != nullptr) give_up("a kernel that launches a kernel is not simulated");
    const auto body = [&] {
        Launch launch;
        launch.configuration = configuration;
        launch.kernel = kernel;
        launch.site = current_call().site;
        read_arguments(launch);
        form_clusters(launch);

        if (const std::optional<Objection> objection = objection_to(launch)) {
            notify(&Observer::on_refused_launch, launch, *objection);
            return status_for(objection->limit);
        }
        run(launch, *find_stream(configuration.stream));
        return cudaSuccess;
    };
    return call(launch_call, body, Needs::kernels);
}

std::uint64_t Launch::blocks() const {
    return std::uint64_t{configuration.grid.x} * configuration.grid.y * configuration.grid.z;
}

std::uint32_t Launch::cluster_threads() const {
    return cluster_blocks() * block_threads();
}

dim3 Launch::cluster_grid() const {
    const dim3& grid = configuration.grid;
    return {grid.x / cluster.x, grid.y / cluster.y, grid.z / cluster.z};
}

Xyz Launch::block_id(std::uint64_t number, std::uint32_t rank) const {
    if (!has_clusters) return coordinates(number, configuration.grid);
    const Xyz outer = coordinates(number, cluster_grid());
    const Xyz inner = coordinates(rank, cluster);
    return {outer.x * cluster.x + inner.x, outer.y * cluster.y + inner.y,
            outer.z * cluster.z + inner.z};
}

ThreadId Launch::thread_id(std::uint64_t number) const {
    return {block_id(number / cluster_threads(), number % cluster_threads() / block_threads()),
            coordinates(number % block_threads(), configuration.block)};
}

std::string Launch::signature() const {
    const auto& [name, text, grid, block, shared_bytes, stream, asked_cluster] = configuration;
    std::string signature =
        sformat("{} {} {} {} {} {} {} {} {} ", address_of(kernel.function), name, grid.x, grid.y,
                grid.z, block.x, block.y, block.z, shared_bytes);
    if (has_clusters) signature += sformat("{} {} {} ", cluster.x, cluster.y, cluster.z);
    for (std::size_t i = 0; i < kernel.argument_count; ++i) {
        signature.append(static_cast<const char*>(kernel.arguments[i].address),
                         kernel.arguments[i].bytes);
    }
    return signature;
}

std::string Launch::pattern() const {
    std::string buffers;
    std::vector<std::uintptr_t> addresses;
    for (const PointerArgument& pointer : pointers) {
        const Region* region = pointer.region;
        const auto role = std::ranges::find(pointers, region, &PointerArgument::region);
        addresses.push_back(std::exchange(*pointer.slot, role - pointers.begin()));
        if (region == nullptr) continue;
        buffers += sformat(" {} {} {} {}", static_cast<int>(region->space), region->freed,
                           region->bytes, addresses.back() - region->base);
    }
    const std::string roles = signature();
    for (std::size_t i = 0; i < addresses.size(); ++i) *pointers[i].slot = addresses[i];
    // The sizes of a tensor map that lies in memory are not among the arguments.
    for (const std::int64_t size : integers) buffers += sformat(" {}", size);
    return roles + buffers;
}

const Use* Launch::use_of(const Region& region) const {
    const auto use = std::ranges::find(uses, &region, &Use::region);
    return use == uses.end() ? nullptr : &*use;
}

Xyz coordinates(std::uint64_t index, const dim3& size) {
    return {static_cast<unsigned>(index % size.x), static_cast<unsigned>(index / size.x % size.y),
            static_cast<unsigned>(index / size.x / size.y)};
}

std::size_t dynamic_shared_allowance(const void* function) {
    // A deduced template has no address to look up, so it gets the largest that any kernel has.
    std::size_t allowance =
        card::shared_per_block - std::min(card::shared_per_block, static_shared_bytes(function));
    for (const auto& [allowed, bytes] : shared_allowances()) {
        if (allowed == function) return bytes;
        if (function == nullptr) allowance = std::max(allowance, bytes);
    }
    return allowance;
}

void allow_dynamic_shared(const void* function, std::size_t bytes) {
    shared_allowances()[function] = bytes;
}

Region& dynamic_shared_region() {
    static Region& region = allocate(Space::shared, card::shared_per_block_at_most);
    return region;
}

void* dynamic_shared(const char* name) {
    Region& region = dynamic_shared_region();
    if (region.name != name) region.name = name;
    return at(region.base);
}

}  // namespace clinic::sim
