include("${CMAKE_CURRENT_LIST_DIR}/../agdk.cmake")
vkeel_agdk_library(oboe::oboe src/oboe.cpp)
