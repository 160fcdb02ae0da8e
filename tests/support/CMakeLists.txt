clinic_add_tests(support_tests
    SOURCES files_test.cpp process_test.cpp text_test.cpp LIBRARIES clinic_unicode)
