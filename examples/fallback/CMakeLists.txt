vkeel_program(fallback SOURCES fallback.cpp SHADERS ../triangle/triangle.vert ../triangle/triangle.frag
              LIBRARIES glfw CLI11::CLI11 vkeel::phone)
