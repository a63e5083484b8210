# Writes the headers, the tests and their helpers into the folder `libcudacxx` of the working directory, laid out as in
# CCCL. The target export_cccl runs this script.

cmake_minimum_required(VERSION 3.25)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
set(output "${CMAKE_CURRENT_BINARY_DIR}/libcudacxx")

# Copies a file of test/, and the files that it includes. "test_macros.h" is CCCL's own.
function(export_with_helpers path)
  set(copy "${output}/test/libcudacxx/cuda/barrier_ext/${path}")
  if(EXISTS "${copy}")
    return()
  endif()
  configure_file("${root}/test/${path}" "${copy}" COPYONLY)

  file(STRINGS "${copy}" helpers REGEX "^# *include \"")
  list(TRANSFORM helpers REPLACE "^[^\"]*\"([^\"]+)\".*" "\\1")
  list(REMOVE_ITEM helpers test_macros.h)
  foreach(helper IN LISTS helpers)
    cmake_path(REPLACE_FILENAME path "${helper}" OUTPUT_VARIABLE helper)
    cmake_path(NORMAL_PATH helper)
    export_with_helpers("${helper}")
  endforeach()
endfunction()

file(REMOVE_RECURSE "${output}")
file(COPY "${root}/include" DESTINATION "${output}" PATTERN "*simulator" EXCLUDE)

file(GLOB_RECURSE tests RELATIVE "${root}/test" "${root}/test/*.cpp")
list(FILTER tests INCLUDE REGEX "\\.(pass|fail|runfail)\\.cpp$")
list(FILTER tests EXCLUDE REGEX "^(docs|matrix|simulator)/")
foreach(test IN LISTS tests)
  export_with_helpers("${test}")
endforeach()

list(LENGTH tests count)
message(STATUS "Wrote the headers and ${count} tests to ${output}")
