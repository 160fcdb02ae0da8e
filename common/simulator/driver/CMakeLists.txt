file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/simcc.cpp$")
add_library(clinic_sim_driver STATIC ${sources})
target_link_libraries(clinic_sim_driver PUBLIC clinic_protocol clinic_source clinic_unicode)
set_property(SOURCE compiler.cpp PROPERTY
    COMPILE_DEFINITIONS CLINIC_BUILD_COMPILER="${CMAKE_CXX_COMPILER}")
if(CLINIC_SANITIZE)
    # It reads each preprocessed source whole, which would slow down every check.
    set_property(SOURCE outline.cpp PROPERTY COMPILE_OPTIONS -O2)
endif()

# Like the programs in bin/, it lies one folder below the prefix. It is not installed.
add_executable(clinic_simcc simcc.cpp)
target_link_libraries(clinic_simcc PRIVATE clinic_sim_driver)
set_target_properties(clinic_simcc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)

# Adds a target that builds CUDA sources for the simulator, just as `clinic check` does.
#
#   clinic_simulator_program(TARGET_NAME OUTPUT file SOURCES file...
#       [EPILOGUE text | EPILOGUE_FILE file] [OBJECTS target-or-file...] [INCLUDE_DIRS dir...]
#       [DEFINITIONS name=value...] [NAMES_RELATIVE_TO dir] [DEPENDS file...])
#
# The arguments are the members of clinic::sim::Build. DEPENDS is for what the epilogue includes.
function(clinic_simulator_program name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "OUTPUT;EPILOGUE;EPILOGUE_FILE;NAMES_RELATIVE_TO"
        "SOURCES;OBJECTS;INCLUDE_DIRS;DEFINITIONS;DEPENDS")
    set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${name}.d)
    if(DEFINED ARG_EPILOGUE)
        set(ARG_EPILOGUE_FILE ${CMAKE_CURRENT_BINARY_DIR}/${name}.epilogue)
        file(CONFIGURE OUTPUT ${ARG_EPILOGUE_FILE} CONTENT "@ARG_EPILOGUE@\n" @ONLY)
    endif()

    set(objects "")
    foreach(object IN LISTS ARG_OBJECTS)
        if(TARGET ${object})
            get_target_property(type ${object} TYPE)
            if(type STREQUAL "OBJECT_LIBRARY")
                set(object $<TARGET_OBJECTS:${object}>)
            else()
                set(object $<TARGET_FILE:${object}>)
            endif()
        endif()
        list(APPEND objects ${object})
    endforeach()

    set(inputs ${ARG_SOURCES} ${ARG_EPILOGUE_FILE} ${ARG_OBJECTS} ${objects} ${ARG_DEPENDS})
    list(TRANSFORM objects REPLACE "^(.+)$" "object=$<JOIN:\\1,$<SEMICOLON>object=>")
    list(TRANSFORM ARG_SOURCES PREPEND source=)
    list(TRANSFORM ARG_INCLUDE_DIRS PREPEND include_dir=)
    list(TRANSFORM ARG_DEFINITIONS PREPEND definition=)
    list(TRANSFORM ARG_EPILOGUE_FILE PREPEND epilogue_file=)
    file(RELATIVE_PATH shown ${PROJECT_BINARY_DIR} ${ARG_OUTPUT})
    add_custom_command(OUTPUT ${ARG_OUTPUT}
        COMMAND clinic_simcc output=${ARG_OUTPUT} depfile=${depfile}
            names_relative_to=${ARG_NAMES_RELATIVE_TO} ${ARG_SOURCES} ${ARG_INCLUDE_DIRS}
            ${ARG_DEFINITIONS} ${ARG_EPILOGUE_FILE} ${objects}
        DEPENDS clinic_simcc ${inputs}
        DEPFILE ${depfile}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMENT "Building ${shown} for the simulator"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${name} ALL DEPENDS ${ARG_OUTPUT})
    add_dependencies(${name} clinic_sim)
endfunction()
