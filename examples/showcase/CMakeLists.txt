vkeel_program(showcase SOURCES showcase.cpp
              SHADERS hud.frag hud.vert mesh.frag mesh.vert post.frag screen.vert sky.frag LIBRARIES glfw vkeel::phone)
