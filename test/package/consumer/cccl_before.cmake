# As CMAKE_PROJECT_app_INCLUDE, this makes the project find its own CCCL before it gets barrier_ext.
find_package(CCCL REQUIRED)
