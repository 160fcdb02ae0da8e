# The harness is an archive for each backend, kept beside the workers so that a learner's file can
# be linked with it too. The simulator's is not instrumented, so no finding points into it.
add_library(clinic_harness_main OBJECT job.cpp main.cpp)
# A whole program takes the job without the `main`, so they must stay apart.
set_target_properties(clinic_harness_main PROPERTIES UNITY_BUILD OFF)
target_include_directories(clinic_harness_main PRIVATE ${PROJECT_SOURCE_DIR}/common)

function(clinic_harness backend cuda_headers)
    set(target clinic_harness_${backend})
    add_library(${target} STATIC $<TARGET_OBJECTS:clinic_harness_main> on_device.cpp ${ARGN})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/common)
    target_include_directories(${target} SYSTEM PRIVATE ${cuda_headers})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME harness ARCHIVE_OUTPUT_DIRECTORY ${CLINIC_LIB_DIR}/workers/${backend})
endfunction()

# clinic_gpu_program(TARGET_NAME FILE_NAME source): a program in the folder of the GPU's workers.
function(clinic_gpu_program target name source)
    add_executable(${target} ${source})
    # Each holds its own copy of the CUDA runtime, so leave out what can be left out.
    target_link_options(${target} PRIVATE -s -Wl,--gc-sections)
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CLINIC_LIB_DIR}/workers/gpu)
endfunction()

clinic_harness(cpu ${PROJECT_SOURCE_DIR}/common/simulator/include)

# For whole programs: the harness with no `main`, as one object, which a linker cannot pass over.
add_library(clinic_startup_hook OBJECT startup_hook.cpp)
target_include_directories(clinic_startup_hook PRIVATE ${PROJECT_SOURCE_DIR}/common)
clinic_unsanitized(clinic_harness_main clinic_harness_cpu clinic_startup_hook)
set(startup_hook ${CLINIC_LIB_DIR}/workers/cpu/startup_hook.o)
add_custom_command(OUTPUT ${startup_hook}
    COMMAND ${CMAKE_LINKER} -r -o ${startup_hook}
        $<TARGET_OBJECTS:clinic_startup_hook> $<TARGET_FILE:clinic_harness_cpu>
    DEPENDS clinic_startup_hook $<TARGET_OBJECTS:clinic_startup_hook> clinic_harness_cpu VERBATIM)
add_custom_target(clinic_startup_hook_object ALL DEPENDS ${startup_hook})

if(CLINIC_GPU)
    clinic_harness(gpu "${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}" host_array.cpp)
    clinic_gpu_program(clinic_probe probe probe.cu)
else()
    # An earlier build with CUDA may have left workers that would now go stale.
    file(REMOVE_RECURSE ${CLINIC_LIB_DIR}/workers/gpu)
endif()
