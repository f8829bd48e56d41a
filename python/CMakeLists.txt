find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# With nanobind's own part in a package of its own, one wheel serves every Python from 3.11 on.
if(SKBUILD_SABI_VERSION)
  set(split BACKEND_MODULE nanobind_backend)
endif()
nanobind_add_module(_core ${split} NB_SUPPRESS_WARNINGS NOMINSIZE src/arguments.cc src/module.cc)
if(TARGET nanobind-static)
  target_compile_options(nanobind-static PRIVATE -w)
endif()
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(_core PRIVATE FOOTHILL_VERSION="${PROJECT_VERSION}")
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(_core PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
# It opens the library by its path: see module.cc. The flag is there for the same reason as the library's.
add_dependencies(_core foothill)
target_link_options(_core PRIVATE LINKER:--disable-new-dtags)
set_target_properties(_core PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

# In a wheel the install tree is foothill/sdk.
install(TARGETS _core LIBRARY DESTINATION .. COMPONENT python EXCLUDE_FROM_ALL)

if(BUILD_TESTING)
  add_test(NAME Python COMMAND ${PROJECT_SOURCE_DIR}/tests/python/run.sh ${PROJECT_BINARY_DIR} ${Python_EXECUTABLE})
  set_tests_properties(Python PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE=${CMAKE_COMMAND}")

  function(add_reference_test chip path)
    add_test(NAME Reference.${chip} COMMAND ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider
                                            ${PROJECT_SOURCE_DIR}/${path})
    set_tests_properties(Reference.${chip} PROPERTIES ENVIRONMENT "FOOTHILL_SOC=${chip};OPENBLAS_NUM_THREADS=1"
                         ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:foothill>)
  endfunction()
  add_reference_test(Ascend910B4 tests/reference)
  add_reference_test(Ascend950PR_9599 tests/reference/on_the_950.py)
endif()
