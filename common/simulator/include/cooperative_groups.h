/// @file
/// From cooperative groups: a cluster, a block, and tiles of a warp.
#pragma once

#include "clinic/cluster_entry.h"
#include "cuda_runtime.h"

/// @cond
namespace cooperative_groups {

// Threads that are neighbours in their block: all of it, or an aligned part of a warp.
class thread_group {
public:
    thread_group(unsigned size, unsigned parent_size) : size_(size), parent_size_(parent_size) {}
    unsigned size() const { return size_; }
    unsigned num_threads() const { return size_; }
    unsigned thread_rank() const { return rank_in_block() % size_; }
    unsigned meta_group_rank() const { return rank_in_block() % parent_size_ / size_; }
    unsigned meta_group_size() const { return (parent_size_ + size_ - 1) / size_; }
    unsigned mask() const { return ~0U >> (32 - size_) << (rank_in_block() % 32 / size_ * size_); }
    CLINIC_INLINE void sync() const {
        if (size_ == block_size()) {
            __syncthreads();
        } else {
            __syncwarp(mask());
        }
    }

protected:
    static unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
    static unsigned rank_in_block() {
        return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    }

private:
    unsigned size_;
    unsigned parent_size_;
};

struct thread_block : thread_group {
    thread_block() : thread_group(block_size(), block_size()) {}
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 group_dim() { return blockDim; }
    static dim3 dim_threads() { return blockDim; }
};

template <unsigned Size, typename Parent = void>
struct thread_block_tile : thread_group {
    static_assert(Size <= 32, "the simulator has no tiles larger than a warp");
    explicit thread_block_tile(unsigned parent_size = block_size())
        : thread_group(Size, parent_size) {}
    template <typename Other>
    thread_block_tile(thread_block_tile<Size, Other> other) : thread_group(other) {}
    template <typename T>
    CLINIC_INLINE T shfl(T value, int source) const {
        return __shfl_sync(mask(), value, source, Size);
    }
    template <typename T>
    CLINIC_INLINE T shfl_up(T value, unsigned by) const {
        return __shfl_up_sync(mask(), value, by, Size);
    }
    template <typename T>
    CLINIC_INLINE T shfl_down(T value, unsigned by) const {
        return __shfl_down_sync(mask(), value, by, Size);
    }
    template <typename T>
    CLINIC_INLINE T shfl_xor(T value, int bits) const {
        return __shfl_xor_sync(mask(), value, bits, Size);
    }
    CLINIC_INLINE int any(int predicate) const { return __any_sync(mask(), predicate); }
    CLINIC_INLINE int all(int predicate) const { return __all_sync(mask(), predicate); }
    CLINIC_INLINE unsigned ballot(int predicate) const {
        return __ballot_sync(mask(), predicate) >> __builtin_ctz(mask());
    }
};

struct cluster_group {
    struct arrival_token {};

    static dim3 dim_blocks() { return clinic::sim::cluster_size(); }
    static dim3 dim_threads() {
        const dim3 size = dim_blocks();
        return {size.x * blockDim.x, size.y * blockDim.y, size.z * blockDim.z};
    }
    static dim3 block_index() {
        const dim3 size = dim_blocks();
        return {blockIdx.x % size.x, blockIdx.y % size.y, blockIdx.z % size.z};
    }
    static unsigned num_blocks() { return dim_blocks().x * dim_blocks().y * dim_blocks().z; }
    static unsigned block_rank() {
        const dim3 index = block_index();
        return (index.z * dim_blocks().y + index.y) * dim_blocks().x + index.x;
    }
    static unsigned num_threads() { return num_blocks() * thread_block().size(); }
    static unsigned size() { return num_threads(); }
    static unsigned thread_rank() {
        return block_rank() * thread_block().size() + thread_block().thread_rank();
    }

    template <typename T>
    static T* map_shared_rank(T* pointer, int rank) {
        return (T*)clinic::sim::in_block((const void*)pointer, rank);
    }
    static unsigned query_shared_rank(const void* pointer) {
        return clinic::sim::block_of(pointer);
    }

    static arrival_token barrier_arrive() {
        clinic::sim::arrive_in_cluster(false);
        return {};
    }
    CLINIC_INLINE static void barrier_wait(arrival_token /*token*/ = {}) {
        clinic::sim::wait_for_cluster();
    }
    CLINIC_INLINE static void sync() { barrier_wait(barrier_arrive()); }
};

inline cluster_group this_cluster() {
    return {};
}
CLINIC_INLINE void sync(const cluster_group& /*group*/) {
    cluster_group::sync();
}
inline thread_block this_thread_block() {
    return {};
}
CLINIC_INLINE void sync(const thread_group& group) {
    group.sync();
}
inline thread_group tiled_partition(const thread_group& parent, unsigned size) {
    return {size, parent.size()};
}
template <unsigned Size>
thread_block_tile<Size> tiled_partition(const thread_group& parent) {
    return thread_block_tile<Size>(parent.size());
}

template <typename T>
struct plus {
    T operator()(T a, T b) const { return a + b; }
};
template <typename T>
struct less {
    T operator()(T a, T b) const { return b < a ? b : a; }
};
template <typename T>
struct greater {
    T operator()(T a, T b) const { return a < b ? b : a; }
};
template <typename T, typename Fold>
CLINIC_INLINE T reduce(const thread_group& group, T value, Fold fold) {
    return clinic::sim::reduce_lanes(group.mask(), value, fold);
}

}  // namespace cooperative_groups
/// @endcond
