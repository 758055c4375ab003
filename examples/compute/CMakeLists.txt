vkeel_program(compute SOURCES compute.cpp SHADERS square.comp)
