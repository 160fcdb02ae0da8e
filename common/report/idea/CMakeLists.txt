add_library(clinic_ideas STATIC
    banks.cpp boxes.cpp drawings.cpp edges.cpp idea_figure.cpp instruction.cpp lanes.cpp owners.cpp
    register_tile.cpp reuse.cpp ring.cpp sectors.cpp sheet.cpp split.cpp sums.cpp timeline.cpp
    vectors.cpp waves.cpp)
target_link_libraries(clinic_ideas PUBLIC clinic_report)
