clinic_add_tests(layout_tests SOURCES includes_test.cpp names_test.cpp LIBRARIES clinic_support)
target_compile_definitions(layout_tests PRIVATE
    COMMON_DIR="${PROJECT_SOURCE_DIR}/common" LESSONS_DIR="${PROJECT_SOURCE_DIR}/lessons")
