cmake_minimum_required(VERSION 3.21)
project(vkeel-triangle LANGUAGES CXX)

set(APP_VERSION development CACHE STRING "A crash marker expires when this changes")
option(GAME_ACTIVITY "Build on GameActivity in place of NativeActivity" OFF)

# The NDK has no vulkan.hpp, so vkeel fetches Vulkan-Headers and puts them before the NDK's own.
if(NOT TARGET vkeel::vkeel)
  add_subdirectory(../.. vkeel)
endif()

if(GAME_ACTIVITY)
  set(app vkeel-triangle-game)
  find_package(game-activity REQUIRED CONFIG)
  add_library(${app} SHARED game-activity/activity.cpp)
  target_compile_definitions(${app} PRIVATE GAME_ACTIVITY)
  target_link_libraries(${app} PRIVATE game-activity::game-activity_static)
  # Only Java calls this function, so the linker would leave it out.
  target_link_options(${app} PRIVATE LINKER:-u,Java_com_google_androidgamesdk_GameActivity_initializeNativeCode)
else()
  set(app vkeel-triangle)
  add_library(${app} SHARED activity.cpp)
endif()
target_compile_definitions(${app} PRIVATE "APP_VERSION=\"${APP_VERSION}\"")
target_link_libraries(${app} PRIVATE vkeel::vkeel android log EGL)
set_target_properties(${app} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# For phones with 16 KB pages. It is the default only from NDK r28.
target_link_options(${app} PRIVATE LINKER:-z,max-page-size=16384)
vkeel_add_shaders(${app} SOURCES ../triangle/triangle.vert ../triangle/triangle.frag)
