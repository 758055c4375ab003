find_package(doctest REQUIRED)
find_package(Threads REQUIRED)
find_package(X11 REQUIRED)

add_library(vkeel_harness OBJECT harness/main.cpp)
target_link_libraries(vkeel_harness PUBLIC vkeel vkeel_flags doctest::doctest Threads::Threads)
target_include_directories(vkeel_harness PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_precompile_headers(vkeel_harness REUSE_FROM vkeel_precompiled)

# vkeel_test(NAME FOLDERS folder... [LIBRARIES library...]) builds test-NAME from the sources and shaders in the folders.
# They are compiled as one file, because every file that includes vkeel costs seconds.
function(vkeel_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
  foreach(folder IN LISTS arg_FOLDERS)
    file(GLOB found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.cpp")
    list(APPEND sources ${found})
    file(GLOB found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/shaders/*")
    list(APPEND shaders ${found})
  endforeach()
  vkeel_program(test-${name} SOURCES ${sources} SHADERS ${shaders} LIBRARIES vkeel_harness ${arg_LIBRARIES})
  set_target_properties(test-${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

vkeel_test(boot FOLDERS core support boot)
vkeel_test(sync FOLDERS sync display)
vkeel_test(present FOLDERS present LIBRARIES glfw X11::X11)
