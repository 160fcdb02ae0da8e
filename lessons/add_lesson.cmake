# The functions that lessons/CMakeLists.txt is written in.

# Builds one CUDA source into a worker for each backend. A main of its own is set aside.
function(clinic_add_workers lesson kind variant adapter)
    set(worker ${lesson}_${variant})
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/${lesson}/${variant}.cu)
    configure_file(${source} ${CLINIC_SHARE_DIR}/lessons/${lesson}/${variant}.cu COPYONLY)

    clinic_simulator_program(${worker}_cpu OUTPUT ${CLINIC_LIB_DIR}/workers/cpu/${worker}
        SOURCES ${source} EPILOGUE_FILE ${adapter} OBJECTS clinic_harness_cpu
        DEFINITIONS main=clinic_unused_main NAMES_RELATIVE_TO ${PROJECT_SOURCE_DIR})
    add_dependencies(${lesson} ${worker}_cpu)

    if(CLINIC_GPU)
        file(CONFIGURE OUTPUT ${worker}.cu
            CONTENT "#include \"@source@\"\n#include \"@adapter@\"\n" @ONLY)
        clinic_gpu_program(${worker}_gpu ${worker} ${CMAKE_CURRENT_BINARY_DIR}/${worker}.cu)
        target_compile_definitions(${worker}_gpu PRIVATE main=clinic_unused_main)
        target_link_libraries(${worker}_gpu PRIVATE clinic_harness_gpu)
        if(kind MATCHES "timing|launch|matvec")
            target_link_options(${worker}_gpu PRIVATE LINKER:--undefined=clinic_time_worker)
        endif()
        add_dependencies(${lesson} ${worker}_gpu clinic_probe)
    endif()
endfunction()

# clinic_lesson(FOLDER KIND TYPE) adds a lesson. The folder holds CUDA sources and a lesson.cpp that
# defines `Lesson lesson_FOLDER()`. KIND is a clinic::Kind, and TYPE is float, double or int.
function(clinic_lesson name kind type)
    add_executable(${name} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.cpp)
    target_compile_definitions(${name} PRIVATE CLINIC_LESSON="${name}")
    target_link_libraries(${name} PRIVATE clinic_lessons)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CLINIC_BIN_DIR})

    set(adapter ${CLINIC_SHARE_DIR}/adapters/${name}.inc)
    configure_file(${PROJECT_SOURCE_DIR}/common/harness/adapters/${kind}.inc ${adapter} @ONLY)
    file(GLOB variants CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${name}/*.cu)
    list(TRANSFORM variants REPLACE "\\.cu$" "")
    foreach(variant IN LISTS variants)
        clinic_add_workers(${name} ${kind} ${variant} ${adapter})
    endforeach()

    list(JOIN variants "\", \"" variants)
    set_property(DIRECTORY APPEND_STRING PROPERTY lesson_includes
        "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${name}/lesson.cpp\"\n")
    set_property(DIRECTORY APPEND_STRING PROPERTY lesson_entries "        listed_as(\
lesson_${name}(), \"${name}\", Kind::${kind}, \"${type}\", {\"${variants}\"}),\n")
endfunction()

# Compiles the lesson.cpp of every lesson added so far, and the exercises, as one file. It is
# linked with the course into one shared library, so that the lessons' executables are tiny.
function(clinic_list_lessons)
    get_directory_property(includes lesson_includes)
    get_directory_property(entries lesson_entries)
    string(APPEND includes "#include \"${CMAKE_CURRENT_SOURCE_DIR}/exercises/blank_pages.cpp\"\n")
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/catalogue.cpp.in catalogue.cpp @ONLY)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} exercises/*/*.cu)
    foreach(source IN LISTS sources)
        configure_file(${source} ${CLINIC_SHARE_DIR}/lessons/${source} COPYONLY)
    endforeach()
    add_library(clinic_lessons SHARED ${CMAKE_CURRENT_BINARY_DIR}/catalogue.cpp)
    target_link_libraries(clinic_lessons PUBLIC clinic_course)
    target_compile_options(clinic_lessons PRIVATE -O0)
    set_target_properties(clinic_lessons PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CLINIC_LIB_DIR})
endfunction()
