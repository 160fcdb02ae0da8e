add_library(clinic_source STATIC characters.cpp grammar.cpp lexer.cpp tokens.cpp)
target_link_libraries(clinic_source PUBLIC clinic_support)
# It reads each preprocessed source whole.
clinic_hot_loops(clinic_source)
clinic_unsanitized_twin(clinic_source clinic_support_unsanitized)
