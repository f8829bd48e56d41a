# Each example is also a test, which passes if it prints what is given here and reports nothing.
function(add_example name output)
  add_executable(${name} ${name}.cc)
  target_link_libraries(${name} PRIVATE Foothill::foothill)
  set_target_properties(${name} PROPERTIES CXX_STANDARD 11)
  foreach(check 0 1)
    add_test(NAME Example.${name}.check${check} COMMAND ${name})
    set_tests_properties(Example.${name}.check${check} PROPERTIES ENVIRONMENT FOOTHILL_CHECK=${check}
                         PASS_REGULAR_EXPRESSION "${output}\n" FAIL_REGULAR_EXPRESSION "error|ERROR|warning")
  endforeach()
endfunction()

add_example(repeat "tiled: 1 2 1 2 1 2 1 2")
add_example(stack "points: 1 10 2 20 3 30")
add_example(replication_pad1d "padded: 4 4 4 5 6 6")
add_example(strided_slice_assign_v2 "table: 1 2 0 0 3 4")
add_example(repeat_interleave "experts: 0 0 2 2 2")
add_example(demo "4 4 0 0 0 1 3\n.*1398 1399 2000 2001\n.*0 0 1000 1000 1000 1000 1001\n.*161002.*")
# The demo ends with a mistake, which is the one thing that the checking mode may report.
set_tests_properties(Example.demo.check1 PROPERTIES
                     PASS_REGULAR_EXPRESSION "warning.failed-call.: aclnnStackGetWorkspaceSize.*summary: 0 errors, 1 warning\n"
                     FAIL_REGULAR_EXPRESSION "error\\[|ERROR")

add_executable(missing_synchronize missing_synchronize.cc)
target_link_libraries(missing_synchronize PRIVATE Foothill::foothill)
add_test(NAME Example.missing_synchronize COMMAND missing_synchronize)
set_tests_properties(Example.missing_synchronize PROPERTIES ENVIRONMENT FOOTHILL_CHECK=1
                     PASS_REGULAR_EXPRESSION "error.unsynchronized.: aclrtMemcpy: src reads")
