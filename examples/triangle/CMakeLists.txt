vkeel_program(triangle SOURCES triangle.cpp SHADERS triangle.vert triangle.frag LIBRARIES glfw CLI11::CLI11 vkeel::phone)
