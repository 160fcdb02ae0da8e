add_library(clinic_matrix STATIC
    compare.cpp matrix.cpp random.cpp reference.cpp
    io/heading.cpp io/lines.cpp io/number.cpp io/number_reader.cpp io/read.cpp io/separator.cpp
    io/write.cpp)
# These loops run over every element of large matrices.
target_compile_options(clinic_matrix PRIVATE -O2)
target_link_libraries(clinic_matrix PUBLIC clinic_support)
