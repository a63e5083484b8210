cmake_minimum_required(VERSION 3.25)
project(app LANGUAGES CXX)

find_package(barrier_ext 1.1 REQUIRED)

add_executable(twice twice.cpp)
target_link_libraries(twice PRIVATE barrier_ext::simulator)
