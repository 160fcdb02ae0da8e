#include "simulator/runtime/block.hpp"

#include <algorithm>
#include <bit>
#include <boost/context/detail/fcontext.hpp>
#include <cstdlib>
#include <deque>
#include <span>

#include "simulator/runtime/async_copies.hpp"
#include "simulator/runtime/asynchronous.hpp"
#include "simulator/runtime/cluster.hpp"
#include "simulator/runtime/happens_before.hpp"
#include "simulator/runtime/kernel_loops.hpp"
#include "simulator/runtime/observer.hpp"

#pragma GCC visibility push(default)
extern "C" {
uint3 threadIdx, blockIdx, blockDim, gridDim;
}
#pragma GCC visibility pop

namespace clinic::sim {

Thread* running = nullptr;
Stacks unwatched_stacks;

namespace {

// Boost's bare contexts, not its fibers: a fiber that is dropped unwinds its stack, and an
// abandoned thread must run nothing more.
namespace context = boost::context::detail;

/// CUDA allows 512 KiB of locals. The odd size spreads the stacks' tops over the cache.
constexpr std::size_t stack_bytes = (640 << 10) + 320;

enum class State { ready, yielded, at_barrier, at_rendezvous, done };

enum class Purpose { exchange, order, collective };

struct Fiber : Thread {
    uint3 index{};
    State state = State::done;
    context::fcontext_t resume = nullptr;  // Null until it starts.
    std::uintptr_t stack_top = 0;
    std::uintptr_t code = 0;  // Where it waits.
    unsigned mask = 0;        // The lanes it waits for; after the rendezvous, those that came.
    std::uint64_t bits = 0;   // What it brings to a barrier or a rendezvous.
    Purpose purpose = Purpose::exchange;  // Of its rendezvous.
};

struct Scheduler {
    Launch* launch = nullptr;
    std::uint64_t cluster = 0;
    std::vector<Fiber> fibers;  // By seat.
    LazyZeros stacks;
    /// The stack that was used last comes first, so threads that never wait all share one.
    std::vector<std::uintptr_t> free_stacks;
    context::fcontext_t resume = nullptr;
    std::array<std::uint64_t, card::warp_lanes> exchanged{};  // What the lanes brought.
    int barrier_votes = 0;
    bool abandoned = false;
    std::uint32_t threads_alone = 0;  // In run_alone(): how many have yet to end.
};

Scheduler& scheduler = *new Scheduler;
Stacks thread_stacks;
std::uint32_t shared_poison = unwritten_word;
std::uint64_t shuffle_poison = 0;

Fiber& running_fiber() {
    return *static_cast<Fiber*>(running);
}

void suspend(State state, void* code = nullptr) {
    if (scheduler.threads_alone > 0 && state != State::done) return;
    running_fiber().state = state;
    running_fiber().code = address_of(code);
    scheduler.resume = context::jump_fcontext(scheduler.resume, nullptr).fctx;
}

void enter_block(std::uint32_t rank) {
    const Xyz position = scheduler.launch->block_id(scheduler.cluster, rank);
    blockIdx = {position.x, position.y, position.z};
}

/// Threads that run alone share one fiber.
void become_next_thread() {
    --scheduler.threads_alone;
    ++running->number;
    ++running->rank;
    ++running->seat;
    if (++threadIdx.x < blockDim.x) return;
    threadIdx.x = 0;
    if (++threadIdx.y == blockDim.y) threadIdx = {0, 0, threadIdx.z + 1};
    if (threadIdx.z < blockDim.z) return;
    threadIdx.z = running->rank = 0;
    enter_block(++running->block_rank);
}

void thread_main(context::transfer_t from) {
    scheduler.resume = from.fctx;
    const BoundKernel& kernel = scheduler.launch->kernel;
    for (;; become_next_thread()) {
        kernel.run(kernel.closure.address);
        drop_async_copies();
        if (scheduler.threads_alone <= 1) break;
    }
    if (scheduler.launch->cluster_blocks() > 1) arrive_in_cluster(false);
    suspend(State::done);
}

void make_room_for(std::size_t threads) {
    if (scheduler.fibers.size() < threads) {
        scheduler.fibers.resize(std::max<std::size_t>(threads, card::threads_per_block));
        thread_stacks.bytes = stack_bytes * scheduler.fibers.size();
        scheduler.stacks = LazyZeros(thread_stacks.bytes);
        thread_stacks.base = address_of(scheduler.stacks.as<void>());
    }
    if (scheduler.free_stacks.size() == scheduler.fibers.size()) return;
    scheduler.free_stacks.clear();
    // The lowest stack is used first: a thread that outgrows it meets no other's.
    for (std::size_t i = scheduler.fibers.size(); i > 0; --i) {
        scheduler.free_stacks.push_back(thread_stacks.base + i * stack_bytes);
    }
}

void run_fiber(Fiber& fiber) {
    if (fiber.resume == nullptr) {
        fiber.stack_top = scheduler.free_stacks.back();
        scheduler.free_stacks.pop_back();
        // Room above the first frame, for a write past the end of a local array.
        constexpr std::size_t slack = 4096;
        fiber.resume =
            context::make_fcontext(at(fiber.stack_top - slack), stack_bytes - slack, thread_main);
    }
    running = &fiber;
    threadIdx = fiber.index;
    fiber.resume = context::jump_fcontext(fiber.resume, nullptr).fctx;
    running = nullptr;
    if (fiber.state == State::done) scheduler.free_stacks.push_back(fiber.stack_top);
}

template <typename Test>
unsigned lanes_where(std::span<Fiber> warp, Test test) {
    unsigned lanes = 0;
    for (std::size_t lane = 0; lane < warp.size(); ++lane)
        lanes |= test(warp[lane]) ? 1U << lane : 0;
    return lanes;
}

/// Those that have not ended.
unsigned live_lanes(std::span<Fiber> warp) {
    return lanes_where(warp, [](const Fiber& f) { return f.state != State::done; });
}

/// The lanes that wait in the same rendezvous as `first`.
unsigned lanes_with(std::span<Fiber> warp, const Fiber& first) {
    const bool by_place = first.mask == 0 || first.purpose == Purpose::collective;
    return lanes_where(warp, [&](const Fiber& other) {
        return other.state == State::at_rendezvous && other.mask == first.mask &&
               (other.code == first.code || (!by_place && other.purpose != Purpose::collective));
    });
}

/// From now on, each of these lanes sees what the others have done.
void order_lanes(std::span<Fiber> warp, unsigned lanes) {
    order.warp_sync = ++order.now;
    if (order.by_vector_clocks) join_lane_clocks(warp[0].number, lanes);
    std::array<Time, card::warp_lanes> synced{};
    for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        // What one of them has seen of an absent lane, all of them now have.
        for (unsigned absent = ~lanes; absent != 0; absent &= absent - 1) {
            const int other = std::countr_zero(absent);
            synced[other] = std::max(synced[other], warp[lane].synced[other]);
        }
        synced[lane] = order.now;
    }
    for (unsigned rest = lanes; rest != 0; rest &= rest - 1)
        warp[std::countr_zero(rest)].synced = synced;
}

void complete_rendezvous(std::span<Fiber> warp, unsigned lanes) {
    if (warp[std::countr_zero(lanes)].purpose == Purpose::order) order_lanes(warp, lanes);
    for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        scheduler.exchanged[lane] = warp[lane].bits;
        warp[lane].mask = lanes;
        warp[lane].state = State::ready;
    }
}

