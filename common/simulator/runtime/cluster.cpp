#include "simulator/runtime/cluster.hpp"

#include <bitset>
#include <cstring>
#include <map>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/asynchronous.hpp"
#include "simulator/runtime/happens_before.hpp"

namespace clinic::sim {
namespace {

struct Replicas {
    std::vector<Region*> regions;  // By rank.
    std::vector<std::size_t> ids;  // Those that they were made with.
    std::size_t original_id = 0;
    bool in_use = false;
};

/// An access to another block, which must not end before it knows of that.
struct RemoteVisit {
    AbsentBlock access;
    Epoch epoch;
    Time time = 0;
};

struct Cluster {
    unsigned turn = 0;
    std::bitset<card::blocks_per_cluster_at_most> ended;
    std::map<std::pair<unsigned, std::uintptr_t>, RemoteVisit> visits;  // By rank and instruction.
    unsigned rank_beyond = 0;  // The last that was asked for, though no block has it.
};

Cluster& resident = *new Cluster;
std::map<Region*, Replicas>& all_replicas = *new std::map<Region*, Replicas>;

Region& new_replica(Region& array, unsigned rank) {
    Region& replica = allocate(Space::shared, card::shared_per_block_at_most);
    replica.original = &array;
    replica.block_rank = rank;
    return replica;
}

/// Stands for any array of a block that does not exist. Only an access to it is a fault.
Region& replica_beyond_cluster() {
    static Region& replica = new_replica(dynamic_shared_region(), card::blocks_per_cluster_at_most);
    return replica;
}

const std::vector<Region*>& replicas_of(Region& array) {
    Replicas& replicas = all_replicas[&array];
    if (std::exchange(replicas.in_use, true)) return replicas.regions;
    replicas.original_id = array.id;
    for (unsigned rank = 0; rank < current_launch->cluster_blocks(); ++rank) {
        if (rank == replicas.regions.size()) {
            replicas.regions.push_back(&new_replica(array, rank));
            replicas.ids.push_back(replicas.regions.back()->id);
        }
        Region& replica = *replicas.regions[rank];
        replica.resize(array.bytes);
        replica.name = array.name;
        replica.type = array.type;
        poison_shared(replica.base, replica.bytes);
    }
    return replicas.regions;
}

/// The id goes with the contents, and so does all that the checks keep by id.
void move_contents(Region& from, Region& to) {
    notify(&Observer::on_shared_move, from, to);
    std::memcpy(at(to.base), at(from.base), from.bytes);
    std::swap(from.id, to.id);
}

const Region* replica_near(const void* pointer) {
    if (current_launch->cluster_blocks() == 1) return nullptr;
    const Region* region = region_near(address_of(pointer));
    return region != nullptr && region->original != nullptr ? region : nullptr;
}

}  // namespace

void* in_block(const void* pointer, unsigned rank) {
    const std::uintptr_t own = address_in_own_block(pointer);
    Region* array = region_near(own);
    if (rank == running->block_rank || array == nullptr || array->space != Space::shared)
        return at(own);
    const bool exists = rank < current_launch->cluster_blocks();
    if (!exists) resident.rank_beyond = rank;
    return at((exists ? *replicas_of(*array)[rank] : replica_beyond_cluster()).base + own -
              array->base);
}

unsigned block_of(const void* pointer) {
    const Region* replica = replica_near(pointer);
    return replica != nullptr ? replica->block_rank : running->block_rank;
}

std::uintptr_t address_in_own_block(const void* pointer) {
    const Region* replica = replica_near(pointer);
    return address_of(pointer) + (replica != nullptr ? replica->original->base - replica->base : 0);
}

void give_turn_to_block(const Launch& launch, unsigned rank) {
    if (rank == resident.turn) return;
    for (const Use& use : launch.uses) {
        if (use.region->space != Space::shared) continue;
        const std::vector<Region*>& replicas = replicas_of(*use.region);
        move_contents(*use.region, *replicas[resident.turn]);
        move_contents(*replicas[rank], *use.region);
    }
    resident.turn = rank;
    flush_region_cache();
}

void visit_replica(const Access& access) {
    const unsigned rank = access.region->block_rank;
    AbsentBlock absent{running->number, access.code, access.region->original, rank};
    if (rank >= current_launch->cluster_blocks()) {
        absent = {running->number, access.code, nullptr, resident.rank_beyond};
    } else if (!resident.ended[rank]) {
        // A copy tells the block itself when it is complete.
        if (async_work == nullptr && !runs_alone())
            resident.visits[{rank, access.code}] = {absent, new_epoch(), order.now};
        return;
    }
    notify(&Observer::on_absent_block, absent);
    abandon_launch(cudaErrorLaunchFailure);
}

void retire_block(std::uint32_t first_thread) {
    resident.ended.set(resident.turn);
    if (resident.visits.empty()) return;
    const DenseVectorClock known = vector_clock_of_block(first_thread);
    for (const auto& [key, visit] : resident.visits) {
        if (key.first != resident.turn || known.has(visit.epoch) || visit.time < order.acquired)
            continue;
        notify(&Observer::on_absent_block, visit.access);
        current_launch->fault = cudaErrorLaunchFailure;
    }
}

void disband_cluster() {
    resident = {};
    for (auto& [array, replicas] : all_replicas) {
        if (!std::exchange(replicas.in_use, false)) continue;
        array->id = replicas.original_id;
        for (std::size_t rank = 0; rank < replicas.ids.size(); ++rank)
            replicas.regions[rank]->id = replicas.ids[rank];
    }
    flush_region_cache();
}

}  // namespace clinic::sim
