include("${CMAKE_CURRENT_LIST_DIR}/../agdk.cmake")
vkeel_agdk_library(game-activity::game-activity include/game-activity/GameActivity.cpp src/glue.cpp
                   include/game-text-input/gametextinput.cpp)

# On Android the target without _static is only headers, and the game brings the glue or its own GameActivity_onCreate.
# Here it also brings the phone's entry point, in case the game includes no GameActivity.cpp.
vkeel_agdk_library(vkeel-agdk::entry src/entry.cpp include/game-text-input/gametextinput.cpp)
set_target_properties(game-activity::game-activity PROPERTIES
  INTERFACE_LINK_LIBRARIES vkeel-agdk::entry_static
  INTERFACE_LINK_OPTIONS "LINKER:-u,Java_com_google_androidgamesdk_GameActivity_initializeNativeCode")
