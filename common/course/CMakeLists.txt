# lessons/CMakeLists.txt links these with the catalogue, as clinic_lessons.
add_library(clinic_course OBJECT
    assignment.cpp benchmark.cpp catalogue.cpp command.cpp exercise.cpp json_report.cpp
    matrix_text.cpp options.cpp own_problem.cpp practice.cpp recorded_run.cpp
    score_text.cpp speed_story.cpp story.cpp tour.cpp trial_text.cpp)
target_link_libraries(clinic_course
    PUBLIC clinic_bench clinic_ideas clinic_judge clinic_matrix_readers
    PRIVATE CLI11::CLI11)
