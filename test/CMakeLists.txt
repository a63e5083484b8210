find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
barrier_ext_find_test_tools()

if(BARRIER_EXT_GPU_TESTS_ONLY)
  # More workers than cores, as some are waiting for the GPU at any time.
  include(ProcessorCount)
  ProcessorCount(cores)
  math(EXPR workers "${cores} + ${cores} / 4")
  set(selection -Dselect=gpu --workers=${workers} --show-unsupported)
else()
  barrier_ext_find_cutlass()
  barrier_ext_find_cccl_3_4()
  set(selection "-Dcutlass=${BARRIER_EXT_CUTLASS}" "-Dcccl_3_4=${BARRIER_EXT_CCCL_3_4}")
endif()

# lit takes further options, such as -Dtargets=compute_80, from the environment variable LIT_OPTS.
set(run_lit Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/support/harness/run_suite.py" "${BARRIER_EXT_LIT}"
            "-Dnvcc=${BARRIER_EXT_NVCC}" "-Dcxx=${CMAKE_CXX_COMPILER}")

add_custom_target(
  check
  COMMAND ${run_lit} "-Dbuild=${CMAKE_CURRENT_BINARY_DIR}" "-Dcmake=${CMAKE_COMMAND}"
          "-Dfilecheck=${BARRIER_EXT_FILECHECK}" "-Dcuobjdump=${BARRIER_EXT_CUOBJDUMP}"
          "-Dnvdisasm=${BARRIER_EXT_NVDISASM}" ${selection} "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

# The toolkits of the matrix come from conda-forge, as PyPI has no nvcc 12.9. clang includes a header of cuRAND.
foreach(version IN ITEMS 12.9 13.0 13.2)
  set(prefix "${BARRIER_EXT_TOOLS_DIR}/cuda-${version}")
  list(APPEND toolkits "${prefix}/bin/nvcc")
  add_custom_command(
    OUTPUT "${prefix}/bin/nvcc"
    COMMAND micromamba create --quiet --yes --prefix "${prefix}" --override-channels --channel conda-forge
            cuda-version=${version} cuda-nvcc-impl cuda-cudart-dev cuda-nvrtc libcurand-dev
    COMMENT "Fetching CUDA ${version} into ${prefix} with micromamba"
    USES_TERMINAL VERBATIM)
endforeach()

add_custom_target(
  check_matrix
  COMMAND ${run_lit} "-Dbuild=${CMAKE_CURRENT_BINARY_DIR}/matrix" "-Dtoolkits=${BARRIER_EXT_TOOLS_DIR}"
          "${CMAKE_CURRENT_SOURCE_DIR}/matrix/toolchains"
  DEPENDS ${toolkits}
  USES_TERMINAL VERBATIM)
