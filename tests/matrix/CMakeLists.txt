clinic_add_tests(matrix_tests SOURCES
    element_type_test.cpp half_reference_test.cpp read_test.cpp reference_test.cpp
    LIBRARIES clinic_matrix_readers)

# Not a test: docs/reference/files.md says how to run it.
add_library(read_fuzzer_object OBJECT read_fuzzer.cpp)
target_link_libraries(read_fuzzer_object PUBLIC clinic_matrix_readers)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(read_fuzzer)
    target_link_libraries(read_fuzzer PRIVATE read_fuzzer_object -fsanitize=fuzzer)
endif()
