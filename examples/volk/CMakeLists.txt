vkeel_program(with-volk SOURCES volk.cpp LIBRARIES glfw vkeel::phone)
