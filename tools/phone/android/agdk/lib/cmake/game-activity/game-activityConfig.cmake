include("${CMAKE_CURRENT_LIST_DIR}/../agdk.cmake")
vkeel_agdk_library(game-activity::game-activity include/game-activity/GameActivity.cpp src/glue.cpp
                   include/game-text-input/gametextinput.cpp)
