# The tests link these objects directly, to reach what the library hides.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/cuda/calls/|/cpu/gemm/|/collectives/gloo/|/src/tools/")
if(NOT FOOTHILL_PYTHON)
  list(FILTER sources EXCLUDE REGEX "/src/api/python/")
endif()
add_library(foothill_objects OBJECT ${sources})
target_include_directories(foothill_objects PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_include_directories(foothill_objects SYSTEM PRIVATE ${EIGEN_INCLUDE})
target_link_libraries(foothill_objects PUBLIC fmt::fmt hwy::hwy hwy::hwy_contrib TBB::tbb Threads::Threads nlohmann_json::nlohmann_json
  foothill_backtrace ${CMAKE_DL_LIBS})
set_target_properties(foothill_objects PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
set(neon HWY_NEON)
# From this release on, that target needs AES too, which not every Arm processor has.
if(hwy_VERSION VERSION_GREATER_EQUAL 1.0.4)
  set(neon HWY_NEON|HWY_NEON_WITHOUT_AES)
endif()
target_compile_definitions(foothill_objects PUBLIC
  FUNC_VISIBILITY
  # The byte permute of AVX-512 VBMI.
  HWY_WANT_AVX3_DL
  # The kernels need 16 bytes in a vector. GCC 12 miscompiles Highway's portable ones only with strict aliasing.
  HWY_BROKEN_EMU128=0
  # Keeps targets out that would add build time and no speed, or whose vectors have no fixed size.
  "FOOTHILL_TARGETS=(HWY_AVX3_DL|HWY_AVX3|HWY_AVX2|HWY_SSE4|${neon}|HWY_EMU128|HWY_SCALAR)"
  "HWY_DISABLED_TARGETS=(~FOOTHILL_TARGETS)")
string(REPLACE "." "," cann_release ${CANN_RELEASE})
string(REPLACE "." "," driver_release ${DRIVER_RELEASE})
list(JOIN CANN_PACKAGES "," cann_packages)
target_compile_definitions(foothill_objects PRIVATE
  FOOTHILL_CANN_RELEASE=${cann_release} FOOTHILL_DRIVER_RELEASE=${driver_release} FOOTHILL_CANN_PACKAGES="${cann_packages}")
target_compile_options(foothill_objects PRIVATE -fno-strict-aliasing -fno-plt)
# clang does not see that an atomic std::optional is aligned, and calls the library for it.
target_link_libraries(foothill_objects PUBLIC $<$<CXX_COMPILER_ID:Clang>:atomic>)
# So that a fork waits for a first use: see runtime/mutex.cc.
target_link_options(foothill_objects INTERFACE
  LINKER:--wrap=__cxa_guard_acquire,--wrap=__cxa_guard_release,--wrap=__cxa_guard_abort)
# Outside the kernels a loop runs a few times, so one that is vectorized, or made a memcpy, costs more to enter.
target_compile_options(foothill_objects PRIVATE
  -fno-tree-vectorize $<$<CXX_COMPILER_ID:GNU>:-fno-tree-loop-distribute-patterns>)
# Each other folder is compiled as one unit, which halves the time of a build and of clang-tidy.
set_target_properties(foothill_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  if(folder STREQUAL kernels)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-ftree-vectorize;-fno-trapping-math;-fno-math-errno")
  elseif(folder STREQUAL eigen)
    # Eigen's templates are slow to compile, and bring their own vector code. GCC warns of that in Eigen 5.
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS
      "-O1;-g0;-fno-sanitize=all;-DEIGEN_NO_DEBUG;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
  elseif(folder STREQUAL operators)
    # There are too many of these for one core, so they go in batches.
    list(APPEND operator_sources ${source})
    list(LENGTH operator_sources count)
    math(EXPR batch "(${count} - 1) / 8")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP operators${batch})
  else()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endif()
endforeach()
# AddRows stands in for a product and then a sum, so it must round as they do.
set_property(SOURCE backends/cpu/kernels/indices.cc APPEND PROPERTY COMPILE_OPTIONS -ffp-contract=off)

# The calls into CUDA stand apart, so that the tests can put a double in their place.
if(FOOTHILL_CUDA)
  add_library(foothill_calls STATIC backends/cuda/calls/real.cu)
  set_target_properties(foothill_calls PROPERTIES CUDA_STANDARD 20 CUDA_ARCHITECTURES "${FOOTHILL_CUDA_ARCHITECTURES}")
  # fmt 9 turns constexpr off for nvcc, and then does not compile as C++20.
  target_compile_definitions(foothill_calls PRIVATE FMT_USE_CONSTEXPR=1)
  target_compile_options(foothill_calls PRIVATE --expt-relaxed-constexpr --threads=2
    $<$<BOOL:${FOOTHILL_WERROR}>:--Werror=all-warnings>)
else()
  add_library(foothill_calls STATIC backends/cuda/calls/absent.cc)
endif()
target_include_directories(foothill_calls PRIVATE . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(foothill_calls PRIVATE fmt::fmt)

add_library(foothill SHARED)
add_library(Foothill::foothill ALIAS foothill)
target_link_libraries(foothill PRIVATE foothill_objects foothill_calls)
foreach(folder include include/aclnn include/aclnnop)
  target_include_directories(foothill INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${folder}> $<INSTALL_INTERFACE:${folder}>)
endforeach()
# nodelete: dlclose must not unmap code that a stream's thread is in.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(foothill PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete)
# A RUNPATH would hide the program's own RPATH, by which a conda Python finds the libstdc++ that its packages need.
target_link_options(foothill PRIVATE LINKER:--disable-new-dtags)
set_target_properties(foothill PROPERTIES LINK_DEPENDS ${exports} BUILD_RPATH $ORIGIN INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)

add_executable(npu-smi tools/npu_smi.cc)
target_link_libraries(npu-smi PRIVATE Foothill::foothill)
target_link_options(npu-smi PRIVATE LINKER:--disable-new-dtags)
set_target_properties(npu-smi PROPERTIES INSTALL_RPATH $ORIGIN/../lib64)

# It is opened at the first large product, so that other programs never load oneDNN or its OpenMP.
if(DNNL_LIBRARY)
  add_library(foothill_gemm MODULE backends/cpu/gemm/module.cc)
  target_include_directories(foothill_gemm PRIVATE .)
  target_include_directories(foothill_gemm SYSTEM PRIVATE ${DNNL_INCLUDE})
  target_link_libraries(foothill_gemm PRIVATE ${DNNL_LIBRARY})
  target_link_options(foothill_gemm PRIVATE LINKER:--disable-new-dtags)
  set_target_properties(foothill_gemm PROPERTIES INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
  add_dependencies(foothill foothill_gemm)
  install(TARGETS foothill_gemm LIBRARY DESTINATION lib64)
endif()

# It is opened for the first communicator. collectives/gloo/mesh.h says why it stands apart.
if(GLOO_LIBRARY)
  add_library(foothill_gloo MODULE collectives/gloo/module.cc)
  target_include_directories(foothill_gloo PRIVATE .)
  target_include_directories(foothill_gloo SYSTEM PRIVATE ${GLOO_INCLUDE})
  target_link_libraries(foothill_gloo PRIVATE ${GLOO_LIBRARY} Threads::Threads)
  target_link_options(foothill_gloo PRIVATE LINKER:--disable-new-dtags)
  set_target_properties(foothill_gloo PROPERTIES INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
  add_dependencies(foothill foothill_gloo)
  install(TARGETS foothill_gloo LIBRARY DESTINATION lib64)
endif()

add_executable(generate EXCLUDE_FROM_ALL tools/generate.cc)
target_link_libraries(generate PRIVATE foothill_objects foothill_calls)

# It is empty. torch_npu only looks for its name: see api/aclrt/allocator_hook.cc.
file(CONFIGURE OUTPUT nothing.cc CONTENT "")
add_library(ascend_kernel_hook MODULE ${CMAKE_CURRENT_BINARY_DIR}/nothing.cc)
add_dependencies(foothill ascend_kernel_hook)
install(TARGETS ascend_kernel_hook LIBRARY DESTINATION lib64)
