include("${CMAKE_CURRENT_LIST_DIR}/../agdk.cmake")
vkeel_agdk_library(games-controller::paddleboat src/paddleboat.cpp)
