# Chooses the CCCL of a target. This file is installed too, so that the choice is made on the consumer's machine.

find_program(BARRIER_EXT_INSTALLED_NVCC NAMES ${CMAKE_CUDA_COMPILER} $ENV{CUDACXX} nvcc
             HINTS ${CUDAToolkit_ROOT} ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)

# The folder of the headers that come with an nvcc, or nothing.
function(barrier_ext_toolkit_includes result nvcc)
  set(folder "")
  if(nvcc)
    execute_process(COMMAND "${nvcc}" --dryrun -c any.cu ERROR_VARIABLE plan)
    if(plan MATCHES "INCLUDES=\"-I([^\"]+)\"")
      cmake_path(SET folder NORMALIZE "${CMAKE_MATCH_1}")
    endif()
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Gives a plain C++ compiler BARRIER_EXT_CCCL_DIR, unless the project has its own CCCL. `scope` is INTERFACE or PUBLIC.
function(barrier_ext_use_cccl_folder target scope)
  if(BARRIER_EXT_CCCL_DIR)
    set(has_own "$<OR:$<TARGET_EXISTS:CCCL::CCCL>,$<TARGET_EXISTS:libcudacxx::libcudacxx>>")
    set(needed "$<AND:$<COMPILE_LANGUAGE:CXX>,$<NOT:${has_own}>>")
    target_include_directories(${target} SYSTEM ${scope} "$<BUILD_INTERFACE:$<${needed}:${BARRIER_EXT_CCCL_DIR}>>")
  endif()
endfunction()

function(barrier_ext_use_cccl target)
  # Generator expressions are evaluated after the whole project is read, so it may find its own CCCL later than us.
  set(own "$<TARGET_NAME_IF_EXISTS:CCCL::CCCL>" "$<TARGET_NAME_IF_EXISTS:libcudacxx::libcudacxx>")
  target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:${own}>")

  # Otherwise nvcc brings its own, and a plain C++ compiler gets the same.
  barrier_ext_toolkit_includes(toolkit "${BARRIER_EXT_INSTALLED_NVCC}")
  if(toolkit)
    find_path(BARRIER_EXT_CCCL_DIR cuda/barrier HINTS "${toolkit}" PATH_SUFFIXES cccl)
  endif()
  barrier_ext_use_cccl_folder(${target} INTERFACE)
endfunction()
