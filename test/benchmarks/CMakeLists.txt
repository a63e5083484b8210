find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# The measurements stay with the installed Python, which may have PyTorch. The plot needs one with matplotlib.
set(plotter "${Python3_EXECUTABLE}")
execute_process(COMMAND "${plotter}" -c "import matplotlib" RESULT_VARIABLE missing ERROR_QUIET)
if(missing)
  barrier_ext_pip_install(matplotlib==3.10.7)
  set(plotter "${BARRIER_EXT_TOOLS_DIR}/bin/python")
endif()

add_executable(rows_benchmark rows.cu)
target_link_libraries(rows_benchmark PRIVATE barrier_ext::barrier_ext)
target_compile_options(rows_benchmark PRIVATE --default-stream=per-thread)

add_executable(pipeline_benchmark pipeline.cu)
target_link_libraries(pipeline_benchmark PRIVATE barrier_ext::barrier_ext)
target_compile_options(pipeline_benchmark PRIVATE --default-stream=per-thread)
barrier_ext_enable_multicast(pipeline_benchmark)
barrier_ext_link_cuda_library(pipeline_benchmark cublas nvidia-cublas==13.1.0.3)

add_executable(transpose_benchmark transpose.cu)
target_link_libraries(transpose_benchmark PRIVATE barrier_ext::barrier_ext)
target_compile_options(transpose_benchmark PRIVATE --default-stream=per-thread)
barrier_ext_enable_multicast(transpose_benchmark)

add_custom_target(
  run_benchmark
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/run_benchmark.py" $<TARGET_FILE:rows_benchmark> .
  COMMAND "${plotter}" "${CMAKE_CURRENT_SOURCE_DIR}/plot.py" rows.csv rows.svg
  COMMAND pipeline_benchmark
  COMMAND transpose_benchmark
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
  USES_TERMINAL VERBATIM)
