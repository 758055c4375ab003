# vkeel_add_activity(TARGET [SOURCES file...] [NATIVE_APP_GLUE folder] [API_LEVEL level])
#
# Builds a NativeActivity for this machine, for `vkeel-phone --activity`. With SOURCES it makes the shared library;
# without, it adapts one that exists. Its code sees __ANDROID__, and `android`, `log` and `vulkan` are the phone's.
# See docs/activities.md.
function(vkeel_add_activity target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NATIVE_APP_GLUE;API_LEVEL" "SOURCES")
  if(arg_UNPARSED_ARGUMENTS OR NOT (arg_SOURCES OR TARGET "${target}"))
    message(FATAL_ERROR "Call vkeel_add_activity(TARGET SOURCES FILE...), or give it a target that exists. Got: ${ARGV}")
  endif()
  find_path(VKEEL_ANDROID_INCLUDE_DIR android/native_activity.h PATHS /usr/include/android)
  find_path(VKEEL_JNI_INCLUDE_DIR jni.h HINTS "${VKEEL_ANDROID_INCLUDE_DIR}/nativehelper")
  if(NOT VKEEL_ANDROID_INCLUDE_DIR OR NOT VKEEL_JNI_INCLUDE_DIR)
    message(FATAL_ERROR "An activity needs Android's headers. On Debian or Ubuntu, install "
                        "android-platform-frameworks-native-headers, android-liblog-dev and android-libnativehelper-dev")
  endif()
  if(arg_SOURCES)
    add_library(${target} SHARED ${arg_SOURCES})
  endif()
  if(NOT arg_API_LEVEL)
    set(arg_API_LEVEL 24)
  endif()

  get_property(stand_ins GLOBAL PROPERTY vkeel_android_stand_ins)
  target_include_directories(${target} SYSTEM PRIVATE "${stand_ins}" "${VKEEL_ANDROID_INCLUDE_DIR}" "${VKEEL_JNI_INCLUDE_DIR}")
  target_compile_options(${target} PRIVATE "-include${stand_ins}/bionic.h")
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE __ANDROID__ ANDROID __ANDROID_API__=${arg_API_LEVEL})

  # Linker scripts under Android's names, so that its own -landroid works as it is.
  set(names "${CMAKE_CURRENT_BINARY_DIR}/${target}-android")
  foreach(name android log nativewindow)
    file(GENERATE OUTPUT "${names}/lib${name}.so" CONTENT "INPUT(\"$<TARGET_FILE:vkeel::vkeel-phone-layer>\")\n")
  endforeach()
  file(GENERATE OUTPUT "${names}/libvulkan.so" CONTENT "INPUT(\"$<TARGET_FILE:vkeel::vkeel-phone-vulkan>\" -l:libvulkan.so.1)\n")
  target_link_directories(${target} BEFORE PRIVATE "${names}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES -landroid)
  add_dependencies(${target} vkeel::vkeel-phone-vulkan)

  if(arg_NATIVE_APP_GLUE)
    target_sources(${target} PRIVATE "${arg_NATIVE_APP_GLUE}/android_native_app_glue.c")
    target_include_directories(${target} SYSTEM PRIVATE "${arg_NATIVE_APP_GLUE}")
  endif()
endfunction()
