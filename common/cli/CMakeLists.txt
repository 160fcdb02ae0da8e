add_executable(clinic check.cpp lessons.cpp main.cpp)
target_link_libraries(clinic PRIVATE clinic_lessons CLI11::CLI11)
add_dependencies(clinic clinic_sim)
set_target_properties(clinic PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CLINIC_BIN_DIR})
# CLI11 takes long to optimise, and parses one line.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
