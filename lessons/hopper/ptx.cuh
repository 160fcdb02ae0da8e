// The PTX of the Hopper lessons: one small function for each instruction.
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdint>

// PTX takes an address in shared memory as a number of 32 bits.
__device__ inline unsigned shared_address(const void* pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// ---- mma.sync and its loads, as in lesson 25 ----

__device__ inline void ldmatrix(unsigned part[4], const __half* row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(part[0]), "=r"(part[1]), "=r"(part[2]), "=r"(part[3])
                 : "r"(shared_address(row))
                 : "memory");
}

__device__ inline void ldmatrix_trans(unsigned part[4], const __half* row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(part[0]), "=r"(part[1]), "=r"(part[2]), "=r"(part[3])
                 : "r"(shared_address(row))
                 : "memory");
}

__device__ inline void mma(float sums[4], const unsigned a[4], const unsigned b[2]) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

// The reverse of ldmatrix: the warp stores four squares of 8 x 8 halves.
__device__ inline void stmatrix(__half* row, const unsigned part[4]) {
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};"
                 :
                 : "r"(shared_address(row)), "r"(part[0]), "r"(part[1]), "r"(part[2]), "r"(part[3])
                 : "memory");
}

// ---- mbarriers ----

// It lives in shared memory, and counts in phases. A phase ends when all its arrivals have come,
// and all the bytes that they announced. Then the next begins, with the same count.
using Barrier = uint64_t;

__device__ inline void barrier_init(Barrier& barrier, int arrivals) {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;"
                 :
                 : "r"(shared_address(&barrier)), "r"(arrivals)
                 : "memory");
}

// Arrives, and does not wait.
__device__ inline void arrive(Barrier& barrier) {
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];"
                 :
                 : "r"(shared_address(&barrier))
                 : "memory");
}

// Arrives, and announces that copies will bring this many bytes.
__device__ inline void arrive_and_expect(Barrier& barrier, int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;"
                 :
                 : "r"(shared_address(&barrier)), "r"(bytes)
                 : "memory");
}

// Waits until this phase, counted from 0, has ended. The barrier only knows even from odd, so it
// must be in this phase or the next. Phase -1 ended when the barrier was made.
__device__ inline void wait_for_phase(Barrier& barrier, int phase) {
    for (unsigned ended = 0; ended == 0;) {  // NOLINT(bugprone-infinite-loop): the asm sets it
        asm volatile(
            "{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, "
            "p; }"
            : "=r"(ended)
            : "r"(shared_address(&barrier)), "r"(phase & 1)
            : "memory");
    }
}

// ---- The tensor memory accelerator, TMA ----

// TMA and wgmma reach shared memory by a path of their own, the async proxy. This makes what the
// thread has written in the ordinary way visible there.
__device__ inline void fence_proxy_async() {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

// Starts copying the box whose first element is at (row, col). Its bytes count towards `barrier`.
__device__ inline void load_box(void* to, const CUtensorMap& map, int row, int col,
                                Barrier& barrier) {
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
        "[%0], [%1, {%2, %3}], [%4];"
        :
        : "r"(shared_address(to)), "l"(&map), "r"(col), "r"(row), "r"(shared_address(&barrier))
        : "memory");
}

// The same, to the same place and barrier in each block of the cluster whose bit is in `blocks`.
__device__ inline void multicast_box(void* to, const CUtensorMap& map, int row, int col,
                                     Barrier& barrier, uint16_t blocks) {
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
        ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;"
        :
        : "r"(shared_address(to)), "l"(&map), "r"(col), "r"(row), "r"(shared_address(&barrier)),
          "h"(blocks)
        : "memory");
}

// Starts copying a box back to global memory. What lies beyond the matrix's edge is left out.
__device__ inline void store_box(const CUtensorMap& map, int row, int col, const void* from) {
    asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
                 :
                 : "l"(&map), "r"(col), "r"(row), "r"(shared_address(from))
                 : "memory");
}

// Closes a group of this thread's stores.
__device__ inline void commit_stores() {
    asm volatile("cp.async.bulk.commit_group;" ::: "memory");
}

// Waits until all its groups but the newest PENDING have read their boxes from shared memory.
template <int PENDING>
__device__ void wait_for_stores() {
    asm volatile("cp.async.bulk.wait_group.read %0;" : : "n"(PENDING) : "memory");
}

// ---- wgmma ----

// Where a tile lies in shared memory, and how.
using Descriptor = uint64_t;

