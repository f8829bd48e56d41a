cmake_minimum_required(VERSION 3.22)
project(Foothill VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "The aclnn operators and their runtime, without an NPU")

option(BUILD_TESTING "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(FOOTHILL_BENCH "Build the benchmarks" OFF)
option(FOOTHILL_CUDA "Build the CUDA back end" OFF)
option(FOOTHILL_PYTHON "Build the Python module" OFF)
option(FOOTHILL_WERROR "Treat warnings as errors" OFF)
set(FOOTHILL_CUDA_ARCHITECTURES "80-real;90" CACHE STRING "The cards to build for, as in CMAKE_CUDA_ARCHITECTURES")
set(FOOTHILL_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The vendor's release that Foothill stands in for. Clients switch features on by it.
set(CANN_RELEASE 9.1.0)
set(DRIVER_RELEASE 25.5.0)
set(CANN_PACKAGES runtime compiler hccl toolkit opp opp_kernel ops_math ops_nn ops_transformer ops_cv ops_legacy)

include(cmake/Dependencies.cmake)

if(FOOTHILL_CUDA)
  enable_language(CUDA)
  # CMake before 3.25.2 does not know this flag.
  list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_20)
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()

set(warnings -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${FOOTHILL_WERROR}>:-Werror>)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
if(FOOTHILL_SANITIZE)
  # The C API takes any number for an enum, and answers with a status.
  add_compile_options(-fsanitize=${FOOTHILL_SANITIZE} -fno-sanitize=enum -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # The vendor's headers call some outputs const, and their definitions here do not.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
  add_link_options(-fsanitize=${FOOTHILL_SANITIZE})
endif()

add_subdirectory(src)
include(cmake/Install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(FOOTHILL_PYTHON)
  add_subdirectory(python)
endif()
if(FOOTHILL_BENCH)
  add_subdirectory(bench)
endif()
