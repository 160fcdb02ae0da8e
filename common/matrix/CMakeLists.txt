add_library(clinic_matrix STATIC compare.cpp matrix.cpp random.cpp reference.cpp io/write.cpp)
target_link_libraries(clinic_matrix PUBLIC clinic_support)
clinic_hot_loops(clinic_matrix)
clinic_unsanitized_twin(clinic_matrix clinic_support_unsanitized)

# The readers stand apart, since they need ICU and learners' programs link with clinic_matrix.
add_library(clinic_matrix_readers STATIC
    io/heading.cpp io/lines.cpp io/number.cpp io/number_reader.cpp io/read.cpp io/separator.cpp)
target_link_libraries(clinic_matrix_readers PUBLIC clinic_matrix PRIVATE clinic_unicode)
clinic_hot_loops(clinic_matrix_readers)
