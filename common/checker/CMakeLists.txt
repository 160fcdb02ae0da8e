# The checks' arithmetic. It reads the simulator's plain structures and calls none of its code, so
# it links, and is tested, without it.
file(GLOB arithmetic CONFIGURE_DEPENDS arithmetic/*.cpp)
add_library(clinic_checker_arithmetic STATIC ${arithmetic})
target_link_libraries(clinic_checker_arithmetic PUBLIC clinic_protocol)
clinic_simulator_settings(clinic_checker_arithmetic)
clinic_unsanitized_twin(clinic_checker_arithmetic clinic_protocol_unsanitized)

# The library that a simulated program links to: the simulator, and the checks that watch it.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(REMOVE_ITEM sources ${arithmetic})
add_library(clinic_sim SHARED ${sources})
target_link_libraries(clinic_sim
    PRIVATE clinic_sim_libraries clinic_sim_ptx clinic_sim_runtime
        clinic_checker_arithmetic_unsanitized)
clinic_simulator_settings(clinic_sim)
clinic_unsanitized(clinic_sim clinic_sim_libraries clinic_sim_ptx clinic_sim_runtime)

# The program is compiled with hooks in its copies of the standard library's templates. With a
# private copy of that library, ours never calls them.
target_link_options(clinic_sim PRIVATE
    -static-libstdc++ LINKER:-z,defs
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/common/simulator/runtime/exports.map")
set_target_properties(clinic_sim PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CLINIC_LIB_DIR})
