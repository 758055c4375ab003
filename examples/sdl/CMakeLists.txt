find_package(SDL2 REQUIRED)
vkeel_program(with-sdl SOURCES sdl.cpp SHADERS ../triangle/triangle.vert ../triangle/triangle.frag
              LIBRARIES SDL2::SDL2 vkeel::phone)
