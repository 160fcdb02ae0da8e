clinic_add_tests(corpus_tests SOURCES corpus_test.cpp LIBRARIES clinic_protocol clinic_unicode)
target_compile_definitions(corpus_tests PRIVATE
    CLINIC="$<TARGET_FILE:clinic>" CORPUS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(corpus_tests clinic)
