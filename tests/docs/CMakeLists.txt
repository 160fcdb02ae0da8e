# check_site.py and read_site.py need the built site, so the target docs_check runs them.
set(python Python3::Interpreter -B)
add_test(NAME BenchPlots COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_bench_plots.py)
add_test(NAME Book COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_book.py $<TARGET_FILE:clinic>)
set(mains ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_mains.py $<TARGET_FILE:clinic>)
add_test(NAME Mains.OnTheSimulator COMMAND ${mains} OnTheSimulator)
if(CLINIC_GPU)
    add_test(NAME Mains.WithNvcc COMMAND ${mains} WithNvcc)
    # Its lines call nvcc by name, and the build's may not be on the PATH.
    cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH nvcc_folder)
    set_tests_properties(Mains.WithNvcc PROPERTIES
        ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${nvcc_folder})
endif()
