# Builds examples/android for this machine, as an activity for the simulated phone.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/android" app)
vkeel_add_activity(vkeel-triangle)
target_compile_options(vkeel-triangle PRIVATE -UNDEBUG "$<TARGET_PROPERTY:vkeel_warnings,INTERFACE_COMPILE_OPTIONS>")
add_dependencies(vkeel_shaders vkeel-triangle-shaders)

vkeel_script(android example.py)
vkeel_script(android.plain plain.py)
vkeel_script(tutorial ../docs/tutorial.py --window)
vkeel_script(released.programs ../released/old_programs.py --window)
set_tests_properties(tutorial PROPERTIES COST 80 TIMEOUT 900)
set_tests_properties(released.programs PROPERTIES COST 95 TIMEOUT 1800 LABELS long)

# That test builds the tutorial as its reader does. These targets are for clang-tidy and editors.
set(tutorial "${PROJECT_SOURCE_DIR}/examples/tutorial")
file(GLOB steps "${tutorial}/*.cpp")
add_library(tutorial-steps OBJECT EXCLUDE_FROM_ALL ${steps})
set_target_properties(tutorial-steps PROPERTIES UNITY_BUILD OFF)
target_link_libraries(tutorial-steps PRIVATE vkeel_library vkeel::phone glfw)
vkeel_add_shaders(tutorial-steps SOURCES "${tutorial}/shape.vert" "${tutorial}/shape.frag")
add_subdirectory("${tutorial}/android" tutorial EXCLUDE_FROM_ALL)
vkeel_add_activity(catch)
add_dependencies(vkeel_shaders tutorial-steps-shaders catch-shaders)
