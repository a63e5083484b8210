cmake_minimum_required(VERSION 3.25)
project(app LANGUAGES CXX)

add_subdirectory(barrier_ext)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE barrier_ext::barrier_ext)
