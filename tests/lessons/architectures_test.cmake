# Whatever CMAKE_CUDA_ARCHITECTURES is, a lesson is built only for those that can run it.
cmake_minimum_required(VERSION 3.22)
set(CLINIC_CUDA OFF CACHE BOOL "")
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/find_cuda.cmake)

function(expect CMAKE_CUDA_ARCHITECTURES needed expected)
    clinic_architectures_with(${needed} chosen)
    if(NOT chosen STREQUAL expected)
        message(SEND_ERROR "${needed} among ${CMAKE_CUDA_ARCHITECTURES}: '${chosen}', not '${expected}'")
    endif()
endfunction()

# These two programs stand in for an nvcc that knows every architecture, and one that knows none.
set(CMAKE_CUDA_COMPILER true)
set(CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR 75-real 80-real 90)
expect(75 75 75)
expect(75 80 80)
expect(OFF 80 80)
expect("61;75;90-real;100a" 80 "90-real;100a;80-virtual")
expect(all-major 80 "80-real;90;80-virtual")
expect("75;90;100" 90a 90a-real)

set(CMAKE_CUDA_COMPILER false)
expect(75 90a "")
expect(86 80 86)
