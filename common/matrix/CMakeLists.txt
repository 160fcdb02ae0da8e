add_library(clinic_matrix STATIC compare.cpp matrix.cpp random.cpp reference.cpp io/write.cpp)
target_link_libraries(clinic_matrix PUBLIC clinic_support)

# The readers stand apart, since they need ICU and learners' programs link with clinic_matrix.
add_library(clinic_matrix_readers STATIC
    io/heading.cpp io/lines.cpp io/number.cpp io/number_reader.cpp io/read.cpp io/separator.cpp)
target_link_libraries(clinic_matrix_readers PUBLIC clinic_matrix PRIVATE clinic_unicode)

# These loops run over every element of large matrices.
target_compile_options(clinic_matrix PRIVATE -O2)
target_compile_options(clinic_matrix_readers PRIVATE -O2)
