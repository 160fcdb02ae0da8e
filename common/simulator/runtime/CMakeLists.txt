find_package(Boost CONFIG REQUIRED)
# The archive, where there is one, leaves a package with one library less to find.
find_library(BOOST_CONTEXT NAMES libboost_context.a boost_context REQUIRED)
find_path(ELFUTILS_HEADERS elfutils/libdw.h REQUIRED)
find_library(ELFUTILS_DW dw REQUIRED)
find_library(ELFUTILS_ELF elf REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(clinic_sim_runtime OBJECT ${sources})
target_include_directories(clinic_sim_runtime SYSTEM PRIVATE ${ELFUTILS_HEADERS})
target_link_libraries(clinic_sim_runtime
    PUBLIC clinic_source_unsanitized ${BOOST_CONTEXT} ${ELFUTILS_DW} ${ELFUTILS_ELF}
    PRIVATE Boost::headers)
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