/// Completes one rendezvous whose lanes have all come or ended. False if there is none.
bool complete_any_rendezvous(std::span<Fiber> warp) {
    const unsigned alive = live_lanes(warp);
    for (const Fiber& fiber : warp) {
        if (fiber.state != State::at_rendezvous) continue;
        const unsigned lanes = lanes_with(warp, fiber);
        if ((fiber.mask & alive & ~lanes) != 0) continue;
        complete_rendezvous(warp, lanes);
        return true;
    }
    return false;
}

/// Runs a warp until each lane has ended, yielded, or must wait for another warp.
void run_warp(std::span<Fiber> warp) {
    bool any_waits = false;
    do {
        any_waits = false;
        for (Fiber& fiber : warp) {
            if (fiber.state == State::ready) run_fiber(fiber);
            if (scheduler.abandoned) return;
            any_waits |= fiber.state == State::at_rendezvous;
        }
    } while (any_waits && complete_any_rendezvous(warp));
}

/// Called when no thread can run: opens the barrier, whoever has come to it.
void open_barrier(std::span<Fiber> fibers) {
    const auto waits = [](const Fiber& f) { return f.state == State::at_barrier; };
    const Fiber& first = *std::find_if(fibers.begin(), fibers.end(), waits);
    const auto is_with_first = [&](const Fiber& f) { return waits(f) && f.code == first.code; };
    auto absent = std::find_if_not(fibers.begin(), fibers.end(), is_with_first);
    // A thread at another barrier says more than one that has ended.
    const auto elsewhere = std::find_if(
        absent, fibers.end(), [&](const Fiber& f) { return waits(f) && !is_with_first(f); });
    if (elsewhere != fibers.end()) absent = elsewhere;
    if (absent != fibers.end()) {
        const auto present =
            static_cast<std::uint32_t>(std::count_if(fibers.begin(), fibers.end(), is_with_first));
        const auto is_with_warp = [&](const Fiber& f) {
            return waits(f) && f.code == fibers[f.rank - f.rank % card::warp_lanes].code;
        };
        notify(&Observer::on_split_barrier,
               SplitBarrier{first.code, present, absent->number, absent->code, false,
                            std::ranges::all_of(fibers, is_with_warp)});
    }
    order.barrier = ++order.now;
    if (scheduler.launch->cluster_blocks() == 1) order.all_synced = order.barrier;
    if (order.by_vector_clocks) join_block_clocks(fibers[0].number);
    ++scheduler.launch->barriers;
    scheduler.barrier_votes = 0;
    for (Fiber& fiber : fibers) {
        if (!waits(fiber)) continue;
        scheduler.barrier_votes += static_cast<int>(fiber.bits);
        fiber.state = State::ready;
    }
}

