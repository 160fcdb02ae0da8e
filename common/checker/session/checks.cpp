#include "checker/session/checks.hpp"

#include "checker/findings/fragments.hpp"
#include "checker/findings/phases.hpp"
#include "checker/findings/summary.hpp"
#include "checker/product/product.hpp"
#include "checker/product/wrong_buffer.hpp"
#include "checker/rules/rules.hpp"
#include "checker/rules/watchers.hpp"
#include "checker/sampling/sampler.hpp"
#include "checker/session/entries.hpp"
#include "checker/shadow/stamps.hpp"
#include "checker/shadow/writers.hpp"
#include "checker/trace/recorder.hpp"
#include "checker/trace/trace.hpp"

namespace clinic::checker {

void install_checks() {
    // Causes come before their effects: as a launch ends, a check keeps quiet if an earlier one has
    // explained what it sees.
    sim::observers() = {summary_keeper(),
                        writer_keeper(),
                        stamp_keeper(),
                        fragment_keeper(),
                        allocation_check(),
                        library_argument_check(),
                        launch_check(),
                        copy_check(),
                        wrong_space_check(),
                        lifetime_check(),
                        cluster_check(),
                        fragment_check(),
                        collective_check(),
                        bulk_check(),
                        misaligned_check(),
                        ptx_address_check(),
                        out_of_bounds_check(),
                        barrier_check(),
                        arrival_check(),
                        async_race_check(),
                        deadlock_check(),
                        phase_keeper(),
                        race_check(),
                        missing_sync_check(),
                        library_input_check(),
                        uninitialized_check(),
                        shuffle_check(),
                        short_copy_check(),
                        product_check(),
                        entry_keeper(),
                        library_product_check(),
                        wrong_buffer_check(),
                        unchecked_error_check(),
                        removed_api_check(),
                        speed_check(),
                        source_text_check(),
                        sample_completer(),
                        tracer()};
    if (!request().judge_products) std::erase(sim::observers(), product_check());
    sim::run_blocks = run_or_sample;
    sim::watchers = full_watch();
    if (request().record && request().spec) start_recorder(*request().spec);
}

}  // namespace clinic::checker
