cmake_minimum_required(VERSION 3.25)
project(app LANGUAGES CXX CUDA)

find_package(barrier_ext 1.0 REQUIRED)
find_package(CCCL REQUIRED)

add_executable(app main.cu)
target_link_libraries(app PRIVATE barrier_ext::barrier_ext)