// For rows of 128 bytes, swizzled as TMA leaves them. A group of 8 rows takes 1024 bytes. A wider
// tile is made of strips, `strip_bytes` apart.
__device__ inline Descriptor describe(const __half* first, unsigned strip_bytes = 0) {
    const auto field = [](unsigned bytes) -> Descriptor { return bytes % (1 << 18) / 16; };
    constexpr Descriptor SWIZZLE_128 = 1;
    return field(shared_address(first)) | field(strip_bytes) << 16 | field(1024) << 32 |
           SWIZZLE_128 << 62;
}

// Comes before a run of wgmmas, which may then see what the thread has put into their sums.
__device__ inline void wgmma_fence() {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

#define SUMS_4(i) "+f"(sums[i][0]), "+f"(sums[i][1]), "+f"(sums[i][2]), "+f"(sums[i][3])
#define SUMS_16(i) SUMS_4(i), SUMS_4((i) + 1), SUMS_4((i) + 2), SUMS_4((i) + 3)
#define SUMS_32(i) SUMS_16(i), SUMS_16((i) + 4)

// Four warps start adding 64 x 16 halves of a, times 16 x N of b, to 64 x N sums. Each warp has 16
// rows of them, laid out as those of N / 8 mma.syncs side by side. The last five operands say: add
// to the sums, negate neither a nor b, and a's rows run along k while b's run along n.
__device__ inline void wgmma(float (&sums)[8][4], Descriptor a, Descriptor b) {
    asm volatile(
        "wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 "
        "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
        "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31}, "
        "%32, %33, 1, 1, 1, 0, 1;"
        : SUMS_32(0)
        : "l"(a), "l"(b));
}

__device__ inline void wgmma(float (&sums)[16][4], Descriptor a, Descriptor b) {
    asm volatile(
        "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "
        "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
        "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
        "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, "
        "%53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63}, "
        "%64, %65, 1, 1, 1, 0, 1;"
        : SUMS_32(0), SUMS_32(8)
        : "l"(a), "l"(b));
}

__device__ inline void wgmma(float (&sums)[24][4], Descriptor a, Descriptor b) {
    asm volatile(
        "wgmma.mma_async.sync.aligned.m64n192k16.f32.f16.f16 "
        "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
        "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
        "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, "
        "%53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, "
        "%70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, "
        "%87, %88, %89, %90, %91, %92, %93, %94, %95}, "
        "%96, %97, 1, 1, 1, 0, 1;"
        : SUMS_32(0), SUMS_32(8), SUMS_32(16)
        : "l"(a), "l"(b));
}

__device__ inline void wgmma(float (&sums)[32][4], Descriptor a, Descriptor b) {
    asm volatile(
        "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 "
        "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
        "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
        "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, "
        "%53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, "
        "%70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, "
        "%87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, %100, %101, %102, "
        "%103, %104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, %115, %116, "
        "%117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127}, "
        "%128, %129, 1, 1, 1, 0, 1;"
        : SUMS_32(0), SUMS_32(8), SUMS_32(16), SUMS_32(24)
        : "l"(a), "l"(b));
}

// Closes a group of wgmmas.
__device__ inline void wgmma_commit() {
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits for all groups but the newest PENDING. Until then they read their tiles and own their sums.
template <int PENDING>
__device__ void wgmma_wait() {
    asm volatile("wgmma.wait_group.sync.aligned %0;" : : "n"(PENDING) : "memory");
}

// A warpgroup gives up registers, until each thread has COUNT,
template <int COUNT>
__device__ void give_registers() {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" : : "n"(COUNT));
}

// and another one takes them.
template <int COUNT>
__device__ void take_registers() {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" : : "n"(COUNT));
}

// ---- Clusters ----

// Arrives on the barrier that lies in the same place in another block of the cluster.
__device__ inline void arrive_in_block(Barrier& barrier, unsigned rank) {
    asm volatile(
        "{ .reg .b32 there; mapa.shared::cluster.u32 there, %0, %1; "
        "mbarrier.arrive.shared::cluster.b64 _, [there]; }"
        :
        : "r"(shared_address(&barrier)), "r"(rank)
        : "memory");
}

// Lets the other blocks of the cluster see the barriers that this thread has made, after the next
// sync_cluster.
__device__ inline void fence_barrier_init() {
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
}

// Waits for all the threads of the cluster. Being relaxed, it is quicker than a __syncthreads for
// the cluster would be, but passes on no ordinary write.
__device__ inline void sync_cluster() {
    asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory");
}
