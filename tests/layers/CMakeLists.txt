# A layer may use only those that src/CMakeLists.txt puts below it.
get_property(layers GLOBAL PROPERTY FOOTHILL_LAYERS)
foreach(name IN LISTS layers)
  get_target_property(folder foothill_${name} FOLDER_OF_LAYER)
  get_target_property(visible foothill_${name} VISIBLE_FOLDERS)
  add_test(NAME Layers.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes.sh ${folder} ${visible}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src)
endforeach()


# Each is linked with nothing above it, so a call of a higher layer fails the build. A sanitizer's own symbols would too.
if(NOT FOOTHILL_SANITIZE)
  foreach(name IN LISTS layers)
    add_library(${name}_alone MODULE ${PROJECT_BINARY_DIR}/src/nothing.cc)
    target_link_libraries(${name}_alone PRIVATE foothill_${name} foothill_calls)
    target_link_options(${name}_alone PRIVATE LINKER:--no-undefined)
  endforeach()
endif()
