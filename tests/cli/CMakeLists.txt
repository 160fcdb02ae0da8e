clinic_add_tests(cli_tests
    SOURCES advice_test.cpp cli_test.cpp debug_test.cpp machine_test.cpp outputs_test.cpp
        programs_test.cpp verdict_test.cpp
    LIBRARIES clinic_protocol clinic_unicode)
target_compile_definitions(cli_tests PRIVATE TEST_COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(cli_tests clinic)
