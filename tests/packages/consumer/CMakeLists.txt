cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

find_package(vkeel CONFIG REQUIRED)
if(NOT TARGET vkeel::compiled OR NOT COMMAND vkeel_add_shaders)
  message(FATAL_ERROR "this is not the package that vkeel installs")
endif()
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE vkeel::vkeel)
