add_executable(bench_prepared EXCLUDE_FROM_ALL prepared.cpp)
target_link_libraries(bench_prepared PRIVATE credence)

add_executable(bench_analysis EXCLUDE_FROM_ALL analysis_times.cpp)
target_include_directories(bench_analysis PRIVATE ${PROJECT_SOURCE_DIR}/lib/src) # its yardstick is the engine's own pass
target_link_libraries(bench_analysis PRIVATE credence)
