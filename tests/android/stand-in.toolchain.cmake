# Takes the place of the NDK's toolchain file: clang and libc++ for an ANDROID_ABI, with glibc's headers and empty
# libraries. What it builds shows that the code compiles and how it is laid out. It would not load on a phone.

# Debian's Android headers with the few that they lack, as the NDK would give them for minSdk 24.
set(stand_ins "${CMAKE_CURRENT_LIST_DIR}/../../tools/phone/android/include")
set(android_include_flags "-isystem${stand_ins}" -isystem/usr/include/android
                          -isystem/usr/include/android/nativehelper "-include${stand_ins}/bionic.h")
set(android_defines -D__ANDROID__ -D__ANDROID_API__=24)
set(triple_arm64-v8a aarch64-linux-gnu)
set(triple_armeabi-v7a arm-linux-gnueabihf)
set(triple_x86_64 x86_64-linux-gnu)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET ${triple_${ANDROID_ABI}})
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ANDROID_ABI)
string(JOIN " " CMAKE_CXX_FLAGS_INIT -nostdinc++ -isystem/usr/lib/llvm-19/include/c++/v1 ${android_include_flags} ${android_defines})

foreach(library android log EGL dl)
  file(WRITE "${CMAKE_BINARY_DIR}/empty/lib${library}.a" "!<arch>\n")
endforeach()
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-fuse-ld=lld-19 -nostdlib \"-L${CMAKE_BINARY_DIR}/empty\"")
