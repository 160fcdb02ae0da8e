# The functions that lessons/CMakeLists.txt is written in.

# Builds one CUDA source into a worker for each backend. A main of its own is set aside. With no
# architectures there is none for a GPU.
function(clinic_add_workers lesson kind variant adapter architectures)
    set(worker ${lesson}_${variant})
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/${lesson}/${variant}.cu)
    configure_file(${source} ${CLINIC_SHARE_DIR}/lessons/${lesson}/${variant}.cu COPYONLY)

    clinic_simulator_program(${worker}_cpu OUTPUT ${CLINIC_LIB_DIR}/workers/cpu/${worker}
        SOURCES ${source} EPILOGUE_FILE ${adapter} OBJECTS clinic_harness_cpu
        INCLUDE_DIRS ${CMAKE_CURRENT_SOURCE_DIR}
        DEFINITIONS main=clinic_unused_main NAMES_RELATIVE_TO ${PROJECT_SOURCE_DIR})
    add_dependencies(${lesson} ${worker}_cpu)

    if(NOT architectures STREQUAL "")
        file(CONFIGURE OUTPUT ${worker}.cu
            CONTENT "#include \"@source@\"\n#include \"@adapter@\"\n" @ONLY)
        clinic_gpu_program(${worker}_gpu ${worker} ${CMAKE_CURRENT_BINARY_DIR}/${worker}.cu)
        set_property(TARGET ${worker}_gpu PROPERTY CUDA_ARCHITECTURES ${architectures})
        target_compile_definitions(${worker}_gpu PRIVATE main=clinic_unused_main)
        target_include_directories(${worker}_gpu PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
        target_link_libraries(${worker}_gpu PRIVATE clinic_harness_gpu)
        if(kind MATCHES "timing|launch|matvec")
            target_link_options(${worker}_gpu PRIVATE LINKER:--undefined=clinic_time_worker)
        endif()
        add_dependencies(${lesson} ${worker}_gpu clinic_probe)
    endif()
endfunction()

# What to build a lesson for. If that is nothing, a file beside the GPU's workers says so.
function(clinic_lesson_architectures lesson needs result)
    set(architectures "")
    set(unbuilt ${CLINIC_LIB_DIR}/workers/gpu/${lesson}.unbuilt)
    file(REMOVE ${unbuilt})
    if(CLINIC_GPU AND needs)
        clinic_architectures_with(${needs} architectures)
        if(NOT architectures)
            message(STATUS "This nvcc lacks sm_${needs}, so ${lesson} will use the simulator")
            file(WRITE ${unbuilt} "")
        endif()
    elseif(CLINIC_GPU)
        set(architectures ${CMAKE_CUDA_ARCHITECTURES})
    endif()
    set(${result} "${architectures}" PARENT_SCOPE)
endfunction()

# clinic_lesson(FOLDER KIND TYPE [NEEDS]) adds a lesson. The folder holds CUDA sources and a
# lesson.cpp that defines `Lesson lesson_FOLDER()`. KIND is a clinic::Kind, and TYPE is float,
# double, int or half. NEEDS is the oldest architecture that can run it, such as 80, or the only
# one, such as 90a.
function(clinic_lesson name kind type)
    set(needs "${ARGN}")
    clinic_lesson_architectures(${name} "${needs}" architectures)
    add_executable(${name} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.cpp)
    target_compile_definitions(${name} PRIVATE CLINIC_LESSON="${name}")
    target_link_libraries(${name} PRIVATE clinic_lessons)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CLINIC_BIN_DIR})

    set(cuda_type ${type})
    set(header "")
    if(type STREQUAL "half")
        set(cuda_type __half)
        set(header "#include <cuda_fp16.h>")
    endif()
    set(adapter ${CLINIC_SHARE_DIR}/adapters/${name}.inc)
    configure_file(${PROJECT_SOURCE_DIR}/common/harness/adapters/${kind}.inc ${adapter} @ONLY)
    file(GLOB variants CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${name}/*.cu)
    list(TRANSFORM variants REPLACE "\\.cu$" "")
    foreach(variant IN LISTS variants)
        clinic_add_workers(${name} ${kind} ${variant} ${adapter} "${architectures}")
    endforeach()

    list(JOIN variants "\", \"" variants)
    set_property(DIRECTORY APPEND_STRING PROPERTY lesson_includes
        "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${name}/lesson.cpp\"\n")
    set_property(DIRECTORY APPEND_STRING PROPERTY lesson_entries "        listed_as(\
lesson_${name}(), \"${name}\", Kind::${kind}, \"${type}\", \"${needs}\", {\"${variants}\"}),\n")
endfunction()

# Compiles the lesson.cpp of every lesson added so far, and the exercises, as one file. It is
# linked with the course into one shared library, so that the lessons' executables are tiny.
function(clinic_list_lessons)
    get_directory_property(includes lesson_includes)
    get_directory_property(entries lesson_entries)
    string(APPEND includes "#include \"${CMAKE_CURRENT_SOURCE_DIR}/exercises/blank_pages.cpp\"\n")
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/catalogue.cpp.in catalogue.cpp @ONLY)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
        exercises/*/*.cu hopper/*.cuh)
    foreach(source IN LISTS sources)
        configure_file(${source} ${CLINIC_SHARE_DIR}/lessons/${source} COPYONLY)
    endforeach()
    add_library(clinic_lessons SHARED ${CMAKE_CURRENT_BINARY_DIR}/catalogue.cpp)
    target_link_libraries(clinic_lessons PUBLIC clinic_course)
    target_compile_options(clinic_lessons PRIVATE $<$<CONFIG:Quick>:-O0>)
    set_target_properties(clinic_lessons PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CLINIC_LIB_DIR})
endfunction()
