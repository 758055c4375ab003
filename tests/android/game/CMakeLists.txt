# A game with the habits of real ones. It takes GameActivity from the static library, or includes its sources by name.
find_package(game-activity REQUIRED CONFIG)
find_package(games-controller REQUIRED CONFIG)
find_package(games-frame-pacing REQUIRED CONFIG)

add_library(habits SHARED main.cpp)
target_link_libraries(habits PRIVATE game-activity::game-activity_static)
target_link_options(habits PRIVATE LINKER:-u,GameActivity_onCreate)

add_library(habits-by-name SHARED main.cpp)
target_link_libraries(habits-by-name PRIVATE game-activity::game-activity)
target_compile_definitions(habits-by-name PRIVATE BY_NAME)

foreach(game habits habits-by-name)
  target_link_libraries(${game} PRIVATE games-controller::paddleboat_static games-frame-pacing::swappy_static android log vulkan)
  set_target_properties(${game} PROPERTIES CXX_STANDARD 20 CXX_VISIBILITY_PRESET hidden)
endforeach()
