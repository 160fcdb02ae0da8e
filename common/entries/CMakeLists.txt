add_library(clinic_entries STATIC
    arrays.cpp attempt.cpp blame.cpp examine.cpp expression.cpp launch_guesses.cpp matrix_struct.cpp
    no_main.cpp other_sizes.cpp roles.cpp search.cpp size_rule.cpp survey.cpp usage.cpp)
target_link_libraries(clinic_entries PUBLIC clinic_harness)
