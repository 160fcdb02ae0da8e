# None of these targets is part of a plain build. docs/contributing.md describes them.
find_package(Python3 3.10 COMPONENTS Interpreter QUIET)
find_path(CLINIC_SITE_THEME doxygen-awesome.css
    PATHS /usr/share /usr/local/share PATH_SUFFIXES doxygen-awesome-css)
find_path(CLINIC_SITE_LUNR lunr.js PATHS /usr/share /usr/local/share PATH_SUFFIXES javascript/lunr)
# The system's Selenium is installed for the system's Python, which may not be first on the PATH.
find_program(CLINIC_SELENIUM_PYTHON python3 HINTS /usr/bin)
if(NOT Python3_FOUND)
    return()
endif()

set(python Python3::Interpreter -B)
set(book ${python} ${CMAKE_CURRENT_SOURCE_DIR}/tools/book.py --clinic $<TARGET_FILE:clinic>)

add_custom_target(book COMMAND ${book} VERBATIM)
add_custom_target(docs
    COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/tools/website.py --clinic $<TARGET_FILE:clinic>
        --theme ${CLINIC_SITE_THEME} --lunr ${CLINIC_SITE_LUNR} --output ${CMAKE_CURRENT_BINARY_DIR}
    VERBATIM)
add_custom_target(docs_check
    COMMAND ${book} --check
    COMMAND ${python} ${PROJECT_SOURCE_DIR}/tests/docs/check_site.py
        ${CMAKE_CURRENT_BINARY_DIR}/html
    COMMAND ${CLINIC_SELENIUM_PYTHON} -B ${PROJECT_SOURCE_DIR}/tests/docs/read_site.py
        ${CMAKE_CURRENT_BINARY_DIR}/html
    VERBATIM)

get_directory_property(lessons DIRECTORY ${PROJECT_SOURCE_DIR}/lessons BUILDSYSTEM_TARGETS)
add_dependencies(book clinic ${lessons})
add_dependencies(docs clinic ${lessons})
add_dependencies(docs_check clinic ${lessons})
