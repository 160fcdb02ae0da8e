add_library(clinic_report STATIC
    trace_facts.cpp text/columns.cpp text/diff.cpp text/finding_text.cpp text/style.cpp
    text/term_text.cpp text/trace_text.cpp text/verdict_text.cpp)
target_link_libraries(clinic_report PUBLIC clinic_protocol clinic_unicode)
add_subdirectory(figure)
add_subdirectory(idea)
