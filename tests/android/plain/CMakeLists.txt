# A studio's project, which knows vkeel only as an installed package.
cmake_minimum_required(VERSION 3.21)
project(plain LANGUAGES C)

find_package(vkeel REQUIRED)
set(GLUE "${VKEEL_NATIVE_APP_GLUE}" CACHE PATH "Or the NDK's sources/android/native_app_glue")
vkeel_add_activity(game SOURCES main.c NATIVE_APP_GLUE "${GLUE}")
target_link_libraries(game PRIVATE android log vulkan)
set_source_files_properties(main.c PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror")

# plain.py writes this file, with calls of functions that the phone lacks.
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/missing.c")
  vkeel_add_activity(missing SOURCES missing.c)
endif()

if(NOT TARGET vkeel::phone)
  message(FATAL_ERROR "The package lacks vkeel::phone")
endif()
