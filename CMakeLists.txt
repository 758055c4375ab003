cmake_minimum_required(VERSION 3.21)

file(STRINGS include/vkeel/core/version.hpp vkeel_version REGEX "Version library_version")
string(REGEX REPLACE ".*{([0-9]+), ([0-9]+), ([0-9]+)}.*" "\\1.\\2.\\3" vkeel_version "${vkeel_version}")
project(vkeel VERSION ${vkeel_version} LANGUAGES CXX
        DESCRIPTION "Vulkan start-up, synchronisation and presentation for Android and the desktop")

if(PROJECT_IS_TOP_LEVEL)
  set(vkeel_is_subproject OFF)
else()
  set(vkeel_is_subproject ON)
endif()
option(VKEEL_HEADERS_ONLY "Build no tests, examples or tools" ${vkeel_is_subproject})
option(VKEEL_INSTALL "Install vkeel's headers and package files" ${PROJECT_IS_TOP_LEVEL})

include(cmake/vkeel-compiled.cmake)
include(cmake/vkeel-shaders.cmake)
include(cmake/vkeel-vulkan-headers.cmake)

add_library(vkeel INTERFACE)
add_library(vkeel::vkeel ALIAS vkeel)
target_compile_features(vkeel INTERFACE cxx_std_20)
target_include_directories(vkeel INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(vkeel INTERFACE ${CMAKE_DL_LIBS} "$<$<PLATFORM_ID:Android>:log>")
if(vkeel_is_subproject OR NOT VKEEL_HEADERS_ONLY)
  vkeel_use_vulkan_headers(vkeel)
  vkeel_add_compiled("${PROJECT_SOURCE_DIR}/src/implementation.cpp")
endif()

# What a program includes to learn of the simulated phone. It works on every system, and finds none where there is none.
add_library(vkeel_phone INTERFACE)
add_library(vkeel::phone ALIAS vkeel_phone)
set_target_properties(vkeel_phone PROPERTIES EXPORT_NAME phone)
target_include_directories(vkeel_phone INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/tools/phone/include>")
target_link_libraries(vkeel_phone INTERFACE vkeel)

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(single-header VERBATIM COMMAND python3 "${PROJECT_SOURCE_DIR}/tools/amalgamate.py"
                                                   single/vkeel/vkeel.hpp --implementation)
endif()

if(VKEEL_INSTALL)
  include(cmake/install.cmake)
endif()

if(NOT VKEEL_HEADERS_ONLY)
  include(cmake/programs.cmake)
  include(cmake/vkeel-activity.cmake)
  add_subdirectory(tools/phone)
  add_subdirectory(tools/info)
  add_subdirectory(tools/pace)
  add_subdirectory(examples)
  if(VKEEL_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
