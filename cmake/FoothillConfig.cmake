# Defines Foothill::foothill. This file may have been found through a link.
get_filename_component(foothill_package_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${foothill_package_folder}/FoothillTargets.cmake")
unset(foothill_package_folder)
