vkeel_program(upright SOURCES upright.cpp SHADERS scene.vert scene.frag LIBRARIES vkeel::phone)
