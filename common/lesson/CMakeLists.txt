find_package(Threads REQUIRED)

# One shared library, so that the lessons' executables are tiny. lessons/CMakeLists.txt adds the
# lessons themselves to it.
add_library(clinic_lesson SHARED
    assess.cpp backend.cpp benchmark.cpp builder.cpp catalogue.cpp command.cpp diff.cpp
    exercise.cpp json_report.cpp judge.cpp limits.cpp options.cpp outcome.cpp outcome_text.cpp
    own_problem.cpp pattern.cpp picture.cpp practice.cpp problem.cpp region.cpp speed.cpp
    story.cpp style.cpp tour.cpp worker.cpp)
target_link_libraries(clinic_lesson
    PUBLIC clinic_bench clinic_matrix clinic_report clinic_sim_driver clinic_support
    PRIVATE CLI11::CLI11 Threads::Threads)
set_target_properties(clinic_lesson PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CLINIC_LIB_DIR})
set_property(SOURCE builder.cpp PROPERTY
    COMPILE_DEFINITIONS CLINIC_BUILD_NVCC="${CMAKE_CUDA_COMPILER}")
# Optimising would double the time to build it, and few of its files loop over cells. The linker
# takes the JSON parser from json_report.cpp for all that read traces, so that file counts too.
target_compile_options(clinic_lesson PRIVATE -O0)
set_property(SOURCE json_report.cpp pattern.cpp problem.cpp region.cpp PROPERTY COMPILE_OPTIONS -O1)

add_subdirectory(worker)
