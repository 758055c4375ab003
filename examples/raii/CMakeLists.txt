vkeel_program(with-raii SOURCES raii.cpp SHADERS ../triangle/triangle.vert ../triangle/triangle.frag
              LIBRARIES glfw vkeel::phone)
