# android/CMakeLists.txt
cmake_minimum_required(VERSION 3.21)
project(catch-android LANGUAGES CXX)
if(NOT TARGET vkeel::vkeel)
  add_subdirectory(../../vkeel vkeel)
endif()

add_library(catch SHARED activity.cpp)
target_link_libraries(catch PRIVATE vkeel::vkeel android log EGL GLESv2)
target_link_options(catch PRIVATE LINKER:-z,max-page-size=16384)
vkeel_add_shaders(catch SOURCES ../shape.vert ../shape.frag)
