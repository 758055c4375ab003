# CMakeLists.txt
cmake_minimum_required(VERSION 3.21)
project(catch LANGUAGES CXX)
find_package(vkeel REQUIRED)
find_package(glfw3 REQUIRED)

add_executable(window window.cpp)
target_link_libraries(window PRIVATE vkeel::compiled glfw)

function(add_step name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE vkeel::compiled vkeel::phone glfw)
  vkeel_add_shaders(${name} SOURCES shape.vert shape.frag)
endfunction()

add_step(frame)

add_step(paced)

add_step(fallback)
target_link_libraries(fallback PRIVATE GLESv2)

add_subdirectory(android)
vkeel_add_activity(catch)
