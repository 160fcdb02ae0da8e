clinic_add_tests(entries_tests
    SOURCES arithmetic_test.cpp no_main_test.cpp other_sizes_test.cpp tensor_test.cpp
    LIBRARIES clinic_entries)
add_dependencies(entries_tests clinic)
