/// @file
/// What is simulated of libcu++'s `<cuda/pipeline>`. A thread's own pipeline is its groups of
/// asynchronous copies, and a block's is a ring with two barriers for each stage.
#pragma once

#include "cuda_barrier.h"

/// @cond
namespace cuda {

template <thread_scope Scope>
class pipeline;

template <>
class pipeline<thread_scope_thread> {
public:
    CLINIC_INLINE void producer_acquire() {}
    CLINIC_INLINE void producer_commit() {
        clinic::sim::commit_copies();
        ++clinic_unreleased;
    }
    CLINIC_INLINE void consumer_wait() {
        clinic::sim::wait_for_copies(clinic_unreleased > 0 ? clinic_unreleased - 1 : 0);
    }
    CLINIC_INLINE void consumer_release() { clinic_unreleased -= clinic_unreleased > 0 ? 1 : 0; }

    size_t clinic_unreleased = 0;
};

CLINIC_INLINE pipeline<thread_scope_thread> make_pipeline() {
    return {};
}
template <uint8_t Prior>
CLINIC_INLINE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>& own) {
    clinic::sim::wait_for_copies(Prior);
    if (own.clinic_unreleased > Prior + 1U) own.clinic_unreleased = Prior + 1U;
}

struct ClinicStage {
    barrier<thread_scope_block> full;
    barrier<thread_scope_block> empty;
};

template <thread_scope Scope, uint8_t Stages>
struct pipeline_shared_state {
    ClinicStage clinic_stages[Stages];
};

template <>
class pipeline<thread_scope_block> {
public:
    CLINIC_INLINE pipeline(ClinicStage* stages, unsigned count) : stages_(stages), count_(count) {}

    CLINIC_INLINE void producer_acquire() {
        stages_[filled_ % count_].empty.wait_parity(filled_ / count_ % 2 == 0);
    }
    CLINIC_INLINE void producer_commit() {
        barrier<thread_scope_block>& full = stages_[filled_++ % count_].full;
        clinic::sim::add_copies_to(&full.clinic_state);
        full.arrive();
    }
    CLINIC_INLINE void consumer_wait() {
        stages_[read_ % count_].full.wait_parity(read_ / count_ % 2 != 0);
    }
    CLINIC_INLINE void consumer_release() { stages_[read_++ % count_].empty.arrive(); }

private:
    ClinicStage* stages_;
    unsigned count_;
    unsigned filled_ = 0;
    unsigned read_ = 0;
};

// With no producers named, every thread both produces and consumes.
template <typename Group, uint8_t Stages>
CLINIC_INLINE pipeline<thread_scope_block> make_pipeline(
    const Group& group, pipeline_shared_state<thread_scope_block, Stages>* state,
    size_t producers = 0) {
    for (unsigned i = 0; group.thread_rank() == 0 && i < Stages; ++i) {
        init(&state->clinic_stages[i].full, producers > 0 ? producers : group.size());
        init(&state->clinic_stages[i].empty, group.size() - producers);
    }
    group.sync();
    return {state->clinic_stages, Stages};
}

template <thread_scope Scope>
CLINIC_INLINE void memcpy_async(void* to, const void* from, size_t bytes, pipeline<Scope>& /*on*/) {
    clinic::sim::share_out_copy(0, 1, to, from, bytes);
}
template <typename Group, thread_scope Scope>
CLINIC_INLINE void memcpy_async(const Group& group, void* to, const void* from, size_t bytes,
                                pipeline<Scope>& /*on*/) {
    clinic::sim::share_out_copy(group.thread_rank(), group.size(), to, from, bytes);
}

}  // namespace cuda
/// @endcond
