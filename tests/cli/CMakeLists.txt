clinic_add_tests(cli_tests
    SOURCES advice_test.cpp cli_test.cpp debug_test.cpp programs_test.cpp verdict_test.cpp
    LIBRARIES clinic_protocol)
add_dependencies(cli_tests clinic)
