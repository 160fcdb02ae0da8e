#include "checker/session/checks.hpp"

#include "checker/findings/phases.hpp"
#include "checker/findings/summary.hpp"
#include "checker/product/product.hpp"
#include "checker/product/wrong_buffer.hpp"
#include "checker/rules/garbage_results.hpp"
#include "checker/rules/missing_sync.hpp"
#include "checker/rules/rules.hpp"
#include "checker/rules/watchers.hpp"
#include "checker/sampling/sampler.hpp"
#include "checker/session/entry_keeper.hpp"
#include "checker/shadow/shadow_memory.hpp"
#include "checker/shadow/writers.hpp"
#include "checker/trace/recorder.hpp"
#include "checker/trace/tracer.hpp"

namespace clinic::checker {

void install_checks(const SimulationRequest& request) {
    // Nothing here is freed, since the program may call CUDA until its very end.
    auto& current = *new CurrentProduct;
    auto& outputs = *new OutputHistories;
    auto& streams = *new StreamOrder;
    auto& garbage = *new GarbageResults;
    sim::Observer* out_of_bounds = out_of_bounds_check(request.spec);
    sim::Observer* phases = phase_keeper();
    sim::Observer* uninitialized = uninitialized_check(garbage, outputs);
    // Causes come before their effects: as a launch ends, a check keeps quiet if an earlier one has
    // explained what it sees.
    sim::observers() = {summary_keeper(),
                        writer_keeper(),
                        shadow_keeper(),
                        allocation_check(),
                        library_argument_check(streams),
                        refused_launch_check(),
                        copy_check(outputs),
                        wrong_space_check(),
                        lifetime_check(),
                        absent_block_check(),
                        fragment_check(),
                        split_collective_check(),
                        bulk_operand_check(),
                        misaligned_check(),
                        ptx_address_check(),
                        out_of_bounds,
                        barrier_check(),
                        arrival_check(),
                        async_race_check(),
                        deadlock_check(),
                        phases,
                        race_check(request.spec, !request.call, streams),
                        missing_sync_check(streams),
                        library_input_check(garbage),
                        uninitialized,
                        shuffle_check(),
                        short_copy_check(),
                        request.judge_products ? product_check(request, current, outputs) : nullptr,
                        entry_keeper(current.result),
                        library_product_check(outputs),
                        wrong_buffer_check(outputs),
                        unchecked_error_check(),
                        removed_api_check(),
                        warp_request_check(),
                        source_text_check(),
                        start_sampler(request.may_sample, current),
                        request.trace ? tracer(*request.trace, request.spec, outputs) : nullptr};
    std::erase(sim::observers(), nullptr);
    start_watchers(streams, {out_of_bounds, phases, uninitialized});
    if (request.record && request.spec) start_recorder(*request.spec);
}

}  // namespace clinic::checker
