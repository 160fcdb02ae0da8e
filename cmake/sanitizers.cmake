# CLINIC_SANITIZE builds with the address and undefined-behaviour sanitizers all that can take them.
# What runs inside a simulated program cannot: the simulator has its own heap, stacks and hooks.
option(CLINIC_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(CLINIC_SANITIZE)
    set(sanitized $<NOT:$<BOOL:$<TARGET_PROPERTY:CLINIC_UNSANITIZED>>>)
    set(flags -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_options("$<${sanitized}:${flags};-g1;-D_GLIBCXX_ASSERTIONS>")
    add_link_options("$<${sanitized}:${flags}>")
endif()

# Marks targets that run only inside simulated programs.
function(clinic_unsanitized)
    set_target_properties(${ARGN} PROPERTIES CLINIC_UNSANITIZED ON)
endfunction()

# clinic_unsanitized_twin(LIBRARY [NEEDS...]) adds LIBRARY_unsanitized, for a library that simulated
# programs use too. NEEDS are the twins that it links with. With no sanitizers it is LIBRARY itself.
function(clinic_unsanitized_twin library)
    set(twin ${library}_unsanitized)
    if(NOT CLINIC_SANITIZE)
        add_library(${twin} ALIAS ${library})
        return()
    endif()
    add_library(${twin} STATIC $<TARGET_PROPERTY:${library},SOURCES>)
    target_include_directories(${twin} PUBLIC $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${twin} PRIVATE $<TARGET_PROPERTY:${library},COMPILE_DEFINITIONS>)
    target_link_libraries(${twin} PUBLIC ${ARGN})
    get_target_property(options ${library} COMPILE_OPTIONS)
    set_target_properties(${twin} PROPERTIES COMPILE_OPTIONS "${options}")
    clinic_unsanitized(${twin})
endfunction()
