clinic_add_tests(lessons_test
    SOURCES bugs_test.cpp fixes_test.cpp halves_test.cpp hopper_test.cpp
    LIBRARIES clinic_lessons)

add_test(NAME Architectures.OfTheBuild
    COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/architectures_test.cmake)
