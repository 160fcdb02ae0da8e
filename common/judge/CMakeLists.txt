add_library(clinic_judge STATIC assess.cpp goal.cpp judge.cpp outcome.cpp pattern.cpp region.cpp)
target_link_libraries(clinic_judge PUBLIC clinic_harness)
