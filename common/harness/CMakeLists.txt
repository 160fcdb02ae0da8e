find_package(Threads REQUIRED)

add_library(clinic_harness STATIC
    array_transport.cpp backend.cpp builder.cpp file_transport.cpp limits.cpp nvcc.cpp parallel.cpp
    problem.cpp timings.cpp transport.cpp worker.cpp)
target_link_libraries(clinic_harness PUBLIC clinic_report clinic_sim_driver PRIVATE Threads::Threads)

add_subdirectory(worker)

if(CLINIC_GPU)
    add_library(clinic_timer OBJECT
        timer/card.cpp timer/cublas.cpp timer/device.cpp timer/sweep.cu timer/timer.cpp
        timings.cpp)
    target_link_libraries(clinic_timer PRIVATE clinic_support)
    target_include_directories(clinic_timer SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
    list(GET CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES 0 headers)
    set_property(SOURCE timer/cublas.cpp PROPERTY
        COMPILE_DEFINITIONS CLINIC_CUDA_LIBRARIES="${headers}/../lib")

    # The harness holds all that the timer needs, so that a learner's file links with one archive.
    foreach(library clinic_timer clinic_matrix clinic_support)
        target_sources(clinic_harness_gpu PRIVATE $<TARGET_OBJECTS:${library}>)
    endforeach()
endif()
