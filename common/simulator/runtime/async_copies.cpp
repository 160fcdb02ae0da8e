#include "simulator/runtime/async_copies.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/asynchronous.hpp"

namespace clinic::sim {
namespace {

struct AsyncCopy {
    void* to;
    std::array<char, 16> data;
    std::size_t bytes;
    std::size_t batch;
    void* code;
    bool by_ptx;
    Time barrier = order.barrier;  // The last that was passed before it started.
};

struct Pipeline {
    std::vector<AsyncCopy> copies;
    std::size_t batches = 0;  // Committed so far.
};

std::vector<Pipeline>& pipelines = *new std::vector<Pipeline>(card::threads_per_cluster);
std::size_t copies_in_flight = 0;  // In all of them.
Time crossed = 0;                  // The last barrier that a copy started before, and landed after.

/// Lands the copies of the running thread's first so many batches.
void land_batches(std::size_t count) {
    Pipeline& pipeline = pipelines[running->seat];
    auto copy = pipeline.copies.begin();
    for (; copy != pipeline.copies.end() && copy->batch < count; ++copy) {
        if (copy->barrier != order.barrier) crossed = order.barrier;
        touch(copy->to, copy->bytes, copy->bytes, Touch::land, copy->code);
        std::memcpy(copy->to, copy->data.data(), copy->bytes);
    }
    copies_in_flight -= copy - pipeline.copies.begin();
    pipeline.copies.erase(pipeline.copies.begin(), copy);
}

void queue_copy(void* to, const void* from, std::size_t bytes, std::size_t zeros, void* code,
                bool by_ptx) {
    Pipeline& pipeline = pipelines[running->seat];
    AsyncCopy copy{to, {}, bytes, pipeline.batches, code, by_ptx};
    if ((bytes != 4 && bytes != 8 && bytes != 16) || zeros > bytes) trap();
    if (zeros < bytes) {
        touch(from, bytes - zeros, bytes, Touch::read, copy.code);
        std::memcpy(copy.data.data(), from, bytes - zeros);
    }
    // On a GPU it may land at any moment from now on, so neither the old nor the new value is sure.
    touch(to, bytes, bytes, Touch::write, copy.code);
    poison_shared(address_of(to), bytes);
    pipeline.copies.push_back(copy);
    ++copies_in_flight;
}

}  // namespace

void copy_later(void* to, const void* from, std::size_t bytes, std::size_t zeros) {
    queue_copy(to, from, bytes, zeros, __builtin_return_address(0), false);
}

void start_copy(void* to, const void* from, std::size_t bytes, std::size_t zeros, void* code) {
    queue_copy(to, from, bytes, zeros, code, true);
}

void commit_copies() {
    ++pipelines[running->seat].batches;
}

void wait_for_copies(std::size_t keep) {
    const std::size_t batches = pipelines[running->seat].batches;
    land_batches(batches - std::min(keep, batches));
    if (order.by_vector_clocks) wait_for_groups(Engine::thread_copy, 0, nullptr);
}

void land_all_copies() {
    land_batches(SIZE_MAX);
}

void drop_async_copies() {
    copies_in_flight -= pipelines[running->seat].copies.size();
    pipelines[running->seat].copies.clear();
}

bool has_copies_in_flight() {
    return copies_in_flight > 0;
}

bool copy_landed_across_barrier() {
    return crossed == order.barrier;
}

std::optional<CopyInFlight> copy_in_flight_to(std::uintptr_t address) {
    const std::span of_block(&pipelines[running->seat - running->rank],
                             current_launch->block_threads());
    for (const Pipeline& pipeline : of_block) {
        for (const AsyncCopy& copy : pipeline.copies) {
            if (address - address_of(copy.to) < copy.bytes)
                return CopyInFlight{address_of(copy.code), copy.by_ptx,
                                    pipeline.batches - copy.batch};
        }
    }
    return std::nullopt;
}

}  // namespace clinic::sim
