add_executable(clinic
    check.cpp debug.cpp course_commands.cpp main.cpp notebook.cpp nvcc_words.cpp programs.cpp)
target_link_libraries(clinic PRIVATE clinic_entries clinic_lessons CLI11::CLI11)
add_dependencies(clinic clinic_sim clinic_harness_cpu clinic_startup_hook_object)
set_target_properties(clinic PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CLINIC_BIN_DIR})
# CLI11 takes long to optimise, and parses one line.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Quick>:-O0>)
