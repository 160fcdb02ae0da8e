# check_site.py and read_site.py need the built site, so the target docs_check runs them.
set(python Python3::Interpreter -B)
add_test(NAME BenchPlots COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_bench_plots.py)
add_test(NAME Book COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_book.py $<TARGET_FILE:clinic>)
add_test(NAME Mains COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_mains.py $<TARGET_FILE:clinic>)
