clinic_add_tests(lessons_test
    SOURCES bugs_test.cpp fixes_test.cpp halves_test.cpp hopper_test.cpp speed_lessons_test.cpp
    LIBRARIES clinic_lessons)
target_compile_definitions(lessons_test PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")

add_test(NAME Architectures.OfTheBuild
    COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/architectures_test.cmake)
