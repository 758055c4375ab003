include("${CMAKE_CURRENT_LIST_DIR}/../agdk.cmake")
vkeel_agdk_library(com.google.android.gms.gni.c::gni_shared src/gni.cpp)
