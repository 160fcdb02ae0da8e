clinic_add_tests(checker_tests SOURCES large_test.cpp scenario_test.cpp
    LIBRARIES clinic_report clinic_sim_driver)
target_compile_definitions(checker_tests PRIVATE SCENARIO_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
foreach(program clusters fragments hopper large narrow_types products rules tensor_products
        verdicts)
    clinic_simulator_program(${program}_scenarios
        OUTPUT ${PROJECT_BINARY_DIR}/tests/${program} SOURCES ${program}.cu
        INCLUDE_DIRS ${PROJECT_SOURCE_DIR}/lessons)
    add_dependencies(checker_tests ${program}_scenarios)
endforeach()

# These compile no CUDA program, and link without the simulator.
file(GLOB unit_tests CONFIGURE_DEPENDS arithmetic/*_test.cpp)
clinic_add_tests(arithmetic_tests SOURCES ${unit_tests} LIBRARIES clinic_checker_arithmetic)
