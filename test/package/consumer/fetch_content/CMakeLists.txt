cmake_minimum_required(VERSION 3.25)
project(app LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(barrier_ext GIT_REPOSITORY "${BARRIER_EXT_URL}" GIT_TAG "${BARRIER_EXT_COMMIT}")
FetchContent_MakeAvailable(barrier_ext)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE barrier_ext::barrier_ext)
