# Android's headers and library names, for vkeel_add_activity and the toolchain file.

# Sets VKEEL_ANDROID_INCLUDE_DIR and VKEEL_JNI_INCLUDE_DIR.
function(vkeel_find_android_headers)
  find_path(VKEEL_ANDROID_INCLUDE_DIR android/native_activity.h PATHS /usr/include/android)
  find_path(VKEEL_JNI_INCLUDE_DIR jni.h HINTS "${VKEEL_ANDROID_INCLUDE_DIR}/nativehelper")
  if(NOT VKEEL_ANDROID_INCLUDE_DIR OR NOT VKEEL_JNI_INCLUDE_DIR)
    message(FATAL_ERROR "An activity needs Android's headers. On Debian or Ubuntu, install "
                        "android-platform-frameworks-native-headers, android-liblog-dev and android-libnativehelper-dev")
  endif()
endfunction()

# Sets `names` to the libraries that the phone stands in for, and `names`_NAME to a linker script for each.
function(vkeel_android_libraries names layer vulkan)
  set(${names} android log nativewindow vulkan GLESv3 PARENT_SCOPE)
  foreach(name android log nativewindow)
    set(${names}_${name} "INPUT(\"${layer}\")\n" PARENT_SCOPE)
  endforeach()
  set(${names}_vulkan "INPUT(\"${vulkan}\" -l:libvulkan.so.1)\n" PARENT_SCOPE)
  set(${names}_GLESv3 "INPUT(-lGLESv2)\n" PARENT_SCOPE)
endfunction()
