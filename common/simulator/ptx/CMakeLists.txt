file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(clinic_sim_ptx OBJECT ${sources})
target_link_libraries(clinic_sim_ptx PUBLIC clinic_support_unsanitized)
clinic_simulator_settings(clinic_sim_ptx)
