vkeel_program(showcase SOURCES showcase.cpp
              SHADERS hud.frag hud.vert menu.frag menu.vert mesh.frag mesh.vert post.frag screen.vert sky.frag LIBRARIES glfw CLI11::CLI11 vkeel::phone)
