cmake_minimum_required(VERSION 3.25)
project(version LANGUAGES NONE)

set(CMAKE_SIZEOF_VOID_P 2) # No machine that made the package has this.
foreach(wanted IN ITEMS 0.1 1.0 1.0 2.0)
  find_package(barrier_ext ${wanted} QUIET)
  message(STATUS "${wanted}: found=${barrier_ext_FOUND} version=${barrier_ext_VERSION}")
endforeach()
