# A client's project, which check.sh builds against an installed tree.
cmake_minimum_required(VERSION 3.14)
project(Client CXX)
find_package(Foothill 0.1 REQUIRED)
add_executable(client ../../examples/stack.cc)
target_link_libraries(client PRIVATE Foothill::foothill)
