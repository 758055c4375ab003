include("${CMAKE_CURRENT_LIST_DIR}/../agdk.cmake")
vkeel_agdk_library(games-frame-pacing::swappy src/swappy.cpp src/swappy_gl.cpp src/swappy_vk.cpp)
