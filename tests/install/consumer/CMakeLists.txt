# Someone else's project, which takes pramlab from a git URL or from where it is installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(PRAMLAB_URL)
  include(FetchContent)
  FetchContent_Declare(pramlab GIT_REPOSITORY ${PRAMLAB_URL} GIT_TAG main)
  FetchContent_MakeAvailable(pramlab)
else()
  find_package(pram REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE pram::simulator pram::kernels)
