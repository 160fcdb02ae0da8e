cmake_minimum_required(VERSION 3.22)
project(MatmulClinic VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(CLINIC_WERROR "Treat compiler warnings as errors" OFF)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;$<$<BOOL:${CLINIC_WERROR}>:-Werror>>")

# The build folder has the layout of an installed copy, so programs find their files the same way
# in both.
set(CLINIC_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(CLINIC_LIB_DIR ${PROJECT_BINARY_DIR}/lib/clinic)
set(CLINIC_SHARE_DIR ${PROJECT_BINARY_DIR}/share/clinic)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# For code that runs billions of times: in the builds of ./run and CI it is optimised all the same.
function(clinic_hot_loops target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Quick,None>:-O2>)
endfunction()

# For code that goes into the library which simulated programs load.
function(clinic_simulator_settings target)
    clinic_hot_loops(${target})
    target_compile_options(${target} PRIVATE -fno-strict-aliasing)
    set_target_properties(${target} PROPERTIES
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

include(cmake/sanitizers.cmake)
include(cmake/find_cuda.cmake)

add_subdirectory(common)
add_subdirectory(lessons)
add_subdirectory(docs)

include(CTest)
if(BUILD_TESTING)
    find_package(GTest)
    find_package(Python3 COMPONENTS Interpreter)
    if(GTest_FOUND AND Python3_FOUND)
        add_subdirectory(tests)
    else()
        message(STATUS "The tests need GoogleTest and Python 3, which `./run test` installs")
    endif()
endif()

include(cmake/package.cmake)
