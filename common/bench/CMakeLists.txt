add_library(clinic_bench STATIC counts.cpp measure.cpp results.cpp)
target_link_libraries(clinic_bench PUBLIC clinic_harness)
