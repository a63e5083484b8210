foreach(example IN ITEMS moe_permute row_dot paged_attention multicast_search stencil transpose)
  add_executable(${example} ${example}.cu)
  target_link_libraries(${example} PRIVATE barrier_ext::barrier_ext)
endforeach()
barrier_ext_enable_multicast(multicast_search)

set(toolkit_includes ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
list(TRANSFORM toolkit_includes APPEND /cccl OUTPUT_VARIABLE cccl_includes)
set(nvrtc_includes "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include" ${cccl_includes} ${toolkit_includes})
list(TRANSFORM nvrtc_includes PREPEND -I)

add_executable(row_dot_nvrtc row_dot_nvrtc.cpp)
target_include_directories(row_dot_nvrtc SYSTEM PRIVATE ${cccl_includes})
target_link_libraries(row_dot_nvrtc PRIVATE barrier_ext::barrier_ext ${CMAKE_DL_LIBS})
barrier_ext_link_cuda_library(row_dot_nvrtc nvrtc nvidia-cuda-nvrtc==13.0.88)

add_custom_target(run_examples COMMAND moe_permute USES_TERMINAL VERBATIM)
add_custom_target(
  run_pipeline_examples
  COMMAND row_dot
  COMMAND row_dot_nvrtc ${nvrtc_includes}
  COMMAND paged_attention
  COMMAND multicast_search
  USES_TERMINAL VERBATIM)
add_custom_target(run_tensor_examples COMMAND stencil COMMAND transpose USES_TERMINAL VERBATIM)
