# Each dependency comes from the system, or else from a download of a pinned release.
include(FetchContent)

# Further arguments are NAME=VALUE options for the dependency's own build.
function(foothill_fetch name repository tag)
  message(STATUS "${name} is not installed; fetching ${tag}")
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(BUILD_TESTING OFF)
  foreach(option IN LISTS ARGN)
    string(REPLACE "=" ";" pair "${option}")
    set(${pair})
  endforeach()
  FetchContent_Populate(${name} QUIET GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON)
  string(TOLOWER ${name} lower)
  add_subdirectory(${${lower}_SOURCE_DIR} ${${lower}_BINARY_DIR} EXCLUDE_FROM_ALL)
  # Our warnings are not for its headers.
  include_directories(SYSTEM ${${lower}_SOURCE_DIR} ${${lower}_SOURCE_DIR}/include)
endfunction()

find_package(Threads REQUIRED)

find_package(fmt 9 QUIET)
if(NOT fmt_FOUND)
  foothill_fetch(fmt fmtlib/fmt 9.1.0 BUILD_SHARED_LIBS=OFF)
endif()

find_package(nlohmann_json 3 QUIET)
if(NOT nlohmann_json_FOUND)
  foothill_fetch(nlohmann_json nlohmann/json v3.11.3 JSON_BuildTests=OFF)
endif()

find_package(hwy 1.0.3 QUIET)
if(NOT hwy_FOUND)
  foothill_fetch(hwy google/highway 1.0.3 BUILD_SHARED_LIBS=OFF HWY_ENABLE_TESTS=OFF HWY_ENABLE_EXAMPLES=OFF
                 HWY_ENABLE_CONTRIB=ON HWY_ENABLE_INSTALL=OFF)
  add_library(hwy::hwy ALIAS hwy)
  add_library(hwy::hwy_contrib ALIAS hwy_contrib)
endif()

# Only its header is needed.
find_path(KISSFFT_INCLUDE kissfft.hh PATH_SUFFIXES kissfft)
if(NOT KISSFFT_INCLUDE)
  message(STATUS "KISS FFT is not installed; fetching 131.1.0")
  FetchContent_Populate(kissfft QUIET GIT_REPOSITORY https://github.com/mborgerding/kissfft.git GIT_TAG 131.1.0 GIT_SHALLOW ON)
  set(KISSFFT_INCLUDE ${kissfft_SOURCE_DIR})
endif()

# LAPACK. This build of it starts no threads.
find_library(OPENBLAS_ARCHIVE libopenblas.a PATH_SUFFIXES openblas-serial)
find_library(GFORTRAN_LIBRARY NAMES libgfortran.so.5 gfortran)
if(NOT OPENBLAS_ARCHIVE OR NOT GFORTRAN_LIBRARY)
  message(WARNING "OpenBLAS is not installed, so factorizations and triangular solves will fail.")
  unset(OPENBLAS_ARCHIVE CACHE)
endif()

# Not by its package file, which on Debian wants OpenCL's headers too.
find_library(DNNL_LIBRARY dnnl)
find_path(DNNL_INCLUDE oneapi/dnnl/dnnl.h)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # Elsewhere its sgemm is a plain loop, far slower than our own kernel.
  unset(DNNL_LIBRARY CACHE)
elseif(NOT DNNL_LIBRARY OR NOT DNNL_INCLUDE)
  message(WARNING "oneDNN is not installed, so large matmuls will be slower.")
  unset(DNNL_LIBRARY CACHE)
endif()

find_library(GLOO_LIBRARY gloo)
find_path(GLOO_INCLUDE gloo/transport/tcp/device.h)
if(NOT GLOO_LIBRARY OR NOT GLOO_INCLUDE)
  message(WARNING "Gloo is not installed, so no communicator can be made.")
  unset(GLOO_LIBRARY CACHE)
endif()

# GCC brings libbacktrace along on Debian and Ubuntu, and clang looks in GCC's folder too.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libbacktrace.a OUTPUT_VARIABLE beside_gcc)
get_filename_component(beside_gcc "${beside_gcc}" DIRECTORY)
find_library(BACKTRACE_LIBRARY backtrace HINTS ${beside_gcc})
find_path(BACKTRACE_INCLUDE backtrace.h HINTS ${beside_gcc}/include)
if(NOT BACKTRACE_LIBRARY OR NOT BACKTRACE_INCLUDE)
  message(FATAL_ERROR "libbacktrace is missing. Install it, or set BACKTRACE_LIBRARY and BACKTRACE_INCLUDE.")
endif()
# A copy, because the other headers in GCC's folder would break clang.
file(COPY ${BACKTRACE_INCLUDE}/backtrace.h DESTINATION ${PROJECT_BINARY_DIR}/backtrace)
add_library(foothill_backtrace INTERFACE IMPORTED)
target_include_directories(foothill_backtrace INTERFACE ${PROJECT_BINARY_DIR}/backtrace)
target_link_libraries(foothill_backtrace INTERFACE ${BACKTRACE_LIBRARY})

if(BUILD_TESTING)
  find_package(GTest QUIET)
  if(NOT TARGET GTest::gmock)
    foothill_fetch(GTest google/googletest v1.14.0 INSTALL_GTEST=OFF)
  endif()
endif()
