find_package(benchmark REQUIRED)
find_package(OpenMP REQUIRED)

add_library(bench_native MODULE native.cc)
target_link_libraries(bench_native PRIVATE Foothill::foothill OpenMP::OpenMP_CXX)

add_executable(micro micro.cc)
target_link_libraries(micro PRIVATE foothill_api foothill_calls benchmark::benchmark_main)
