# The real timer, built for the simulator, with stand-ins for the card and for cuBLAS.
set(timer ${PROJECT_SOURCE_DIR}/common/harness/timer)
set(simulator_headers ${PROJECT_SOURCE_DIR}/common/simulator/include)

add_library(fake_cublas MODULE fake_cublas.cpp)
target_include_directories(fake_cublas SYSTEM PRIVATE ${simulator_headers})
target_include_directories(fake_cublas PRIVATE ${PROJECT_SOURCE_DIR}/common)
target_link_libraries(fake_cublas PRIVATE clinic_sim)
set_target_properties(fake_cublas PROPERTIES OUTPUT_NAME cublas SUFFIX .so.99)

add_library(simulated_timer OBJECT ${timer}/cublas.cpp ${timer}/device.cpp ${timer}/timer.cpp
    ${timer}/../timings.cpp)
target_include_directories(simulated_timer SYSTEM PRIVATE ${simulator_headers})
target_link_libraries(simulated_timer PRIVATE clinic_support_unsanitized)
clinic_unsanitized(fake_cublas simulated_timer)
target_compile_definitions(simulated_timer PRIVATE
    CLINIC_CUDA_LIBRARIES="${CMAKE_CURRENT_BINARY_DIR}")

set(worker ${PROJECT_BINARY_DIR}/tests/sample_worker)
clinic_simulator_program(timer_sample OUTPUT ${worker}
    SOURCES sample_worker.cu ${timer}/sweep.cu INCLUDE_DIRS ${PROJECT_SOURCE_DIR}/common
    OBJECTS simulated_timer clinic_matrix_unsanitized clinic_support_unsanitized)

clinic_add_tests(bench_tests SOURCES bench_test.cpp ladders_test.cpp LIBRARIES clinic_lessons)
target_compile_definitions(bench_tests PRIVATE SAMPLE_WORKER="${worker}")
add_dependencies(bench_tests fake_cublas timer_sample)
