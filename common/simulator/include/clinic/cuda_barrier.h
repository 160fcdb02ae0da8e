/// @file
/// What is simulated of libcu++'s `<cuda/barrier>`: a barrier in shared memory, which is an
/// mbarrier, and the copies that complete on it. Each function runs the PTX that it stands for.
#pragma once

#include <cuda.h>
#include <cuda_runtime.h>

#include <utility>

/// @cond
namespace clinic::sim {

// Operands of 64 bits serve for all: an instruction takes as many as it needs.
#define CLINIC_OPERAND(value) "l", (uint64_t)(value)
#define CLINIC_PTX(...) ::clinic::sim::run_ptx(nullptr, __VA_ARGS__, nullptr)

// The threads of a group share out a copy. Only words from global to shared memory can go by
// themselves.
CLINIC_INLINE void share_out_copy(unsigned rank, unsigned threads, void* to, const void* from,
                                  size_t bytes) {
    const uint64_t bits = (uint64_t)to | (uint64_t)from | bytes | 16;
    const size_t piece = bits & -bits;
    if (piece < 4 || !is_in_shared(to) || !is_in_global(from)) {
        for (size_t at = rank; at < bytes; at += threads) ((char*)to)[at] = ((const char*)from)[at];
        return;
    }
    for (size_t at = rank * piece; at < bytes; at += threads * piece)
        copy_later((char*)to + at, (const char*)from + at, piece, 0);
}

// The barrier's present phase waits for all the thread's copies so far.
CLINIC_INLINE void add_copies_to(uint64_t* barrier) {
    CLINIC_PTX("cp.async.mbarrier.arrive.shared.b64 [%0];", CLINIC_OPERAND(barrier));
}

}  // namespace clinic::sim

namespace cuda {

namespace std {
using ::std::move;
}

enum thread_scope {
    thread_scope_system,
    thread_scope_device,
    thread_scope_block,
    thread_scope_thread
};

template <size_t Alignment>
struct aligned_size_t {
    static constexpr size_t align = Alignment;
    size_t value;
    explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
    constexpr operator size_t() const { return value; }
};

template <thread_scope Scope>
class barrier {
public:
    using arrival_token = uint64_t;

    barrier() = default;
    barrier(const barrier&) = delete;
    barrier& operator=(const barrier&) = delete;

    friend CLINIC_INLINE void init(barrier* fresh, ptrdiff_t count) {
        if (!__isShared(fresh))
            clinic::sim::not_covered_call("a cuda::barrier outside shared memory");
        CLINIC_PTX("mbarrier.init.shared.b64 [%0], %1;", CLINIC_OPERAND(fresh),
                   CLINIC_OPERAND(count));
    }
    CLINIC_INLINE arrival_token arrive(ptrdiff_t count = 1) {
        arrival_token token = 0;
        CLINIC_PTX("mbarrier.arrive.shared.b64 %0, [%1], %2;", "=l", &token, CLINIC_OPERAND(this),
                   CLINIC_OPERAND(count));
        return token;
    }
    CLINIC_INLINE void wait(arrival_token&& token) const { wait_parity(token % 2 != 0); }
    CLINIC_INLINE void wait_parity(bool parity) const {
        CLINIC_PTX(
            "{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra L; }",
            CLINIC_OPERAND(this), CLINIC_OPERAND(parity));
    }
    CLINIC_INLINE void arrive_and_wait() { wait(arrive()); }
    CLINIC_INLINE void arrive_and_drop() {
        CLINIC_PTX("mbarrier.arrive_drop.shared.b64 _, [%0];", CLINIC_OPERAND(this));
    }
    static constexpr ptrdiff_t max() { return (1 << 20) - 1; }

