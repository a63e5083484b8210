cmake_minimum_required(VERSION 3.25)
project(app LANGUAGES CXX)

find_package(barrier_ext 1.0 REQUIRED)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE barrier_ext::barrier_ext)
