clinic_add_tests(library_tests SOURCES libraries_test.cpp not_simulated_test.cpp short_types_test.cpp
    ptx_test.cpp
    LIBRARIES clinic_sim_driver)
add_dependencies(library_tests clinic_sim)
target_compile_definitions(library_tests PRIVATE LIBRARY_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
