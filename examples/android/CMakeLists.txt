cmake_minimum_required(VERSION 3.21)
project(vkeel-triangle LANGUAGES CXX)

set(APP_VERSION development CACHE STRING "A crash marker expires when this changes")

# The NDK has no vulkan.hpp, so vkeel fetches Vulkan-Headers and puts them before the NDK's own.
if(NOT TARGET vkeel::vkeel)
  add_subdirectory(../.. vkeel)
endif()

add_library(vkeel-triangle SHARED activity.cpp)
target_compile_definitions(vkeel-triangle PRIVATE "APP_VERSION=\"${APP_VERSION}\"")
target_link_libraries(vkeel-triangle PRIVATE vkeel::vkeel android log EGL)
set_target_properties(vkeel-triangle PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# For phones with 16 KB pages. It is the default only from NDK r28.
target_link_options(vkeel-triangle PRIVATE LINKER:-z,max-page-size=16384)
vkeel_add_shaders(vkeel-triangle SOURCES ../triangle/triangle.vert ../triangle/triangle.frag)
