find_package(Boost REQUIRED)
find_library(BOOST_CONTEXT_ARCHIVE libboost_context.a REQUIRED)

# libbacktrace comes with GCC, in GCC's private folder, which clang also searches for libraries.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libbacktrace.a
    OUTPUT_VARIABLE gcc_backtrace OUTPUT_STRIP_TRAILING_WHITESPACE)
cmake_path(GET gcc_backtrace PARENT_PATH gcc_folder)
find_library(BACKTRACE_ARCHIVE libbacktrace.a HINTS ${gcc_folder} REQUIRED)
find_file(BACKTRACE_HEADER backtrace.h HINTS ${gcc_folder}/include REQUIRED)
configure_file(${BACKTRACE_HEADER} backtrace/backtrace.h COPYONLY)

# Billions of accesses pass through this code.
function(clinic_simulator_settings target)
    target_compile_options(${target} PRIVATE -O2 -fno-strict-aliasing)
    set_target_properties(${target} PROPERTIES
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(clinic_sim_runtime OBJECT ${sources})
target_include_directories(clinic_sim_runtime SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/backtrace)
target_link_libraries(clinic_sim_runtime
    PUBLIC clinic_support ${BOOST_CONTEXT_ARCHIVE} ${BACKTRACE_ARCHIVE} PRIVATE Boost::headers)
clinic_simulator_settings(clinic_sim_runtime)

# What a program is compiled and linked with, beside the library.
cmake_path(SET headers_folder NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${headers_folder} ${headers_folder}/*.h)
foreach(header IN LISTS headers)
    configure_file(${headers_folder}/${header} ${CLINIC_LIB_DIR}/include/${header} COPYONLY)
endforeach()
# The --wrap options send the program's own calls to the library. The loader cannot protect
# relocations that lie beside thread-locals as far apart as our shared arrays, hence norelro.
configure_file(link.rsp ${CLINIC_LIB_DIR}/link.rsp COPYONLY)
