# Debian's Android headers with the few that they lack, as the NDK would give them for minSdk 24.
set(android_include_flags "-isystem${CMAKE_CURRENT_LIST_DIR}/include" -isystem/usr/include/android
                          -isystem/usr/include/android/nativehelper "-include${CMAKE_CURRENT_LIST_DIR}/include/bionic.h")
set(android_defines -D__ANDROID__ -D__ANDROID_API__=24)
