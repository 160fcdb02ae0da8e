# The library that a simulated program links to: the simulator, and the checks that watch it.
add_library(clinic_sim SHARED
    allocation.cpp barrier.cpp checks.cpp copy.cpp crowd.cpp describe.cpp findings.cpp launch.cpp
    lifetime.cpp misaligned.cpp missing_sync.cpp numbers.cpp out_of_bounds.cpp provenance.cpp
    race.cpp removed_api.cpp short_copy.cpp source_code.cpp speed.cpp stamps.cpp summary.cpp
    trace.cpp unchecked_error.cpp uninitialized.cpp unset_local.cpp writers.cpp wrong_space.cpp
    product/evidence.cpp product/form.cpp product/intent.cpp product/naming.cpp product/outputs.cpp
    product/precision.cpp product/probe.cpp product/product.cpp product/separate.cpp
    product/terms.cpp product/verdict.cpp
    session.cpp)
target_link_libraries(clinic_sim PRIVATE clinic_sim_runtime clinic_protocol)
clinic_simulator_settings(clinic_sim)

# The program is compiled with hooks in its copies of the standard library's templates. With a
# private copy of that library, ours never calls them.
target_link_options(clinic_sim PRIVATE
    -static-libstdc++ LINKER:--wrap=dl_iterate_phdr LINKER:-z,defs
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/common/simulator/runtime/exports.map")
set_target_properties(clinic_sim PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CLINIC_LIB_DIR})
