# An engine in C99 and C++11, whose own Vulkan headers are older than vkeel's and have no vulkan.hpp.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)
include_directories(ours)

if(VKEEL_SOURCE)
  add_subdirectory("${VKEEL_SOURCE}" vkeel)
else()
  find_package(vkeel REQUIRED)
endif()
add_executable(consumer main.c eleven.cpp)
target_link_libraries(consumer PRIVATE vkeel::c)
