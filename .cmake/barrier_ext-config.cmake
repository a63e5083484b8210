# What find_package(barrier_ext) reads. It defines barrier_ext::barrier_ext and barrier_ext::simulator.

if(NOT TARGET barrier_ext::barrier_ext)
  include("${CMAKE_CURRENT_LIST_DIR}/barrier_ext-targets.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/cccl.cmake")
  barrier_ext_use_cccl(barrier_ext::barrier_ext)
  include("${CMAKE_CURRENT_LIST_DIR}/simulator.cmake")
  barrier_ext_add_simulator(barrier_ext::barrier_ext "${CMAKE_CURRENT_LIST_DIR}/simulator" "${BARRIER_EXT_INSTALLED_NVCC}")
endif()
