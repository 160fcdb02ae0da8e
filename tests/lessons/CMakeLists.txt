clinic_add_tests(lessons_test SOURCES bugs_test.cpp fixes_test.cpp LIBRARIES clinic_lessons)
