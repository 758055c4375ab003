vkeel_program(ahead SOURCES ahead.cpp SHADERS ../triangle/triangle.vert ../triangle/triangle.frag
              LIBRARIES glfw vkeel::phone Threads::Threads)
