# Builds examples/android for this machine, against stand-ins for Android's libraries.
include(headers.cmake)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/android")

add_library(log INTERFACE)
add_library(android SHARED libandroid.cpp)
target_compile_options(android PUBLIC ${android_include_flags} PRIVATE ${android_defines})
target_link_libraries(android PRIVATE vkeel_warnings EGL)
add_library(vulkan MODULE libvulkan.cpp)
target_compile_definitions(vulkan PRIVATE VK_NO_PROTOTYPES)
target_link_libraries(vulkan PRIVATE android vkeel vkeel_warnings)

add_subdirectory("${PROJECT_SOURCE_DIR}/examples/android" app)
target_compile_options(vkeel-triangle PRIVATE ${android_defines} -UNDEBUG "$<TARGET_PROPERTY:vkeel_flags,INTERFACE_COMPILE_OPTIONS>")
add_dependencies(vkeel_shaders vkeel-triangle-shaders)

vkeel_program(test-android SOURCES app.cpp
              LIBRARIES vkeel_harness android vkeel::phone nlohmann_json::nlohmann_json "${VKEEL_STB_LIBRARY}")
target_compile_definitions(test-android PRIVATE "APP_LIBRARY=\"$<TARGET_FILE:vkeel-triangle>\"")
add_dependencies(test-android vkeel-triangle vulkan)
vkeel_run(android "$<TARGET_FILE:vkeel-phone>" --quiet -- "$<TARGET_FILE:test-android>")
set_tests_properties(android PROPERTIES ENVIRONMENT_MODIFICATION "LD_LIBRARY_PATH=path_list_prepend:${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
