add_library(clinic_matrix STATIC
    compare.cpp matrix.cpp random.cpp reference.cpp
    io/heading.cpp io/lines.cpp io/number.cpp io/number_reader.cpp io/read.cpp io/separator.cpp
    io/write.cpp)
clinic_hot_loops(clinic_matrix)
target_link_libraries(clinic_matrix PUBLIC clinic_support)
clinic_unsanitized_twin(clinic_matrix clinic_support_unsanitized)
