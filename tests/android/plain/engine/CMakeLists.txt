# An Android project of several targets, as Gradle would build it. It knows nothing of vkeel.
cmake_minimum_required(VERSION 3.21)
project(engine LANGUAGES C CXX)
if(NOT ANDROID OR NOT CMAKE_SYSTEM_NAME STREQUAL "Android" OR NOT ANDROID_ABI OR ANDROID_PLATFORM_LEVEL LESS 26)
  message(FATAL_ERROR "This is for Android 8 and later")
endif()

# Many projects replace these flags, and do not add to them.
set(CMAKE_CXX_FLAGS "-std=c++17 -Wall -Werror")
set(CMAKE_SHARED_LINKER_FLAGS "-u ANativeActivity_onCreate")

set(glue "${ANDROID_NDK}/sources/android/native_app_glue")
add_library(glue STATIC "${glue}/android_native_app_glue.c" "${ANDROID_NDK}/sources/android/cpufeatures/cpu-features.c")
target_include_directories(glue PUBLIC "${glue}")
target_compile_options(glue PRIVATE -Wall -Wextra -Werror)

add_library(volk STATIC volk.c)
target_compile_definitions(volk PUBLIC ON_VOLK)

find_package(oboe REQUIRED CONFIG)
find_package(com.google.android.gms.gni.c REQUIRED CONFIG)
find_library(log_library log REQUIRED)
add_library(plugin SHARED plugin.cpp)
add_library(game SHARED ../main.c survey.cpp)
set_source_files_properties(../main.c PROPERTIES COMPILE_DEFINITIONS android_main=play)
target_link_libraries(game PRIVATE glue volk oboe::oboe com.google.android.gms.gni.c::gni_shared
                                   "${log_library}" -landroid -lnativewindow EGL dl)
add_dependencies(game plugin)

# plain.py writes this file, with calls of functions that the phone lacks.
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/../missing.c")
  add_library(missing SHARED ../missing.c)
endif()
