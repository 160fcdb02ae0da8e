# Installing, and the .tar.gz. Both are copies of the build folder's bin, lib and share.
install(DIRECTORY ${CLINIC_BIN_DIR} DESTINATION . USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${CLINIC_LIB_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${CLINIC_SHARE_DIR} DESTINATION share)
install(FILES README.md DESTINATION share/doc/clinic OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/clinic
    FILES_MATCHING PATTERN *.md PATTERN *.svg PATTERN *.html)

# Another machine may lack ICU or elfutils, or have another version, so all libraries but the C and
# C++ runtimes come along. An RPATH, unlike a RUNPATH, also finds what those need of each other.
install(CODE [[
    file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR libraries
        LIBRARIES $<TARGET_FILE:clinic_sim> $<TARGET_FILE:clinic_lessons>
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc..)\\.so")
    file(INSTALL ${libraries} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/clinic FOLLOW_SYMLINK_CHAIN)
]])
set_property(TARGET clinic_sim APPEND PROPERTY BUILD_RPATH $ORIGIN)
set_property(TARGET clinic_lessons APPEND PROPERTY BUILD_RPATH $ORIGIN)
target_link_options(clinic_sim PRIVATE LINKER:--disable-new-dtags)
target_link_options(clinic_lessons PUBLIC LINKER:--disable-new-dtags)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME matmul-clinic-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES /\\.git /build[^/]*/ /practice/)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
