clinic_add_tests(compile_tests
    SOURCES compile_test.cpp hardware_test.cpp nvcc_test.cpp loops_test.cpp rewrite_test.cpp
        tokens_test.cpp
    LIBRARIES clinic_sim_driver)
add_dependencies(compile_tests clinic_sim)
