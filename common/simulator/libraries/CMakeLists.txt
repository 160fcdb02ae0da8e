file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(clinic_sim_libraries OBJECT ${sources})
target_link_libraries(clinic_sim_libraries PUBLIC clinic_support_unsanitized)
clinic_simulator_settings(clinic_sim_libraries)
# A simulated kernel rounds its products and its sums apart, and so must what stands in for it.
target_compile_options(clinic_sim_libraries PRIVATE -ffp-contract=off)
