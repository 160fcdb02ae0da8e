clinic_add_tests(judge_tests SOURCES goal_test.cpp judge_test.cpp region_test.cpp
    LIBRARIES clinic_lessons)
