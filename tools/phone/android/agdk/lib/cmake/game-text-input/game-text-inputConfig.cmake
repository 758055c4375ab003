include("${CMAKE_CURRENT_LIST_DIR}/../agdk.cmake")
vkeel_agdk_library(game-text-input::game-text-input include/game-text-input/gametextinput.cpp)
