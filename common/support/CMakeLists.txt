find_package(Threads REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n data)

add_library(clinic_support STATIC
    cuda_compiler.cpp files.cpp format.cpp interrupt.cpp keeper.cpp outputs.cpp pattern.cpp
    process.cpp program.cpp progress.cpp terminal.cpp text.cpp)
target_include_directories(clinic_support PUBLIC ${PROJECT_SOURCE_DIR}/common)
# For a macro that steps through UTF-8, and calls nothing.
target_include_directories(clinic_support SYSTEM PRIVATE ${ICU_INCLUDE_DIRS})
target_compile_definitions(clinic_support
    PRIVATE CLINIC_VERSION="${PROJECT_VERSION}" CLINIC_BUILD_NVCC="${CMAKE_CUDA_COMPILER}")
target_link_libraries(clinic_support PRIVATE fmt::fmt-header-only Threads::Threads)
clinic_unsanitized_twin(clinic_support)

# All that links with ICU. It stands apart, since learners' programs link with clinic_support.
add_library(clinic_unicode STATIC encoding.cpp unicode.cpp)
target_link_libraries(clinic_unicode PUBLIC clinic_support PRIVATE ICU::i18n ICU::uc ICU::data)
