add_library(clinic_judge STATIC
    assess.cpp flaws.cpp goal.cpp judge.cpp region.cpp trial_result.cpp)
target_link_libraries(clinic_judge PUBLIC clinic_harness)
