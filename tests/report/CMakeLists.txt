clinic_add_tests(report_tests
    SOURCES diff_test.cpp figure_test.cpp sample_traces.cpp trace_text_test.cpp
    LIBRARIES clinic_report)
target_compile_definitions(report_tests PRIVATE
    PAGE_PROBE="${CMAKE_CURRENT_SOURCE_DIR}/page_probe.js")
clinic_add_tests(marks_tests SOURCES marks_test.cpp LIBRARIES clinic_lessons)
target_compile_definitions(marks_tests PRIVATE TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

clinic_add_tests(idea_tests SOURCES idea_test.cpp LIBRARIES clinic_lessons)