/// The warp of a thread that does not run alone.
std::span<Fiber> warp_of(const Fiber& fiber) {
    const std::size_t first = std::size_t{fiber.rank} / card::warp_lanes * card::warp_lanes;
    const std::size_t rest = scheduler.launch->block_threads() - first;
    return {&scheduler.fibers[fiber.seat - fiber.rank + first],
            std::min<std::size_t>(card::warp_lanes, rest)};
}

/// Called when no thread can run: ends a rendezvous that waits for lanes that will never come.
void break_rendezvous(const Fiber& waiting) {
    const std::span warp = warp_of(waiting);
    const unsigned lanes = lanes_with(warp, waiting);
    if (waiting.purpose == Purpose::collective) return complete_rendezvous(warp, lanes);
    const Fiber& absent = warp[std::countr_zero(waiting.mask & live_lanes(warp) & ~lanes)];
    notify(&Observer::on_split_barrier,
           SplitBarrier{waiting.code, static_cast<std::uint32_t>(std::popcount(lanes)),
                        absent.number, absent.code, true});
    complete_rendezvous(warp, lanes);
}

enum class Woken { nobody, yielders, waiters };

/// Makes some thread ready again, unless all have ended.
Woken wake(std::span<Fiber> fibers) {
    bool yielded = false;
    bool at_barrier = false;
    const Fiber* stuck = nullptr;
    for (Fiber& fiber : fibers) {
        yielded |= fiber.state == State::yielded;
        at_barrier |= fiber.state == State::at_barrier;
        if (fiber.state == State::yielded) fiber.state = State::ready;
        if (fiber.state == State::at_rendezvous && stuck == nullptr) stuck = &fiber;
    }
    if (yielded) return Woken::yielders;
    if (stuck != nullptr) {
        break_rendezvous(*stuck);
    } else if (at_barrier) {
        open_barrier(fibers);
    }
    return stuck != nullptr || at_barrier ? Woken::waiters : Woken::nobody;
}

