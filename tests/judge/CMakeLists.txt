clinic_add_tests(judge_tests SOURCES judge_test.cpp LIBRARIES clinic_lessons)
