# The vendor's layout. Nothing in it names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS foothill EXPORT Foothill LIBRARY DESTINATION lib64)
install(DIRECTORY include/ DESTINATION include)
install(FILES cmake/set_env.sh LICENSE DESTINATION .)

# Links and not copies: the loader maps one file once, so all the names share one state. A wheel cannot hold links, so
# they are a component of their own.
foreach(name ascendcl acl_rt nnopbase opapi opapi_math opapi_nn acl_op_compiler)
  install(CODE "file(CREATE_LINK libfoothill.so \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib64/lib${name}.so\" SYMBOLIC)" COMPONENT links)
endforeach()

install(EXPORT Foothill NAMESPACE Foothill:: FILE FoothillTargets.cmake DESTINATION lib64/cmake/Foothill)
write_basic_package_version_file(FoothillConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/FoothillConfig.cmake ${PROJECT_BINARY_DIR}/FoothillConfigVersion.cmake DESTINATION lib64/cmake/Foothill)
# CMake on Debian does not look in lib64, so the package is also where it does look.
install(CODE "
  file(MAKE_DIRECTORY \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/share/cmake\")
  file(CREATE_LINK ../../lib64/cmake/Foothill \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/share/cmake/Foothill\" SYMBOLIC)" COMPONENT links)

configure_file(cmake/foothill.pc.in foothill.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/foothill.pc DESTINATION lib64/pkgconfig)
