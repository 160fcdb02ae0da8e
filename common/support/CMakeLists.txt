find_package(Threads REQUIRED)

add_library(clinic_support STATIC
    files.cpp format.cpp interrupt.cpp keeper.cpp outputs.cpp pattern.cpp
    process.cpp program.cpp progress.cpp text.cpp)
target_include_directories(clinic_support PUBLIC ${PROJECT_SOURCE_DIR}/common)
target_compile_definitions(clinic_support PRIVATE CLINIC_VERSION="${PROJECT_VERSION}")
target_link_libraries(clinic_support PRIVATE fmt::fmt-header-only Threads::Threads)
