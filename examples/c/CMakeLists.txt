vkeel_c_program(with-c main.c glfw)
