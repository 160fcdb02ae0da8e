# The runtime's files are those that need no simulated program around them.
set(runtime ${PROJECT_SOURCE_DIR}/common/simulator/runtime)
file(GLOB tests CONFIGURE_DEPENDS */*_test.cpp)
clinic_add_tests(simulator_tests
    SOURCES ${tests} ${runtime}/spelling.cpp ${runtime}/vector_clock.cpp
    LIBRARIES clinic_sim_driver)
add_dependencies(simulator_tests clinic_sim)
target_compile_definitions(simulator_tests PRIVATE TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
    TEST_NVCC="$<$<BOOL:${CMAKE_CUDA_COMPILER}>:${CMAKE_CUDA_COMPILER}>")
