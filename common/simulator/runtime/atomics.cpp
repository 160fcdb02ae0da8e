#include "simulator/runtime/atomics.hpp"

#include <cstring>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/happens_before.hpp"

namespace clinic::sim {
namespace {

// This errs towards order: it does not ask which flag was used, nor by which thread of a block.
Time last_fence = 0;
Time last_release = 0;
struct Fenced : DenseVectorClock {};

/// Atomics in a row that changed nothing: the thread is waiting for another.
int idle_atomics = 0;

}  // namespace

void fence() {
    last_fence = ++order.now;
    if (!order.by_vector_clocks || running == nullptr) return;
    fence_for_relaxed(true);
    release(for_residents<Fenced>());
}

void acquire_release() {
    if (last_fence >= order.block) last_release = ++order.now;
    order.acquired = last_release;
    if (order.by_vector_clocks && running != nullptr) acquire(for_residents<Fenced>());
}

std::uint64_t begin_atomic(void* address, std::size_t bytes, bool swap) {
    return begin_atomic_at(address, bytes, swap, __builtin_return_address(0));
}

std::uint64_t begin_atomic_at(void* address, std::size_t bytes, bool swap, void* code) {
    if (running != nullptr && on_thread_stack(address_of(address))) {
        notify(&Observer::on_trap,
               "an atomic is used on a local variable, but works only on global or shared memory");
        abandon_launch(cudaErrorLaunchFailure);
    }
    constexpr int patience = 64;
    if (idle_atomics > patience) {
        idle_atomics = 0;
        yield();
    }
    touch(address, bytes, bytes, swap ? Touch::swap : Touch::update, code);
    acquire_release();
    std::uint64_t bits = 0;
    std::memcpy(&bits, address, bytes);
    return bits;
}

void end_atomic(void* address, std::size_t bytes, std::uint64_t bits) {
    idle_atomics = std::memcmp(address, &bits, bytes) == 0 ? idle_atomics + 1 : 0;
    std::memcpy(address, &bits, bytes);
}

}  // namespace clinic::sim
