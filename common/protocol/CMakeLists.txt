add_library(clinic_protocol STATIC finding.cpp json.cpp recording.cpp verdict.cpp)
target_link_libraries(clinic_protocol PUBLIC clinic_matrix nlohmann_json::nlohmann_json)
