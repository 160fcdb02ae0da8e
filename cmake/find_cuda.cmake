# Enables the CUDA language and sets CLINIC_GPU, if there is an nvcc that works. Anything less
# leaves a build for the simulator alone, never a failed one.
option(CLINIC_CUDA "Build the lessons for a GPU too, if nvcc is found" ON)
set(CLINIC_GPU OFF)
set(CLINIC_PROBE ${CMAKE_CURRENT_LIST_DIR}/../common/harness/worker/probe.cu)

# The compute capability of the first card, such as 90; or nothing.
function(clinic_card_architecture result)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
        OUTPUT_VARIABLE answer ERROR_QUIET TIMEOUT 20)
    set(${result} "" PARENT_SCOPE)
    if(answer MATCHES "^([0-9]+)\\.([0-9])")
        set(${result} ${CMAKE_MATCH_1}${CMAKE_MATCH_2} PARENT_SCOPE)
    endif()
endfunction()

# The card's architecture if this nvcc can build for it, or else Turing's, whose PTX runs on every
# later card. Nothing if this nvcc cannot build at all.
function(clinic_working_architecture nvcc result)
    clinic_card_architecture(card)
    if(card LESS 75)
        set(card "")
    endif()
    set(host_compiler ${CMAKE_CUDA_HOST_COMPILER} $ENV{CUDAHOSTCXX})
    list(TRANSFORM host_compiler PREPEND -ccbin=)
    foreach(architecture ${card} 75)
        execute_process(COMMAND ${nvcc} ${host_compiler} -std=c++17 -arch=sm_${architecture}
                -c ${CLINIC_PROBE} -o /dev/null
            RESULT_VARIABLE status OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint)
        if(status EQUAL 0)
            set(${result} ${architecture} PARENT_SCOPE)
            return()
        endif()
    endforeach()
    message(WARNING "${nvcc} does not work, so the lessons will use the simulator:\n${complaint}")
endfunction()

if(CLINIC_CUDA)
    find_program(CLINIC_NVCC NAMES ${CMAKE_CUDA_COMPILER} $ENV{CUDACXX} nvcc
        PATHS /usr/local/cuda/bin /opt/cuda/bin)
    if(CLINIC_NVCC AND NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
        clinic_working_architecture(${CLINIC_NVCC} architecture)
        if(architecture)
            set(CMAKE_CUDA_ARCHITECTURES ${architecture} CACHE STRING "CUDA architectures" FORCE)
        endif()
    endif()
    if(CLINIC_NVCC AND (CMAKE_CUDA_ARCHITECTURES OR DEFINED ENV{CUDAARCHS}))
        set(CMAKE_CUDA_COMPILER ${CLINIC_NVCC})
        set(CMAKE_CUDA_STANDARD 17)
        set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
        enable_language(CUDA)
        # Line numbers let compute-sanitizer and Nsight Compute point into the lessons.
        add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
        set(CLINIC_GPU ON)
    endif()
endif()

if(CLINIC_GPU)
    message(STATUS "The lessons will run on the simulator, and on a GPU (${CMAKE_CUDA_ARCHITECTURES})")
else()
    message(STATUS "The lessons will run on the simulator only")
endif()

# The architectures to build a source for that needs `needed`, such as 80 or 90a: those of
# CMAKE_CUDA_ARCHITECTURES that have it, and `needed` itself, so that every card that has it is
# served. Nothing if this nvcc can build none of them.
function(clinic_architectures_with needed result)
    set(chosen "")
    if(needed MATCHES "a$")
        set(own ${needed}-real)
    else()
        # CMake has a list for each of native, all and all-major.
        string(MAKE_C_IDENTIFIER "CMAKE_CUDA_ARCHITECTURES_${CMAKE_CUDA_ARCHITECTURES}" named)
        string(TOUPPER ${named} named)
        foreach(architecture IN LISTS CMAKE_CUDA_ARCHITECTURES ${named})
            if(architecture MATCHES "^([0-9]+)" AND CMAKE_MATCH_1 GREATER_EQUAL needed)
                list(APPEND chosen ${architecture})
            endif()
        endforeach()
        set(own ${needed})
        if(chosen AND NOT needed IN_LIST chosen)
            set(own ${needed}-virtual)
        endif()
    endif()
    execute_process(
        COMMAND ${CMAKE_CUDA_COMPILER} --dryrun -arch=compute_${needed} -c ${CLINIC_PROBE}
        RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
        list(APPEND chosen ${own})
    endif()
    list(REMOVE_DUPLICATES chosen)
    set(${result} "${chosen}" PARENT_SCOPE)
endfunction()
