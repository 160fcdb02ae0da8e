clinic_add_tests(course_tests SOURCES command_test.cpp practice_test.cpp text_test.cpp
    LIBRARIES clinic_lessons)
