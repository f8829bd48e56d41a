file(GLOB sources CONFIGURE_DEPENDS support/*.cc */*_test.cc)
add_executable(foothill_tests ${sources})
target_include_directories(foothill_tests PRIVATE .)
target_link_libraries(foothill_tests PRIVATE foothill_objects GTest::gmock)
# The tests spend more time compiling than running.
target_compile_options(foothill_tests PRIVATE -O1)
set_target_properties(foothill_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)

include(GoogleTest)
gtest_discover_tests(foothill_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)

# A sanitized library needs sanitized clients.
if(NOT FOOTHILL_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_executable(one_state install/one_state.cc)
  target_link_libraries(one_state PRIVATE ${CMAKE_DL_LIBS})
  add_test(NAME InstallTree COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(InstallTree PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE=${CMAKE_COMMAND}")
endif()
