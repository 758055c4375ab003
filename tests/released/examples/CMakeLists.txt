# Builds the examples in the folder MANUAL on today's library, as the release's own build did on its library.
cmake_minimum_required(VERSION 3.21)
project(released-examples LANGUAGES CXX)

# The installed package has the headers, and the phone that an activity links.
find_package(vkeel REQUIRED)
add_library(vkeel INTERFACE)
target_link_libraries(vkeel INTERFACE vkeel::vkeel)
include(../../../cmake/programs.cmake)
add_subdirectory("${MANUAL}/examples" examples)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_subdirectory("${MANUAL}/examples/android" android)
vkeel_add_activity(vkeel-triangle)
