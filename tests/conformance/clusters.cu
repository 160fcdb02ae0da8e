// Clusters: which launches the device takes, where a block stands in one, and what blocks share.
#include <cooperative_groups.h>

#include "scenario.hpp"

namespace cg = cooperative_groups;

#define SPECIAL(name)                                 \
    [] {                                              \
        int value = 0;                                \
        asm("mov.u32 %0, %%" name ";" : "=r"(value)); \
        return value;                                 \
    }()

__device__ unsigned block_number() {
    return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__global__ void tell_size(int* size) {
    atomicExch(size, SPECIAL("cluster_nctarank"));
}

template <int X, int Y = 1>
__global__ void __cluster_dims__(X, Y, 1) tell_declared_size(int* size) {
    atomicExch(size, SPECIAL("cluster_nctarank"));
}

template <typename T>
__global__ void __cluster_dims__(3) tell_size_in_any_type(T* size) {
    atomicExch(size, SPECIAL("cluster_nctarank"));
}

/// With a cluster of width -1, the launch has no attribute.
cudaError_t launch(void (*kernel)(int*), dim3 grid, dim3 block, dim3 cluster, int* out,
                   int shared = 0) {
    cudaLaunchAttribute attribute = {};
    attribute.id = cudaLaunchAttributeClusterDimension;
    attribute.val.clusterDim.x = cluster.x;
    attribute.val.clusterDim.y = cluster.y;
    attribute.val.clusterDim.z = cluster.z;
    cudaLaunchConfig_t config = {};
    config.gridDim = grid;
    config.blockDim = block;
    config.dynamicSmemBytes = shared;
    config.attrs = &attribute;
    config.numAttrs = cluster.x == ~0U ? 0 : 1;
    return cudaLaunchKernelEx(&config, kernel, out);
}

void attempt(void (*kernel)(int*), dim3 grid, dim3 cluster, dim3 block = 32, int shared = 0) {
    int* size = device_zeros<int>(1);
    const cudaError_t status = launch(kernel, grid, block, cluster, size, shared);
    std::printf("grid %u,%u,%u cluster %d,%u,%u: %s, then %s, ", grid.x, grid.y, grid.z,
                static_cast<int>(cluster.x), cluster.y, cluster.z, cudaGetErrorName(status),
                cudaGetErrorName(cudaGetLastError()));
    print_ints("size", size, 1);
}

void attribute() {
    for (const dim3 cluster :
         {dim3(~0U), dim3(1), dim3(2), dim3(3), dim3(5), dim3(8), dim3(12), dim3(2, 2, 2),
          dim3(1, 3), dim3(1, 1, 4), dim3(4, 4), dim3(0, 0, 0), dim3(0), dim3(2, 0, 0)})
        attempt(tell_size, dim3(24, 4, 2), cluster);
    attempt(tell_size, 0, 2);
    attempt(tell_size, 3, 2, 2048);
    attempt(tell_size, 3, 2, 32, 50000);
    attempt(tell_size, 4, 2, 2048);
}

void large_clusters() {
    SHOW(cudaFuncSetAttribute(tell_size, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
    for (const int blocks : {9, 16, 17, 32}) attempt(tell_size, blocks, blocks);
    SHOW(cudaFuncSetAttribute(tell_size, cudaFuncAttributeNonPortableClusterSizeAllowed, 0));
    attempt(tell_size, 9, 9);
}

void declared() {
    int* size = device_zeros<int>(5);
    tell_declared_size<2><<<4, 32>>>(size);
    SHOW(cudaGetLastError());
    tell_declared_size<2><<<3, 32>>>(size + 1);
    SHOW(cudaGetLastError());
    tell_declared_size<2, 3><<<dim3(2, 6), 32>>>(size + 2);
    SHOW(cudaGetLastError());
    tell_declared_size<4, 4><<<dim3(4, 4), 32>>>(size + 3);
    SHOW(cudaGetLastError());
    tell_size_in_any_type<<<6, 32>>>(size + 4);
    SHOW(cudaGetLastError());
    print_ints("sizes", size, 5);
    for (const dim3 cluster : {dim3(~0U), dim3(2), dim3(4), dim3(1), dim3(1, 2), dim3(0, 0, 0)})
        attempt(tell_declared_size<2>, dim3(4, 2), cluster);

    int supported = 0;
    cudaDeviceGetAttribute(&supported, cudaDevAttrClusterLaunch, 0);
    VALUE(supported);
}

#define DIGITS(name) (SPECIAL(name ".z") * 100 + SPECIAL(name ".y") * 10 + SPECIAL(name ".x"))

__global__ void tell_places(int* out) {
    const cg::cluster_group cluster = cg::this_cluster();
    const dim3 index = cluster.block_index();
    const dim3 size = cluster.dim_blocks();
    int is_explicit = 0;
    asm("{ .reg .pred p; mov.pred p, %%is_explicit_cluster; selp.s32 %0, 1, 0, p; }"
        : "=r"(is_explicit));
    const int values[] = {SPECIAL("cluster_ctarank"),
                          DIGITS("cluster_ctaid"),
                          DIGITS("cluster_nctaid"),
                          DIGITS("clusterid"),
                          DIGITS("nclusterid"),
                          is_explicit,
                          static_cast<int>(cluster.block_rank() * 100 + cluster.num_blocks()),
                          static_cast<int>(cluster.thread_rank() * 100 + cluster.num_threads()),
                          static_cast<int>(index.z * 100 + index.y * 10 + index.x),
                          static_cast<int>(size.z * 100 + size.y * 10 + size.x)};
    for (int i = 0; i < 10 && threadIdx.x == 2; ++i) out[i * 48 + block_number()] = values[i];
}

void places() {
    for (const dim3 cluster : {dim3(2, 2, 2), dim3(1, 3), dim3(~0U)}) {
        int* out = device_zeros<int>(480);
        SHOW(launch(tell_places, dim3(4, 6, 2), 3, cluster, out));
        for (int i = 0; i < 10; ++i) print_ints("by block", out + i * 48, 48);
    }
}

__device__ unsigned in_block(const void* pointer, unsigned rank) {
    unsigned there = 0;
    asm("mapa.shared::cluster.u32 %0, %1, %2;"
        : "=r"(there)
        : "r"(static_cast<unsigned>(__cvta_generic_to_shared(pointer))), "r"(rank));
    return there;
}

/// In each round, a block adds what its two neighbours hold to its own, in two kinds of memory.
__global__ void pass_round(int* out) {
    __shared__ int fixed[40];
    extern __shared__ int dynamic[];
    const cg::cluster_group cluster = cg::this_cluster();
    const unsigned next = (cluster.block_rank() + 1) % cluster.num_blocks();
    const unsigned other = 39 - threadIdx.x;
    int value = static_cast<int>(blockIdx.x * 100 + threadIdx.x);
    cluster.sync();
    for (int round = 0; round < 3; ++round) {
        fixed[threadIdx.x] = value;
        asm volatile("st.shared::cluster.s32 [%0], %1;"
                     :
                     : "r"(in_block(&dynamic[other], next)), "r"(2 * value)
                     : "memory");
        asm volatile("barrier.cluster.arrive.release.aligned;" ::: "memory");
        asm volatile("barrier.cluster.wait.acquire.aligned;" ::: "memory");
        value += cluster.map_shared_rank(fixed, next)[other] + dynamic[threadIdx.x];
        __syncthreads();
        cluster.barrier_arrive();
        cluster.barrier_wait();
    }
    if (threadIdx.x % 13 == 0) out[blockIdx.x * 4 + threadIdx.x / 13] = value;
}

__global__ void count_in_first(int* out) {
    __shared__ int total;
    cg::cluster_group cluster = cg::this_cluster();
    if (threadIdx.x == 0) total = 1000 * static_cast<int>(blockIdx.x);
    cg::sync(cluster);
    int* first = nullptr;
    asm("mapa.u64 %0, %1, 0;" : "=l"(first) : "l"(&total));
    atomicAdd(first, static_cast<int>(cluster.block_rank()) + 1);
    cluster.sync();
    int owner = 0;
    asm("getctarank.shared::cluster.u32 %0, %1;"
        : "=r"(owner)
        : "r"(in_block(&total, cluster.num_blocks() - 1)));
    if (threadIdx.x != 0) return;
    out[blockIdx.x * 4] = total;
    out[blockIdx.x * 4 + 1] = owner;
    out[blockIdx.x * 4 + 2] = static_cast<int>(cluster.query_shared_rank(&total));
    out[blockIdx.x * 4 + 3] = static_cast<int>(cluster.query_shared_rank(first));
}

void shared_memory() {
    for (const int blocks : {1, 2, 3, 6}) {
        int* out = device_zeros<int>(24);
        SHOW(launch(pass_round, 6, 40, blocks, out, 160));
        print_ints("passed round", out, 24);
        SHOW(launch(count_in_first, 6, 40, blocks, out));
        print_ints("counted", out, 24);
    }
}

/// The barrier does not wait for a warp, or a block, that has ended.
__global__ void leave_early(int* out) {
    if (blockIdx.x == 1 || threadIdx.x >= 32) return;
    if (threadIdx.x == 0) out[blockIdx.x] = static_cast<int>(blockIdx.x) + 1;
    cg::this_cluster().sync();
    if (threadIdx.x == 5) out[3 + blockIdx.x] = out[2 - blockIdx.x];
}

void ended_threads() {
    int* out = device_zeros<int>(6);
    SHOW(launch(leave_early, 3, 64, 3, out));
    print_ints("seen", out, 6);
}

__global__ void read_beyond_cluster(int* out) {
    __shared__ int value;
    value = 1;
    cg::this_cluster().sync();
    out[blockIdx.x] = *cg::this_cluster().map_shared_rank(&value, 2);
    cg::this_cluster().sync();
}

void no_such_block() {
    SHOW(launch(read_beyond_cluster, 2, 1, 2, device_zeros<int>(2)));
    SHOW(cudaDeviceSynchronize());
}

__global__ void read_from_ended(int* out) {
    __shared__ int value;
    value = 1;
    cg::this_cluster().sync();
    if (blockIdx.x == 0) return;
    for (int i = 0; i < 100; ++i) asm volatile("nanosleep.u32 10000;" ::: "memory");
    *out = *cg::this_cluster().map_shared_rank(&value, 0);
}

void ended_block() {
    SHOW(launch(read_from_ended, 2, 1, 2, device_zeros<int>(1)));
    SHOW(cudaDeviceSynchronize());
}

int main(int argc, char** argv) {
    return run_scenario(argc, argv,
                        {SCENARIO(attribute), SCENARIO(large_clusters), SCENARIO(declared),
                         SCENARIO(places), SCENARIO(shared_memory), SCENARIO(ended_threads),
                         SCENARIO(no_such_block), SCENARIO(ended_block)});
}
