#include "simulator/runtime/asynchronous.hpp"

#include <algorithm>
#include <map>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/collective.hpp"
#include "simulator/runtime/waiting.hpp"

namespace clinic::sim {

const AsyncWork* async_work = nullptr;

namespace {

constexpr std::uint32_t warpgroup_threads = 4 * card::warp_lanes;

struct Loan {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;
    Time group = 0;
    std::uintptr_t code = 0;
    std::uintptr_t wait = 0;
};

/// A thread's groups of one engine. The count of their epochs is the group's number, from 1.
struct Groups {
    Agent agent = 0;  // For wgmma, only a warpgroup's first thread has one.
    Time committed = 0;
};

struct Queues {
    Groups copies;
    Groups stores;
    Groups products;
    bool fenced = false;
    std::vector<Loan> loans;

    Groups& of(Engine engine) {
        return engine == Engine::wgmma ? products : engine == Engine::bulk_store ? stores : copies;
    }
};

Queues& queues_of(std::uint32_t thread) {
    const std::uint32_t threads = current_launch->block_threads();
    auto& block = for_residents<std::map<std::uint32_t, std::vector<Queues>>>()[thread / threads];
    block.resize(threads);
    return block[thread % threads];
}

Agent agent_for(Engine engine) {
    const std::uint32_t within = engine == Engine::wgmma ? running->rank % warpgroup_threads : 0;
    Agent& agent = queues_of(running->number - within).of(engine).agent;
    if (agent == 0) agent = new_agent();
    return agent;
}

/// A wgmma is the work of four warps, and cannot be complete before all have started it.
bool has_warpgroup_committed(Time groups) {
    const std::uint32_t first = running->rank - running->rank % warpgroup_threads;
    for (std::uint32_t rank = first; rank < first + warpgroup_threads; rank += card::warp_lanes) {
        if (rank < current_launch->block_threads() &&
            queues_of(running_block() + rank).products.committed < groups)
            return false;
    }
    return true;
}

}  // namespace

AsyncOperation::AsyncOperation(Engine engine, void* code) {
    if (runs_alone()) return;
    work_ = {engine,
             {running->number, address_of(code), order.now},
             {agent_for(engine), queues_of(running->number).of(engine).committed + 1}};
    async_work = &work_;
    notify(&Observer::on_async_work, work_);
}

AsyncOperation::AsyncOperation(Engine engine, void* code, const void* barrier) {
    PhasedBarrier* found = find_mbarrier(barrier);
    if (found == nullptr) return;
    work_ = {
        engine, {running->number, address_of(code), order.now}, found->end_of(found->phase), found};
    if (engine == Engine::thread_copy)
        work_.or_done = {agent_for(engine), ++queues_of(running->number).copies.committed};
    async_work = &work_;
    notify(&Observer::on_async_work, work_);
}

AsyncOperation::~AsyncOperation() {
    async_work = nullptr;
}

void AsyncOperation::complete(std::size_t bytes) const {
    if (work_.barrier == nullptr) return;
    arrive(*work_.barrier, {.delivered = static_cast<std::int64_t>(bytes)}, at(work_.start.code));
}

void commit_group(Engine engine) {
    if (runs_alone()) return;
    ++queues_of(running->number).of(engine).committed;
    reset_idle_spins();
}

void wait_for_groups(Engine engine, std::size_t keep, void* code) {
    if (runs_alone()) return;
    Queues& queues = queues_of(running->number);
    const Time committed = queues.of(engine).committed;
    const Time groups = committed - static_cast<Time>(std::min<std::size_t>(keep, committed));
    if (engine != Engine::wgmma) {
        if (groups > 0) observe({agent_for(engine), groups});
        return;
    }
    while (!has_warpgroup_committed(groups)) spin({"the other warps of the warpgroup", code});
    collective({"wgmma.wait_group", code, true}, queues, [&](const Lanes<Queues>& /*lanes*/) {
        observe({agent_for(engine), groups});
    });
    std::erase_if(queues.loans, [&](const Loan& loan) { return loan.group <= groups; });
    for (Loan& loan : queues.loans) loan.wait = address_of(code);
}

bool is_committed(const AsyncWork& work) {
    return queues_of(work.start.thread).of(work.engine).committed >= work.done.count;
}

void fence_sums() {
    if (!runs_alone()) queues_of(running->number).fenced = true;
}

bool has_fenced_sums() {
    return queues_of(running->number).fenced;
}

void lend_sums(const void* sums, std::size_t bytes, void* code) {
    if (runs_alone() || observers().empty()) return;
    unwatched_stacks.bytes = 0;
    Queues& queues = queues_of(running->number);
    const Loan loan{address_of(sums), address_of(sums) + bytes, queues.products.committed + 1,
                    address_of(code)};
    std::erase_if(queues.loans,
                  [&](const Loan& old) { return old.begin >= loan.begin && old.end <= loan.end; });
    queues.loans.push_back(loan);
}

void check_for_lent_sums(std::uintptr_t address, std::size_t bytes, bool writes,
                         std::uintptr_t code) {
    const Queues& queues = queues_of(running->number);
    for (const Loan& loan : queues.loans) {
        if (address >= loan.end || address + bytes <= loan.begin) continue;
        return notify(
            &Observer::on_early_sums,
            EarlySums{code, writes, loan.code, loan.group <= queues.products.committed, loan.wait});
    }
}

}  // namespace clinic::sim
