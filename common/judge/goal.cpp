#include "judge/goal.hpp"

#include <algorithm>
#include <functional>

#include "harness/limits.hpp"
#include "harness/tally.hpp"

namespace clinic {
namespace {

using Launches = std::vector<LaunchSummary>;

Count measure(const Target& target, const Launches& launches, const Problem& problem) {
    const Shape& shape = problem.trial.shape;
    const auto sum = [&](Traffic traffic, auto cost) {
        return sum_over_lines(launches, traffic, cost);
    };
    const auto quotient = [&](const LineTotal& above, double below) {
        return Count{target, below == 0 ? 0 : above.total / below, above.costliest_line};
    };
    // The loads of every block are known, though only one block tells which line made them.
    const LineTotal global = {total_of(launches, &LaunchSummary::global_loads),
                              sum(Traffic::global_loads, &LineCounts::requests).costliest_line};
    const LineTotal shared = {total_of(launches, &LaunchSummary::shared_loads),
                              sum(Traffic::shared_loads, &LineCounts::requests).costliest_line};
    const double by_mma = total_of(launches, &LaunchSummary::mma_terms);
    const double by_wmma = total_of(launches, &LaunchSummary::wmma_terms);
    constexpr double float_bytes = sizeof(float);

    switch (target.measure) {
        case Measure::sectors:
            return quotient(
                sum(Traffic::global_loads, &LineCounts::cost),
                sum(Traffic::global_loads, &LineCounts::bytes).total / float_bytes / 32);
        case Measure::global_loads:
            return quotient(global, multiply_adds(shape));
        case Measure::shared_loads:
            return quotient(shared, multiply_adds(shape));
        case Measure::shared_share:
            return quotient({shared.total, 0}, shared.total + global.total);
        case Measure::bank_conflicts:
            return quotient(sum(Traffic::shared_loads, conflicts_of),
                            sum(Traffic::shared_loads, &LineCounts::requests).total);
        case Measure::async_share: {
            const double copies = total_of(launches, &LaunchSummary::async_copies);
            // Once there are copies, the busiest line may be one of them.
            return quotient({copies, copies == 0 ? global.costliest_line : 0}, global.total);
        }
        case Measure::overlap:
            return quotient({sum(Traffic::shared_loads, &LineCounts::overlapped_bytes).total, 0},
                            sum(Traffic::shared_loads, &LineCounts::bytes).total);
        case Measure::tensor_share:
            return quotient({by_mma + by_wmma, 0}, multiply_adds(shape));
        case Measure::mma_share:
            return quotient({by_mma, 0}, multiply_adds(shape));
        case Measure::stores:
            return quotient(sum(Traffic::global_stores, &LineCounts::bytes),
                            static_cast<double>(element_size(problem.type()) * shape.m * shape.n));
        case Measure::blocks:
            break;
    }
    std::int64_t blocks = 0;
    for (const LaunchSummary& launch : launches) blocks = std::max(blocks, launch.blocks);
    return {target, static_cast<double>(blocks), 0};
}

/// One line may serve several arrays. The simulator's notes tell them apart.
std::vector<std::string> notes_on(const Count& count, const std::vector<Finding>& findings) {
    const Measure measure = count.target.measure;
    std::vector<std::string> notes;
    for (const Finding& finding : findings) {
        const bool fits = (measure == Measure::sectors && finding.kind == "uncoalesced") ||
                          (measure == Measure::bank_conflicts && finding.kind == "bank-conflict");
        if (fits && finding.line == count.line) notes.push_back(finding.message);
    }
    return notes;
}

const LaunchSummary& busiest(const Launches& launches) {
    return *std::max_element(launches.begin(), launches.end(), [](const auto& a, const auto& b) {
        return a.global_loads + a.shared_loads < b.global_loads + b.shared_loads;
    });
}

}  // namespace

MeasureInfo info_of(Measure measure) {
    switch (measure) {
        case Measure::sectors:
            return {"sectors", "sectors per 32 floats loaded", false,
                    "Global memory answers a warp in sectors of 32 bytes. 32 floats that lie side "
                    "by side take 4 of them, and 32 that lie far apart take 32."};
        case Measure::global_loads:
            return {
                "global_loads", "global loads per multiply-add", false,
                "The larger a block's tile in shared memory, the more multiply-adds each load "
                "from global memory serves. A load of 16 bytes, such as a float4, counts as one."};
        case Measure::shared_loads:
            return {"shared_loads", "shared loads per multiply-add", false,
                    "Each read of a shared array in the source is one load, whether of a float or "
                    "of a float4, and so is a lane's row in an ldmatrix. Reading a local variable "
                    "is none."};
        case Measure::shared_share:
            return {"shared_share", "share of loads from shared memory", true,
                    "The multiply-adds should take their numbers from __shared__ tiles."};
        case Measure::bank_conflicts:
            return {"bank_conflicts", "bank conflicts per shared load", false,
                    "Word w of shared memory lies in bank w % 32. Threads of a warp that read "
                    "different words of one bank take turns, and each extra turn is a conflict."};
        case Measure::async_share:
            return {"async_share", "share of global loads that are asynchronous", true,
                    "An ordinary load passes through a register, and the thread waits for it. "
                    "__pipeline_memcpy_async, which is cp.async in PTX, goes straight to shared "
                    "memory."};
        case Measure::overlap:
            return {"overlap", "share of shared loads with a copy in flight", true,
                    "A copy hides its wait only if the block works on other tiles between starting "
                    "it and waiting for it."};
        case Measure::tensor_share:
            return {"tensor_share", "share of multiply-adds on tensor cores", true,
                    "Only wmma::mma_sync and the instruction mma.sync use the tensor cores. A * "
                    "and a + run on the ordinary units, whatever their type."};
        case Measure::mma_share:
            return {"mma_share", "share of multiply-adds by mma.sync", true,
                    "The instruction mma.sync, in an asm statement, should do them all. WMMA does "
                    "not count here, since it hides which lane holds which element."};
        case Measure::stores:
            return {"stores", "global stores per cell of c", false,
                    "Each store or atomic goes all the way to global memory. Add up a cell's terms "
                    "in a local variable, and store that."};
        case Measure::blocks:
            break;
    }
    return {"blocks", "blocks in the grid", true,
            "A block runs on one multiprocessor, and a large card has over a hundred. The grid "
            "should grow with c."};
}

bool Count::met() const {
    return info_of(target.measure).more_is_better ? value >= target.bound : value <= target.bound;
}

bool Score::spills() const {
    return nvcc && nvcc->resources && nvcc->resources->spilled_bytes > 0;
}

bool Score::met() const {
    return !spills() && std::all_of(counts.begin(), counts.end(), std::mem_fn(&Count::met));
}

std::optional<Score> score(const Judge& judge, const Goal& goal, SourceResult& overall) {
    if (goal.targets.empty() || !overall.correct()) return std::nullopt;
    // On so small a card, a source that chooses its tiles takes those meant for a large product.
    const Trial trial = {.label = "the counted run", .shape = goal.shape, .multiprocessors = 2};
    overall.trials.push_back(
        judge.run(make_problem(judge.variant().contract, trial, fresh_seed())));
    if (!overall.correct()) return std::nullopt;

    const TrialResult& counted = overall.trials.back();
    const SimulationResult& simulation = counted.simulation;
    const Launches& launches = simulation.launches;
    Score reached = {goal.shape, {}, {}};
    for (const Target& target : goal.targets) {
        Count& count = reached.counts.emplace_back(measure(target, launches, counted.problem));
        count.notes = notes_on(count, simulation.findings);
    }
    if (goal.forbids_spills) reached.nvcc = ask_nvcc(judge.variant().source, busiest(launches));
    return reached;
}

}  // namespace clinic
