# Builds examples/android for this machine, as an activity for the simulated phone.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/android" app)
vkeel_add_activity(vkeel-triangle)
target_compile_options(vkeel-triangle PRIVATE -UNDEBUG "$<TARGET_PROPERTY:vkeel_warnings,INTERFACE_COMPILE_OPTIONS>")
add_dependencies(vkeel_shaders vkeel-triangle-shaders)

vkeel_script(android example.py)
vkeel_script(android.plain plain.py)