/// Runs a block until it may need another to go on. False if it is over instead.
bool run_turn(std::span<Fiber> fibers) {
    for (;;) {
        for (std::size_t first = 0; first < fibers.size(); first += card::warp_lanes) {
            run_warp(fibers.subspan(
                first, std::min<std::size_t>(card::warp_lanes, fibers.size() - first)));
            if (scheduler.abandoned) return false;
        }
        if (const Woken woken = wake(fibers); woken != Woken::waiters)
            return woken == Woken::yielders;
    }
}

void take_turns(std::span<Fiber> fibers) {
    struct Block {
        std::uint32_t rank;
        Time barrier;
    };
    const Launch& launch = *scheduler.launch;
    new_agent();  // Only vector clocks order two blocks.
    std::deque<Block> queue;
    for (std::uint32_t rank = 0; rank < launch.cluster_blocks(); ++rank)
        queue.push_back({rank, order.block});
    for (; !queue.empty() && !scheduler.abandoned; queue.pop_front()) {
        const auto [rank, barrier] = queue.front();
        const std::size_t threads = launch.block_threads();
        const std::span own = fibers.subspan(rank * threads, threads);
        enter_block(rank);
        give_turn_to_block(launch, rank);
        order.barrier = barrier;
        if (run_turn(own)) {
            queue.push_back({rank, order.barrier});
        } else if (!scheduler.abandoned) {
            retire_block(own.front().number);
        }
    }
    disband_cluster();
}

std::span<Fiber> prepare(Launch& launch, std::uint64_t cluster, std::uint32_t first_seat,
                         std::uint32_t seats) {
    start_counting_rounds();
    scheduler.threads_alone = 0;
    make_room_for(launch.cluster_threads());
    unwatched_stacks = thread_stacks;
    reset_vector_clocks();
    scheduler.launch = &launch;
    scheduler.abandoned = false;
    gridDim = launch.configuration.grid;
    blockDim = launch.configuration.block;
    scheduler.cluster = cluster;
    const std::uint32_t threads = launch.block_threads();
    const std::uint64_t first_number = cluster * launch.cluster_threads();
    enter_block(first_seat / threads);
    order.block = order.barrier = order.all_synced = ++order.now;
    order.acquired = 0;
    for (const Use& use : launch.uses) {
        if (use.region->space == Space::shared) poison_shared(use.region->base, use.region->bytes);
    }

    const std::span fibers(scheduler.fibers.data(), seats);
    std::uint32_t block_rank = first_seat / threads;
    std::uint32_t rank = first_seat % threads;
    for (std::uint32_t seat = first_seat; seat < first_seat + seats; ++seat, ++rank) {
        if (rank == threads) {
            rank = 0;
            ++block_rank;
        }
        Fiber& fiber = fibers[seat - first_seat];
        fiber.number = static_cast<std::uint32_t>(first_number + seat);
        fiber.rank = rank;
        fiber.seat = seat;
        fiber.block_rank = block_rank;
        fiber.index = {rank % blockDim.x, rank / blockDim.x % blockDim.y,
                       rank / blockDim.x / blockDim.y};
        fiber.state = State::ready;
        fiber.resume = nullptr;
    }
    return fibers;
}

void arrive(unsigned mask, std::uint64_t bits, void* code, Purpose purpose = Purpose::exchange) {
    running_fiber().purpose = purpose;
    running_fiber().mask = mask;
    running_fiber().bits = bits;
    if (scheduler.threads_alone > 0) scheduler.exchanged.fill(bits);
    suspend(State::at_rendezvous, code);
}

}  // namespace

bool on_thread_stack(std::uintptr_t address) {
    return thread_stacks.holds(address);
}

void poison_shared(std::uintptr_t address, std::size_t bytes) {
    std::fill_n(at<std::uint32_t>(address), bytes / sizeof shared_poison, shared_poison);
}

void set_shared_poison(std::uint32_t word) {
    shared_poison = word;
}

