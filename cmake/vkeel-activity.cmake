include(CheckLinkerFlag)
include("${CMAKE_CURRENT_LIST_DIR}/vkeel-android-names.cmake")

# vkeel_add_activity(TARGET [SOURCES file...] [NATIVE_APP_GLUE folder] [API_LEVEL level])
#
# Builds an activity for this machine, for `vkeel-phone --activity`. With SOURCES it makes the shared library;
# without, it adapts one that exists. Its code sees __ANDROID__, and `android`, `log` and `vulkan` are the phone's.
# See docs/activities.md.
function(vkeel_add_activity target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NATIVE_APP_GLUE;API_LEVEL" "SOURCES")
  if(arg_UNPARSED_ARGUMENTS OR NOT (arg_SOURCES OR TARGET "${target}"))
    message(FATAL_ERROR "Call vkeel_add_activity(TARGET SOURCES FILE...), or give it a target that exists. Got: ${ARGV}")
  endif()
  vkeel_find_android_headers()
  if(arg_SOURCES)
    add_library(${target} SHARED ${arg_SOURCES})
  endif()
  if(NOT arg_API_LEVEL)
    set(arg_API_LEVEL 24)
  endif()

  get_property(stand_ins GLOBAL PROPERTY vkeel_android_stand_ins)
  target_include_directories(${target} SYSTEM PRIVATE "${stand_ins}" "${VKEEL_ANDROID_INCLUDE_DIR}" "${VKEEL_JNI_INCLUDE_DIR}")
  target_compile_options(${target} PRIVATE "-include${stand_ins}/bionic.h")
  target_compile_definitions(${target} PRIVATE __ANDROID__ ANDROID __ANDROID_API__=${arg_API_LEVEL})

  # Linker scripts under Android's names, so that its own -landroid works as it is.
  set(names "${CMAKE_CURRENT_BINARY_DIR}/${target}-android")
  vkeel_android_libraries(scripts "$<TARGET_FILE:vkeel::vkeel-phone-layer>" "$<TARGET_FILE:vkeel::vkeel-phone-vulkan>")
  foreach(name IN LISTS scripts)
    file(GENERATE OUTPUT "${names}/lib${name}.so" CONTENT "${scripts_${name}}")
  endforeach()
  target_link_directories(${target} BEFORE PRIVATE "${names}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES -landroid -lm)
  target_link_options(${target} PRIVATE LINKER:--no-undefined LINKER:--wrap=dlopen)
  # lld stops after 20 missing names, and the other linkers do not know this flag.
  foreach(language C CXX)
    if(CMAKE_${language}_COMPILER_LOADED)
      check_linker_flag(${language} LINKER:--error-limit=0 VKEEL_${language}_LINKER_LIMITS_ERRORS)
      if(VKEEL_${language}_LINKER_LIMITS_ERRORS)
        target_link_options(${target} PRIVATE LINKER:--error-limit=0)
      endif()
    endif()
  endforeach()
  add_dependencies(${target} vkeel::vkeel-phone-vulkan)

  if(arg_NATIVE_APP_GLUE)
    target_sources(${target} PRIVATE "${arg_NATIVE_APP_GLUE}/android_native_app_glue.c")
    target_include_directories(${target} SYSTEM PRIVATE "${arg_NATIVE_APP_GLUE}")
  endif()
endfunction()
