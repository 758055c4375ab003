vkeel_program(minimal SOURCES minimal.cpp LIBRARIES glfw)