void set_shuffle_poison(std::uint64_t bits) {
    shuffle_poison = bits;
}

bool run_block(Launch& launch, std::uint64_t block) {
    const std::span fibers = prepare(launch, block, 0, launch.cluster_threads());
    if (launch.cluster_blocks() > 1) {
        take_turns(fibers);
    } else {
        while (run_turn(fibers)) {
        }
    }
    return !scheduler.abandoned;
}

bool run_alone(Launch& launch, std::uint64_t block, std::uint32_t first_seat, std::uint32_t seats) {
    Fiber& fiber = prepare(launch, block, first_seat, 1).front();
    scheduler.threads_alone = seats;
    run_fiber(fiber);
    if (launch.cluster_blocks() > 1) disband_cluster();
    return !scheduler.abandoned;
}

unsigned rendezvous(const Collective& call, void* payload) {
    arrive(~0U, address_of(payload), call.code, Purpose::collective);
    if (scheduler.threads_alone > 0) return 1U << lane();
    const unsigned lanes = running_fiber().mask;
    if (lane() != std::countr_zero(lanes)) return 0;
    if (lanes != ~0U) {
        const std::span warp = warp_of(running_fiber());
        const auto absent = static_cast<std::size_t>(std::countr_one(lanes));
        notify(&Observer::on_split_collective,
               SplitCollective{call.name, address_of(call.code), lanes,
                               static_cast<std::uint32_t>(warp.size()),
                               absent < warp.size() ? warp[absent].code : 0});
    }
    return lanes;
}

void* act_as_lane(int other) {
    if (other != lane()) {
        running = &running_fiber() + (other - lane());
        threadIdx = running_fiber().index;
    }
    return at(running_fiber().bits);
}

void order_own_warp(unsigned lanes) {
    if (scheduler.threads_alone == 0) order_lanes(warp_of(running_fiber()), lanes);
}

bool gather_warp(void* code) {
    arrive(~0U, 0, code, Purpose::order);
    return lane() == std::countr_zero(running_fiber().mask);
}

unsigned ended_warps() {
    const Fiber* first = &running_fiber() - running->rank;
    unsigned warps = 0;
    for (std::size_t rank = 0; rank < scheduler.launch->block_threads(); rank += card::warp_lanes)
        warps += live_lanes(warp_of(first[rank])) == 0 ? 1 : 0;
    return warps;
}

bool runs_alone() {
    return scheduler.threads_alone > 0;
}

bool has_ended(std::uint32_t seat) {
    return scheduler.fibers[seat].state == State::done;
}

void yield() {
    suspend(State::yielded);
}

void abandon_launch(cudaError_t fault) {
    scheduler.launch->fault = fault;
    scheduler.abandoned = true;
    async_work = nullptr;
    suspend(State::done);
    std::abort();
}

int block_barrier(bool predicate) {
    return wait_at_barrier(__builtin_return_address(0), predicate);
}

int wait_at_barrier(void* code, bool predicate) {
    running_fiber().bits = predicate ? 1 : 0;
    suspend(State::at_barrier, code);
    return scheduler.barrier_votes;
}

int lane() {
    return static_cast<int>(running->rank % card::warp_lanes);
}

std::uint64_t shuffle(unsigned mask, std::uint64_t bits, int source) {
    arrive(mask, bits, __builtin_return_address(0));
    if (scheduler.threads_alone > 0 || (running_fiber().mask >> source & 1) != 0)
        return scheduler.exchanged[source];
    notify(&Observer::on_absent_lane, address_of(__builtin_return_address(0)), source);
    return shuffle_poison;
}

void warp_barrier(unsigned mask) {
    arrive(mask, 0, __builtin_return_address(0), Purpose::order);
}

unsigned match(unsigned mask, std::uint64_t bits, std::uint64_t wanted) {
    arrive(mask, bits, __builtin_return_address(0));
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < card::warp_lanes; ++lane) {
        if (scheduler.exchanged[lane] == wanted) lanes |= 1U << lane;
    }
    return lanes & running_fiber().mask;
}

}  // namespace clinic::sim
