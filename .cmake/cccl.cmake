# Chooses the CCCL of a target. This file is installed too, so that the choice is made on the consumer's machine.

find_program(BARRIER_EXT_INSTALLED_NVCC NAMES ${CMAKE_CUDA_COMPILER} $ENV{CUDACXX} nvcc
             HINTS ${CUDAToolkit_ROOT} ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)

function(barrier_ext_use_cccl target)
  # Generator expressions are evaluated after the whole project is read, so it may find its own CCCL later than us.
  set(own "$<TARGET_NAME_IF_EXISTS:CCCL::CCCL>" "$<TARGET_NAME_IF_EXISTS:libcudacxx::libcudacxx>")
  set(has_own "$<OR:$<TARGET_EXISTS:CCCL::CCCL>,$<TARGET_EXISTS:libcudacxx::libcudacxx>>")
  target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:${own}>")

  # Otherwise nvcc brings its own, and a plain C++ compiler gets the same.
  if(BARRIER_EXT_INSTALLED_NVCC)
    execute_process(COMMAND "${BARRIER_EXT_INSTALLED_NVCC}" --dryrun -c any.cu ERROR_VARIABLE plan)
    if(plan MATCHES "INCLUDES=\"-I([^\"]+)\"")
      cmake_path(SET folder NORMALIZE "${CMAKE_MATCH_1}")
      find_path(BARRIER_EXT_CCCL_DIR cuda/barrier HINTS "${folder}" PATH_SUFFIXES cccl)
    endif()
  endif()
  if(BARRIER_EXT_CCCL_DIR)
    set(needed "$<AND:$<COMPILE_LANGUAGE:CXX>,$<NOT:${has_own}>>")
    target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:$<${needed}:${BARRIER_EXT_CCCL_DIR}>>")
  endif()
endfunction()
