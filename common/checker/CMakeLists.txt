# The library that a simulated program links to: the simulator, and the checks that watch it.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(clinic_sim SHARED ${sources})
target_link_libraries(clinic_sim
    PRIVATE clinic_sim_libraries clinic_sim_ptx clinic_sim_runtime clinic_protocol_unsanitized)
clinic_simulator_settings(clinic_sim)

# The program is compiled with hooks in its copies of the standard library's templates. With a
# private copy of that library, ours never calls them.
target_link_options(clinic_sim PRIVATE
    -static-libstdc++ LINKER:-z,defs
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/common/simulator/runtime/exports.map")
set_target_properties(clinic_sim PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CLINIC_LIB_DIR})
