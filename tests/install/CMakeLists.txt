# A sanitized program names its sources, which a package must not.
if(NOT CLINIC_SANITIZE)
    add_test(NAME Install.AMovedPackageWorksWithoutTheCheckout
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/moved_package.sh
            ${CMAKE_CPACK_COMMAND} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
endif()
add_test(NAME Install.RunGetsOnlyWhatIsMissing
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_script.sh ${PROJECT_SOURCE_DIR}/run)