    uint64_t clinic_state;
};

template <thread_scope Scope>
CLINIC_INLINE void memcpy_async(void* to, const void* from, size_t bytes, barrier<Scope>& done) {
    clinic::sim::share_out_copy(0, 1, to, from, bytes);
    clinic::sim::add_copies_to(&done.clinic_state);
}
template <typename Group, thread_scope Scope>
CLINIC_INLINE void memcpy_async(const Group& group, void* to, const void* from, size_t bytes,
                                barrier<Scope>& done) {
    clinic::sim::share_out_copy(group.thread_rank(), group.size(), to, from, bytes);
    clinic::sim::add_copies_to(&done.clinic_state);
}

namespace device {

using ClinicBarrier = barrier<thread_scope_block>;

CLINIC_INLINE uint64_t* barrier_native_handle(ClinicBarrier& one) {
    return &one.clinic_state;
}
CLINIC_INLINE void barrier_expect_tx(ClinicBarrier& one, ptrdiff_t bytes) {
    CLINIC_PTX("mbarrier.expect_tx.shared.b64 [%0], %1;", CLINIC_OPERAND(&one),
               CLINIC_OPERAND(bytes));
}
CLINIC_INLINE uint64_t barrier_arrive_tx(ClinicBarrier& one, ptrdiff_t count, ptrdiff_t bytes) {
    barrier_expect_tx(one, bytes);
    return one.arrive(count);
}

namespace experimental {

CLINIC_INLINE void fence_proxy_async_shared_cta() {
    CLINIC_PTX("fence.proxy.async.shared::cta;");
}
CLINIC_INLINE void cp_async_bulk_commit_group() {
    CLINIC_PTX("cp.async.bulk.commit_group;");
}
template <int Pending>
CLINIC_INLINE void cp_async_bulk_wait_group_read() {
    CLINIC_PTX("cp.async.bulk.wait_group.read %0;", "n", (uint64_t)Pending);
}
CLINIC_INLINE void cp_async_bulk_global_to_shared(void* to, const void* from, uint32_t bytes,
                                                  ClinicBarrier& done) {
    CLINIC_PTX(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];",
        CLINIC_OPERAND(to), CLINIC_OPERAND(from), CLINIC_OPERAND(bytes), CLINIC_OPERAND(&done));
}
CLINIC_INLINE void cp_async_bulk_shared_to_global(void* to, const void* from, uint32_t bytes) {
    CLINIC_PTX("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;", CLINIC_OPERAND(to),
               CLINIC_OPERAND(from), CLINIC_OPERAND(bytes));
}

// Both copies of a box. `corner` names the operands of its coordinates; the rest are parameters.
#define CLINIC_BOX_COPIES(rank, corner, ...)                                                    \
    CLINIC_INLINE void cp_async_bulk_tensor_##rank##_global_to_shared(                          \
        void* to, const CUtensorMap* map, __VA_ARGS__, ClinicBarrier& done) {                   \
        CLINIC_PTX("cp.async.bulk.tensor." #rank                                                \
                   ".shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {" corner   \
                   "}], [%2];",                                                                 \
                   CLINIC_OPERAND(to), CLINIC_OPERAND(map), CLINIC_OPERAND(&done),              \
                   CLINIC_CORNER_##rank);                                                       \
    }                                                                                           \
    CLINIC_INLINE void cp_async_bulk_tensor_##rank##_shared_to_global(                          \
        const CUtensorMap* map, __VA_ARGS__, const void* from) {                                \
        CLINIC_PTX("cp.async.bulk.tensor." #rank ".global.shared::cta.bulk_group [%1, {" corner \
                   "}], [%0];",                                                                 \
                   CLINIC_OPERAND(from), CLINIC_OPERAND(map), CLINIC_OPERAND(0),                \
                   CLINIC_CORNER_##rank);                                                       \
    }
#define CLINIC_CORNER_1d CLINIC_OPERAND(c0)
#define CLINIC_CORNER_2d CLINIC_CORNER_1d, CLINIC_OPERAND(c1)
#define CLINIC_CORNER_3d CLINIC_CORNER_2d, CLINIC_OPERAND(c2)
#define CLINIC_CORNER_4d CLINIC_CORNER_3d, CLINIC_OPERAND(c3)
#define CLINIC_CORNER_5d CLINIC_CORNER_4d, CLINIC_OPERAND(c4)
CLINIC_BOX_COPIES(1d, "%3", int c0)
CLINIC_BOX_COPIES(2d, "%3, %4", int c0, int c1)
CLINIC_BOX_COPIES(3d, "%3, %4, %5", int c0, int c1, int c2)
CLINIC_BOX_COPIES(4d, "%3, %4, %5, %6", int c0, int c1, int c2, int c3)
CLINIC_BOX_COPIES(5d, "%3, %4, %5, %6, %7", int c0, int c1, int c2, int c3, int c4)

}  // namespace experimental

CLINIC_INLINE void memcpy_async_tx(void* to, const void* from, size_t bytes, ClinicBarrier& done) {
    experimental::cp_async_bulk_global_to_shared(to, from, bytes, done);
}

}  // namespace device
}  // namespace cuda
/// @endcond
