foreach(asset figure.css patterns.svg page.css page.html page.js)
    string(MAKE_C_IDENTIFIER ${asset} variable)
    file(READ assets/${asset} ${variable})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS assets/${asset})
endforeach()
configure_file(assets.cpp.in assets.cpp @ONLY)

target_sources(clinic_report PRIVATE
    draw_cell.cpp draw_key.cpp draw_launch.cpp draw_strips.cpp focus_cell.cpp grid.cpp layout.cpp
    markup.cpp page.cpp svg.cpp tiling.cpp topic.cpp ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
